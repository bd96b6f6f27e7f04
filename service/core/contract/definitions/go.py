"""godog's definitions."""

import re
from collections.abc import Sequence

import tree_sitter_go
from tree_sitter import Node

from wayline.service.core.contract.definitions.go_tables import Row, loop_behind, rows_of
from wayline.service.core.contract.definitions.model import UNKNOWN, Declaration, Regex, StepCall, Value, text_of
from wayline.service.core.contract.definitions.source import Source, enclosing, field, operands, text, unescaped
from wayline.service.core.gherkin.model import StepKind

_KINDS: dict[str, StepKind | None] = {"Step": None, "Given": "given", "When": "when", "Then": "then"}
_DEFINES = re.compile(rb'\.(?:Step|Given|When|Then)\(\s*(?:`|"\^)|ScenarioContext\b|godog\.S(?:uite|teps)\b')
_INITIALIZER = re.compile(r"func\(\w+ \*(?:\w+\.)?(?:ScenarioContext|Suite)\)")
_OWN_FEATURES = re.compile(r"\bFeatureContents\b|\bFeature:|\bParseGherkinDocument\b")
_VERB = re.compile(r"%[-+#\d.]*[a-z%]")


class GoSource(Source):
    runner = "go"
    _row: Row | None = None
    """The round of a loop for which a pattern is being worked out."""

    def grammar(self) -> object:
        return tree_sitter_go.language()

    def names(self) -> set[str]:
        return {*_KINDS, "Steps"} if _DEFINES.search(self.content) else set()

    def declared_at(self, name: Node) -> Sequence[Declaration]:
        use = name.parent
        if text(name) == "Steps":
            listed = use.parent if use and use.type == "qualified_type" else use
            items = operands(field(listed, "body")) if listed and listed.type == "composite_literal" else []
            return [StepCall(text_of(self.value(item))) for item in items]
        call = use and use.parent
        arguments = operands(field(call, "arguments"))
        if field(use, "field") != name or field(call, "function") != use or len(arguments) != 2:
            return []
        loop = loop_behind(arguments[0])
        # Mocks have a When and a Then too, but take no pattern.
        if not loop and self.value(arguments[0]) == UNKNOWN and text(name) != "Step":
            return []
        function = enclosing(name, "function_declaration", "method_declaration")
        group = text(field(function, "name"))
        if group.startswith(("Test", "Example")) and not _serves_feature_files(text(function)):
            return []
        patterns = [self._pattern(arguments[0], row) for row in (rows_of(self, loop) if loop else [None])]
        return self.definitions(name, list(dict.fromkeys(patterns)), kind=_KINDS[text(name)], group=group)

    def _pattern(self, expression: Node, row: Row | None) -> Regex:
        if row == {}:
            return Regex(UNKNOWN)
        self._row = row
        try:
            return Regex(text_of(self.value(expression)))
        finally:
            self._row = None

    def literal(self, node: Node) -> Value:
        if (row := self._row) and (cell := row.get(text(node))):
            self._row = None
            value = self.value(cell)
            self._row = row
            return value
        match node.type:
            case "raw_string_literal":
                return self.quoted(node)[1:-1]
            case "interpreted_string_literal":
                return unescaped(self.quoted(node)[1:-1])
            case "identifier":
                return self.constant(text(node))
            case "selector_expression":
                return self.constant(text(field(node, "field")))
            case "literal_element" | "type_conversion_expression":
                return self.value(operands(node)[-1])
            case "call_expression":
                return self._call(text(field(node, "function")), operands(field(node, "arguments")))
        return UNKNOWN

    def _call(self, function: str, arguments: list[Node]) -> Value:
        if function not in {"regexp.MustCompile", "fmt.Sprintf"} or not arguments:
            return UNKNOWN
        first, *others = (text_of(self.value(argument)) for argument in arguments)
        if function == "regexp.MustCompile":
            return first
        values = iter(others)
        return _VERB.sub(lambda verb: "%" if verb[0] == "%%" else _formatted(verb[0], next(values, UNKNOWN)), first)

    def assigned(self, name: Node) -> Node | None:
        use = name.parent
        if use is None:
            return None
        if use.type in {"const_spec", "var_spec"}:
            names = use.children_by_field_name("name")
            values = operands(field(use, "value"))
        elif use.type == "expression_list" and field(use.parent, "left") == use:
            names = operands(use)
            values = operands(field(use.parent, "right"))
        else:
            return name if use.type == "parameter_declaration" else None
        names = [each for each in names if each.is_named]
        return values[names.index(name)] if name in names and len(names) == len(values) else name

    def is_shared(self, name: str) -> bool:
        """A package's files share all their names."""
        return True


def _serves_feature_files(test: str) -> bool:
    """Whether a test function hands its steps to godog, and with no features of its own in strings."""
    return bool(_INITIALIZER.search(test)) and not _OWN_FEATURES.search(test)


def _formatted(verb: str, value: str) -> str:
    if verb == "%q":
        return f'"{value}"'
    return value if verb in {"%s", "%v"} else UNKNOWN


read = GoSource.read_all
