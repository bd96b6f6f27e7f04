"""What the check is given: features, definitions, and how the team's Cucumber runner pairs them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar, cast

from wayline.service.core.contract.definitions.model import File

P = TypeVar("P")
"""A file's place: a `Path` on disk, and in the check the text that findings show."""


@dataclass(frozen=True, slots=True)
class Unread(Generic[P]):
    """Definitions that the Cucumber runner loads and the check cannot read, and the place that asks for them."""

    path: P
    line: int
    cause: str
    remedy: str
    is_configuration: bool = False
    """Whether a configuration is what cannot be read, which is said even if all steps are bound."""


@dataclass(frozen=True, slots=True)
class Profile(Generic[P]):
    """One way in which a Cucumber runner pairs features with definitions, such as one of Behat's suites."""

    features: Sequence[P]
    definitions: Sequence[P]
    tags: str = ""
    """The tag expression that selects the scenarios that run. An empty one selects all."""
    scenarios: Sequence[str] = ()
    """The names of the scenarios that run, where the profile names them."""
    name: str = ""
    is_exact: bool = True
    """Whether the definitions are known to be loaded together. If not, only those of one file can be ambiguous."""
    possible: Sequence[P] = ()
    """Those among `definitions` that code may or may not load. They serve steps, and get no findings."""
    leniency: str = ""
    """Why an undefined step may fail no run, and how to settle that. It is empty where such a step fails."""
    chooses_among_matches: bool = False
    """Whether the Cucumber runner is set to run one of several matching definitions."""
    is_old_behave: bool = False
    """Whether behave is older than 1.2.7, and so ignores case, and the colon before a table or a doc string."""
    unread: Sequence[Unread[P]] = ()

    def shown(self, show: Callable[[P], str]) -> "Profile[str]":
        changes: dict[str, Any] = {
            "features": tuple(map(show, self.features)),
            "definitions": tuple(map(show, self.definitions)),
            "possible": tuple(map(show, self.possible)),
            "unread": tuple(replace(gap, path=cast(P, show(gap.path))) for gap in self.unread),
        }
        return cast("Profile[str]", replace(self, **changes))


@dataclass(frozen=True, slots=True)
class Suite:
    """Features that run together, as (path, bytes). Files among `definitions` that hold none do no harm."""

    features: Sequence[File]
    definitions: Sequence[File] = ()
    ready_made: Sequence[File] = ()
    """Definitions for the steps that none of the suite's own matches. They are never called unused."""
    modules: Sequence[str] = ()
    """Path prefixes of separately built parts. A definition in a feature's own module wins over those in others."""
    is_whole: bool = True
    """Whether these are all the features that use the definitions. If not, none can be called unused."""
    profiles: Sequence[Profile[str]] = ()
    """Without any, every definition serves every scenario."""
    installed: Sequence[str] = ()
    """The paths among `definitions` that belong to installed packages, and so get no findings."""
    strays: Sequence[str] = ()
    """The paths among `definitions` that may be leftovers. If only those define steps, and none is used, they are."""
    language: str = "en"
    """The language of features that name none."""
    runner: str = ""
    """The name of the Cucumber runner, where it was recognised."""
    journey_tests: Sequence[File] = ()
    """Aligned features, to be compared with `journey_sources`: all the features of their working copy."""
    journey_sources: Sequence[File] = ()
    source_languages: Mapping[str, str] = field(default_factory=dict)
    """The languages of those among `journey_sources` that name none."""
