"""Behat's definitions: annotations in a method's doc comment, and attributes."""

import re
from collections.abc import Iterator, Sequence

import tree_sitter_php
from tree_sitter import Node

from wayline.service.core.contract.definitions.model import UNKNOWN, Declaration, Definition, Value, text_of
from wayline.service.core.contract.definitions.source import Source, enclosing, field, line, operands, text

_KEYWORDS = {"Given", "When", "Then"}
_ANNOTATION = re.compile(rb"(?:^[ \t]*\*|/\*\*)[ \t]*@(?:given|when|then)[ \t]+((?:.*\\\n)*.+)", re.I | re.MULTILINE)
_ALIAS = re.compile(rb"\b(?:Given|When|Then)\s+(?i:as)\s+([\w\x80-\xff]+)\s*[;,}]")
_CONTINUATION = re.compile(r"\\\n\s*\*\s*")
_REGEX = re.compile(r"(?:\{(?P<braced>.*)\}|([~/#`])(?P<source>.*)\2)(?P<flags>[imsxADSUXJu]*)", re.DOTALL)
_DOUBLE_QUOTED = {"\\n": "\n", "\\t": "\t", "\\\\": "\\", "\\$": "$", '\\"': '"'}


class PhpSource(Source):
    runner = "php"
    joiner = "."

    def grammar(self) -> object:
        return tree_sitter_php.language_php()

    def names(self) -> set[str]:
        if b"#[" not in self.content or b"Step" not in self.content:
            return set()
        return _KEYWORDS | {alias.decode(errors="replace") for alias in _ALIAS.findall(self.content)}

    def declarations(self) -> Iterator[Declaration]:
        yield from super().declarations()
        for annotation in _ANNOTATION.finditer(self.content):
            start = annotation.start(1)
            comment = self.root.descendant_for_byte_range(start, start + 1)
            if comment and (method := _documented(comment)):
                number = line(comment) + self.content.count(b"\n", comment.start_byte, start)
                written = _CONTINUATION.sub("", self.decoded(annotation[1], number))
                yield self._definition(number, written.partition("*/")[0].strip(), method)

    def declared_at(self, name: Node) -> Sequence[Declaration]:
        attribute = enclosing(name, "attribute")
        arguments = operands(field(attribute, "parameters"))
        # Symfony has a When too, for classes.
        method = enclosing(attribute, "method_declaration")
        if not method or not arguments or name.end_byte != operands(attribute)[0].end_byte:
            return []
        pattern = text_of(self.value(operands(arguments[0])[-1]))
        return [self._definition(line(name), pattern, method)]

    def _definition(self, number: int, pattern: str, method: Node | None) -> Definition:
        function = text(field(method, "name"))
        regex = _REGEX.fullmatch(pattern)
        if regex is None:
            return Definition(self.path, number, self.runner, "placeholders", pattern, function=function)
        source = regex["braced"] or regex["source"] or ""
        if "A" in regex["flags"]:
            source = f"^(?:{source})"
        return Definition(self.path, number, self.runner, "regex", source, regex["flags"], function=function)

    def literal(self, node: Node) -> Value:
        match node.type:
            case "string":
                return re.sub(r"\\([\\'])", r"\1", self.quoted(node)[1:-1])
            case "encapsed_string":
                return re.sub(r"\\.", lambda found: _DOUBLE_QUOTED.get(found[0], found[0]), self.quoted(node)[1:-1])
            case "name":
                return self.constant(text(node))
            case "class_constant_access_expression":
                owner, name = map(text, operands(node))
                return self.constant(name, owner.rpartition("\\")[2])
        return UNKNOWN

    def assigned(self, name: Node) -> Node | None:
        use = name.parent
        return name.next_named_sibling if use and use.type == "const_element" else None


def _documented(comment: Node) -> Node | None:
    """The public method whose doc comment this is."""
    if comment.type != "comment" or not text(comment).startswith("/**"):
        return None
    method = comment.next_named_sibling
    while method and method.type == "comment" and not text(method).startswith("/**"):
        method = method.next_named_sibling
    if not method or method.type != "method_declaration":
        method = comment.parent
    if not method or method.type != "method_declaration":
        return None
    visibility = [text(part) for part in method.named_children if part.type == "visibility_modifier"]
    return method if visibility in ([], ["public"]) else None


read = PhpSource.read_all
