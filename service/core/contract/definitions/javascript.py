"""Definitions in JavaScript and TypeScript: those of cucumber-js, playwright-bdd, Cypress and Wayline."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib import import_module
from typing import cast

from tree_sitter import Node

from wayline.service.core.contract.definitions.javascript_wrappers import looped_over, wrapper_around
from wayline.service.core.contract.definitions.model import (
    UNKNOWN,
    Declaration,
    File,
    Regex,
    StepCall,
    Value,
    parameter_type,
    text_of,
)
from wayline.service.core.contract.definitions.source import Source, enclosing, field, joined, operands, text, unescape
from wayline.service.core.contract.tags import path_tags

_PARAMETER_TYPE = "defineParameterType"
_MENTIONED = re.compile(rb"\b(?:Given|When|Then|And|But|defineStep|defineParameterType)\b(?=\s*[(<,;:}\r\n]| as |\)\()")
_GIVEN_A_VARIABLE = re.compile(rb"(?:Given|When|Then|defineStep)\(\s*[\w$]+\s*,")
_IMPORT = re.compile(rb"\{([^{}]*+)\}\s*+(?:from|=\s*require)\b")
_FUNCTIONS = {"arrow_function", "function_expression", "generator_function"}
_TYPED = {"as_expression", "satisfies_expression", "non_null_expression"}
_ALIASES = {"import_specifier": "alias", "pair_pattern": "value", "variable_declarator": "name"}


class JavaScriptSource(Source):
    runner = "javascript"

    def grammar(self) -> object:
        if self.path.endswith(("ts", "tsx")):
            grammars = import_module("tree_sitter_typescript")
            return grammars.language_tsx() if self.path.endswith("x") else grammars.language_typescript()
        return import_module("tree_sitter_javascript").language()

    def names(self) -> set[str]:
        wrappers = {name for name in self._suites_wrappers if name.encode() in self.content}
        return self._definers | wrappers | self.keywords() | ({"Step"} if b"Step(" in self.content else set())

    @property
    def _suites_wrappers(self) -> set[str]:
        return cast(JavaScriptSource, self.neighbours[0])._wrappers_in_any_file

    @cached_property
    def _wrappers_in_any_file(self) -> set[str]:
        """The team's own functions that hand their first argument on as a pattern."""
        sources = cast(list[JavaScriptSource], self.neighbours)
        calls = [
            _call_of(name)
            for source in sources
            if _GIVEN_A_VARIABLE.search(source.content)
            for name in source.occurrences(source._definers - {_PARAMETER_TYPE})
        ]
        return {wrapper for call in calls if call and (wrapper := wrapper_around(call))}

    @cached_property
    def _definers(self) -> set[str]:
        """The functions that define steps: the Cucumber runners' own, and what this file renames them to."""
        names = {name.decode() for name in _MENTIONED.findall(self.content)}
        uses = [use for name in self.occurrences(names - {_PARAMETER_TYPE}) if (use := name.parent)]
        aliases = [field(use, _ALIASES[use.type]) for use in uses if use.type in _ALIASES]
        return names | {text(alias) for alias in aliases if alias and alias.type == "identifier"}

    def declared_at(self, name: Node) -> Sequence[Declaration]:
        call = _call_of(name)
        arguments = operands(field(call, "arguments"))
        if not call or not arguments or wrapper_around(call):
            return []
        if text(name) == "Step" and arguments[0].type == "this" and arguments[1:]:
            return [StepCall(text_of(self.value(arguments[1])))]
        first = self.value(arguments[0])
        if text(name) == _PARAMETER_TYPE:
            options = first if isinstance(first, dict) else {}
            return [parameter_type(self.runner, options.get("name"), options.get("regexp"))]
        is_text = isinstance(first, str | Regex | list) and first != UNKNOWN
        has_body = arguments[-1].type in _FUNCTIONS or (call.parent is not None and call.parent.type == "decorator")
        # Other libraries have an `And` too, and other languages' keywords are everyday names.
        if text(name) in {"And", "But"}:
            is_definition = has_body or (is_text and len(arguments) > 1)
        elif text(name) in self._definers or text(name) in self._suites_wrappers:
            is_definition = has_body or len(arguments) > 1
        else:
            is_definition = has_body and is_text
        return self._defined(name, first, arguments[1:]) if is_definition else []

    def _defined(self, name: Node, patterns: Value, options: list[Node]) -> Sequence[Declaration]:
        return self.definitions(name, patterns)

    def literal(self, node: Node) -> Value:
        match node.type:
            case "string" | "template_string":
                return joined(self._part(part, raw=False) for part in node.named_children)
            case "number":
                return text(node)
            case "regex":
                return Regex(self.quoted(node.named_children[0]), text(field(node, "flags")))
            case "identifier":
                return self.constant(text(node))
            case "object":
                short = [text(part) for part in node.named_children if part.type == "shorthand_property_identifier"]
                return self.pairs(node.named_children) | {name: self.constant(name) for name in short}
            case "member_expression":
                owner = self.value(field(node, "object"))
                name = text(field(node, "property"))
                members = owner if isinstance(owner, dict) else {"source": text_of(owner)}
                return members.get(name, UNKNOWN)
            case "new_expression" | "call_expression":
                return self._call(text(field(node, "constructor") or field(node, "function")), field(node, "arguments"))
        return self.value(node.named_children[0]) if node.type in _TYPED else UNKNOWN

    def _call(self, callee: str, arguments: Node | None) -> Value:
        if callee == "String.raw" and arguments:
            return "".join(self._part(part, raw=True) for part in arguments.named_children)
        if callee == "RegExp" and operands(arguments):
            return Regex(*(text_of(self.value(argument)) for argument in operands(arguments)[:2]))
        return UNKNOWN

    def _part(self, part: Node, *, raw: bool) -> str:
        if part.type == "template_substitution":
            return text_of(self.value(next(iter(operands(part)), None)))
        return unescape(self.quoted(part)) if part.type == "escape_sequence" and not raw else self.quoted(part)

    def assigned(self, name: Node) -> Node | None:
        use = name.parent
        if use is None:
            return None
        if use.type == "variable_declarator" and field(use, "name") == name:
            return field(use, "value") or name
        if looped := looped_over(name):
            return looped
        changed = field(use, "left") == name and use.type != "binary_expression"
        is_parameter = "parameter" in use.type or use.type == "array_pattern" or field(use, "parameter") == name
        return name if changed or is_parameter else None

    def is_shared(self, name: str) -> bool:
        return name.encode() in self._imported

    @cached_property
    def _imported(self) -> set[bytes]:
        return {name for names in _IMPORT.findall(self.content) for name in re.findall(rb"[\w$]+", names)}


