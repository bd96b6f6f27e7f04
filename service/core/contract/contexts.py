"""Where a scenario runs: under which of its suite's profiles, and so with which definitions."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from wayline.service.core.contract.suite import Profile, Suite
from wayline.service.core.contract.tags import MANUAL, path_tags
from wayline.service.core.gherkin.model import Feature, Pickle


@dataclass(frozen=True, slots=True)
class Context:
    """A scenario under one profile."""

    pickle: Pickle
    feature_name: str
    profile: Profile[str]
    loaded: frozenset[str]
    """The paths of the definitions that the scenario can use."""
    is_left_out: bool = False
    """Whether no profile runs the scenario."""


class Contexts:
    def __init__(self, suite: Suite) -> None:
        ready_made = [path for path, _ in suite.ready_made]
        everything = Profile([path for path, _ in suite.features], [path for path, _ in suite.definitions])
        self._everything = (everything, frozenset([*everything.definitions, *ready_made]))
        self._runner = suite.runner
        self._by_feature = defaultdict(list)
        for profile in suite.profiles:
            loaded = frozenset([*profile.definitions, *ready_made])
            for path in profile.features:
                self._by_feature[path].append((profile, loaded))

    def of(self, pickle: Pickle, feature: Feature) -> list[Context]:
        """A context for each profile that runs the scenario. One that none runs gets all that its file could have."""
        offered = self._by_feature.get(pickle.path) or [self._everything]
        tags = (*pickle.tags, *path_tags(pickle.path))
        running = [
            Context(pickle, feature.name, profile, loaded)
            for profile, loaded in offered
            if selects(profile.tags, tags) and (not profile.scenarios or pickle.scenario.name in profile.scenarios)
        ]
        if running and not self._is_shadowed(pickle, feature):
            return running
        profiles = [profile for profile, _ in offered]
        unread = [gap for profile in profiles for gap in profile.unread]
        any_profile = Profile((), (), is_exact=len(offered) == 1 and profiles[0].is_exact, unread=unread)
        loaded = frozenset[str]().union(*(loaded for _, loaded in offered))
        return [Context(pickle, feature.name, any_profile, loaded, is_left_out=MANUAL not in pickle.tags)]

    def _is_shadowed(self, pickle: Pickle, feature: Feature) -> bool:
        """Of the scenarios in a file that have one name, pytest-bdd runs only the last."""
        own = pickle.scenario
        is_pytest = self._runner == "pytest-bdd"
        return is_pytest and any(other.name == own.name and other.line > own.line for other in feature.scenarios)


@lru_cache(maxsize=65_536)
def selects(expression: str, tags: tuple[str, ...] = ()) -> bool:
    """Whether a tag expression holds for the tags. One that is empty or unreadable leaves nothing out."""
    holds_for = _parsed(expression) if expression else None
    return holds_for is None or holds_for(tags)


def is_readable(expression: str) -> bool:
    return not expression or _parsed(expression) is not None


@cache
def _parsed(expression: str) -> Callable[[Sequence[str]], bool] | None:
    import cucumber_tag_expressions

    try:
        parsed = cucumber_tag_expressions.parse(expression)
    except cucumber_tag_expressions.TagExpressionError:
        return None
    return lambda tags: bool(parsed.evaluate(tags))
