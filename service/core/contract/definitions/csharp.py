"""The definitions of Reqnroll and SpecFlow."""

import re
from collections.abc import Iterator, Sequence

import tree_sitter_c_sharp
from tree_sitter import Node

from wayline.service.core.contract.definitions.csharp_patterns import is_expression, pattern_from_name
from wayline.service.core.contract.definitions.model import (
    UNKNOWN,
    Declaration,
    Definition,
    File,
    ParameterType,
    Regex,
    Scope,
    StepCall,
    Value,
    text_of,
)
from wayline.service.core.contract.definitions.source import Source, enclosing, field, operands, text, unescaped
from wayline.service.core.gherkin.model import StepKind

_KINDS: dict[str, StepKind | None] = {"Given": "given", "When": "when", "Then": "then", "StepDefinition": None}
_TRANSFORMATION = "StepArgumentTransformation"
_MENTIONED = re.compile(
    rb"[\[,.]\s*(?:Given|When|Then|StepDefinition|StepArgumentTransformation)(?:Attribute)?\s*[(\],]"
)
_CLASSES = ("class_declaration", "record_declaration")


class CSharpSource(Source):
    runner = "csharp"
    has_whole_grammar = False
    reads_any_text_as_expression = True

    def grammar(self) -> object:
        return tree_sitter_c_sharp.language()

    def names(self) -> set[str]:
        if not _MENTIONED.search(self.content):
            return set()
        return {name + suffix for name in (*_KINDS, _TRANSFORMATION) for suffix in ("", "Attribute")} | {"And"}

    def declared_at(self, name: Node) -> Sequence[Declaration]:
        use = name.parent
        if use and use.type == "invocation_expression":
            arguments = operands(field(use, "arguments"))
            return [StepCall(text_of(self.value(operands(argument)[-1]))) for argument in arguments[:1]]
        attribute = use.parent if use and use.type == "qualified_name" else use
        method = enclosing(attribute, "method_declaration")
        owner = enclosing(method, *_CLASSES)
        if not attribute or attribute.type != "attribute" or not method or not owner or not self._may_bind(owner):
            return []
        keyword = text(name).removesuffix("Attribute")
        given = self._arguments(attribute)
        if keyword == _TRANSFORMATION:
            type_name = given.get("name") or text(field(method, "returns")).rpartition(".")[2]
            regexp = given.get("") or given.get("regex") or ".*"
            return [ParameterType(self.runner, type_name, (regexp.removeprefix("^").removesuffix("$"),))]
        if keyword not in _KINDS:
            return []
        parameters = [part for part in operands(field(method, "parameters")) if part.type == "parameter"]
        function = text(field(method, "name"))
        pattern = self._pattern(given)
        if pattern is None:
            pattern = Regex(pattern_from_name(function, [text(field(part, "name")) for part in parameters]))
        return self.definitions(
            name,
            pattern,
            kind=_KINDS[keyword],
            function=function,
            group=text(field(owner, "name")),
            scopes=(*self._scopes(owner), *self._scopes(method)),
            signature=tuple(text(field(part, "type")).removesuffix("?") for part in parameters),
        )

    def _may_bind(self, owner: Node) -> bool:
        """Whether the class has `[Binding]`, or may have it through another part, a base or an heir."""
        heading = self.content[owner.start_byte : (field(owner, "body") or owner).start_byte]
        if re.search(rb"Binding|\bpartial\b|\babstract\b|:", heading):
            return True
        heir = re.compile(rb":\s*(?:\w+\.)*%b\b" % text(field(owner, "name")).encode())
        return any(heir.search(other.content) for other in self.neighbours)

    def _pattern(self, given: dict[str, str]) -> Value | None:
        pattern = given.get("") or given.get("regex") or given.get("expression")
        if pattern is None:
            return None
        stated = given.get("expressiontype", "")
        is_plain = is_expression(pattern, by_default=self.reads_any_text_as_expression)
        if stated == "CucumberExpression" or (is_plain and stated != "RegularExpression"):
            return pattern
        return Regex(f"^{pattern.removeprefix('^')}" + ("" if pattern.endswith("$") else "$"))

    def _scopes(self, declaration: Node) -> Iterator[Scope]:
        lists = [part for part in declaration.named_children if part.type == "attribute_list"]
        for attribute in (attribute for listed in lists for attribute in operands(listed)):
            if text(field(attribute, "name")).rpartition(".")[2].removesuffix("Attribute") in {"Scope", "StepScope"}:
                given = self._arguments(attribute)
                yield Scope(given.get("tag", "").removeprefix("@"), given.get("feature", ""), given.get("scenario", ""))

    def _arguments(self, attribute: Node) -> dict[str, str]:
        """An attribute's arguments by their names in lower case. The first that has no name is under ""."""
        given: dict[str, str] = {}
        for argument in operands(operands(attribute)[-1]):
            if argument.type == "attribute_argument":
                given.setdefault(text(field(argument, "name")).lower(), text_of(self.value(operands(argument)[-1])))
        return given

    def literal(self, node: Node) -> Value:
        match node.type:
            case "string_literal":
                return unescaped(self.quoted(node)[1:-1])
            case "verbatim_string_literal":
                return self.quoted(node)[2:-1].replace('""', '"')
            case "raw_string_literal":
                content = "".join(map(self.quoted, node.named_children[1:-1]))
                return content.strip() if "\n" in self.quoted(node) else content
            case "interpolated_string_expression":
                return self._interpolated(node)
            case "identifier":
                return self.constant(text(node))
            case "member_access_expression":
                owner = text(field(node, "expression")).rpartition(".")[2]
                member = text(field(node, "name"))
                return member if owner == "ExpressionType" else self.constant(member, owner)
            case "invocation_expression" if text(field(node, "function")) == "nameof":
                return text(field(node, "arguments")).strip("()").rpartition(".")[2]
        return UNKNOWN

    def _interpolated(self, node: Node) -> str:
        is_verbatim = "@" in text(node)[:2]
        parts = []
        for part in node.named_children:
            if part.type == "interpolation":
                parts.append(text_of(self.value(part.named_children[1])))
            elif part.type in {"string_content", "escape_sequence"}:
                written = self.quoted(part).replace("{{", "{").replace("}}", "}")
                parts.append(written.replace('""', '"') if is_verbatim else unescaped(written))
        return "".join(parts)

    def assigned(self, name: Node) -> Node | None:
        use = name.parent
        if use and use.type in {"variable_declarator", "parameter"} and field(use, "name") == name:
            return operands(use)[-1]
        return None


class SpecFlowSource(CSharpSource):
    """SpecFlow reads a pattern as a regular expression, unless it has a parameter such as `{int}`."""

    reads_any_text_as_expression = False


def read(files: list[File]) -> Iterator[Declaration]:
    """What the sources declare. A project file among them only tells whether they are SpecFlow's."""
    is_specflow = any(b"SpecFlow" in content for _, content in files)
    is_reqnroll = any(b"Reqnroll" in content for _, content in files)
    source_class = SpecFlowSource if is_specflow and not is_reqnroll else CSharpSource
    declared = list(source_class.read_all(file for file in files if file[0].endswith(".cs")))
    yield from declared
    # The name of an enum that a definition takes is a parameter type, which any text fits.
    definitions = [item for item in declared if isinstance(item, Definition)]
    taken = {type_ for definition in definitions for type_ in definition.signature if type_[:1].isupper()}
    taken |= {type_.rpartition(".")[2] for type_ in taken}
    transformed = {item.name for item in declared if isinstance(item, ParameterType)}
    yield from (ParameterType("csharp", name, (".*",)) for name in sorted(taken - transformed))