def _call_of(name: Node) -> Node | None:
    """The call of the function that `name` names. Compilers write `(0, cucumber.Given)(…)`."""
    callee = name.parent if name.type == "property_identifier" else name
    if callee and callee.parent and callee.parent.type == "sequence_expression":
        callee = callee.parent.parent
    call = callee and callee.parent
    return call if call and call.type == "call_expression" and field(call, "function") == callee else None


class PlaywrightBddSource(JavaScriptSource):
    """playwright-bdd limits a definition to tags given in its options, to `createBdd` or `@Fixture`, or in its path."""

    def _defined(self, name: Node, patterns: Value, options: list[Node]) -> Sequence[Declaration]:
        limits = [*path_tags(self.path), *self._tags_in([*self._default_options(name), *options])]
        tags = " and ".join(f"({limit})" for limit in limits if limit and UNKNOWN not in limit)
        aliases = f"the list at {name.start_byte}" if isinstance(patterns, list) else ""
        return self.definitions(name, patterns, tags=tags, group=aliases)

    def _default_options(self, name: Node) -> list[Node]:
        """The arguments of the `createBdd` that made this function, or of the `@Fixture` on its class."""
        for maker in self._makers:
            made = field(enclosing(maker, "variable_declarator"), "name")
            class_ = enclosing(maker, "export_statement", "class_declaration") if text(maker) == "Fixture" else None
            is_inside = class_ is not None and class_.start_byte < name.start_byte < class_.end_byte
            if is_inside or text(name) in re.findall(r"[\w$]+(?=\s*[,}])", text(made)):
                return operands(field(_call_of(maker), "arguments"))
        return []

    @cached_property
    def _makers(self) -> list[Node]:
        return [name for name in self.occurrences(["createBdd", "Fixture"]) if _call_of(name)]

    def _tags_in(self, arguments: list[Node]) -> list[str]:
        values = map(self.value, arguments)
        return [text_of(value["tags"]) for value in values if isinstance(value, dict) and "tags" in value]


def read(files: list[File]) -> Iterator[Declaration]:
    uses_playwright_bdd = any(b"playwright-bdd" in content for _, content in files)
    return (PlaywrightBddSource if uses_playwright_bdd else JavaScriptSource).read_all(files)
