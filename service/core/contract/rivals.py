"""What each Cucumber runner does when several definitions match one step."""

import re

from wayline.service.core.contract.contexts import Context
from wayline.service.core.contract.definitions.model import UNKNOWN, Definition
from wayline.service.core.contract.matching import Matcher
from wayline.service.core.contract.suite import Suite
from wayline.service.core.gherkin.model import Step, Table

_WHOLE_NUMBER = r"[-+]?\d+"
_NUMBER = r"[-+]?\d*\.?\d+"
_CONVERTED_BY_REQNROLL = {
    "string": ".*",
    "String": ".*",
    "object": ".*",
    "bool": "(?i)true|false",
    "int": _WHOLE_NUMBER,
    "long": _WHOLE_NUMBER,
    "float": _NUMBER,
    "double": _NUMBER,
    "decimal": _NUMBER,
}


class Rivals:
    def __init__(self, matcher: Matcher, suite: Suite) -> None:
        self._matcher = matcher
        self._ready_made = {path for path, _ in suite.ready_made}
        self._modules = sorted(suite.modules, key=len, reverse=True)

    def among(self, found: list[Definition], step: Step, context: Context) -> list[Definition]:
        """The definitions between which their runner would not choose, or else the one that it runs."""
        sure = sorted(filter(self._matcher.is_sure, found), key=_place)
        own = [definition for definition in sure if definition.path not in self._ready_made] or sure
        module = self._module(context.pickle.path)
        near = [definition for definition in own if self._module(definition.path) == module] or own
        able = [definition for definition in near if self._takes_arguments(definition, step)]
        clashing = [one for one in able if any(self._clash(one, other, context) for other in able if other is not one)]
        return clashing or [_chosen(able or near or found)]

    def _module(self, path: str) -> str:
        return next(filter(path.startswith, self._modules), "")

    def _takes_arguments(self, definition: Definition, step: Step) -> bool:
        """Whether the definition surely takes the step's values. Only Reqnroll passes over one that does not."""
        if definition.runner != "csharp":
            return True
        values = [step.text[start:end] for start, end in self._matcher.arguments(definition, step.text)]
        if len(values) + len(step.arguments) != len(definition.signature):
            return False
        if step.arguments and isinstance(step.arguments[0], Table) != definition.signature[-1].endswith("Table"):
            return False
        typed = zip(definition.signature, values, strict=False)
        return all(re.fullmatch(_CONVERTED_BY_REQNROLL.get(type_, UNKNOWN), value) for type_, value in typed)

    def _clash(self, one: Definition, other: Definition, context: Context) -> bool:
        profile = context.profile
        are_loaded_together = profile.is_exact or (one.path, one.group) == (other.path, other.group)
        if one.runner != other.runner or profile.chooses_among_matches or not are_loaded_together:
            return False
        match one.runner:
            case "pytest-bdd":
                return False
            case "behave":
                # behave runs the first that matches, but refuses to load one whose own text an earlier one matches.
                first, second = sorted((one, other), key=_place)
                hidden = first.pattern == second.pattern or self._matcher.may_match(first, second.pattern.strip("^$"))
                return one.kind == other.kind and hidden
            case "javascript":
                # playwright-bdd takes a list of patterns as aliases of one definition.
                return not one.group or (one.path, one.group) != (other.path, other.group)
            case "csharp":
                # Two attributes of one method are no rivals.
                return (one.group, one.function, one.signature) != (other.group, other.function, other.signature)
        return True


def _place(definition: Definition) -> tuple[str, int]:
    return definition.path, definition.line


def _chosen(found: list[Definition]) -> Definition:
    if found[0].runner == "pytest-bdd":
        return max(found, key=_fixture_order)
    # behave tries the definitions of the step's own kind first.
    return min(found, key=lambda definition: definition.runner == "behave" and definition.kind is None)


def _fixture_order(definition: Definition) -> tuple[bool, bool, int, str]:
    """pytest-bdd's definitions are fixtures. The nearest to the test wins, and in one file the last by its text."""
    folders, _, name = definition.path.rpartition("/")
    is_test = name.startswith("test_") or name.endswith("_test.py")
    return is_test, name == "conftest.py", len(folders), definition.pattern
