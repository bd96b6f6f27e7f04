"""The static part of a configuration file in JavaScript or TypeScript, read without running it."""

from typing import Any

from tree_sitter import Node

from wayline.service.core.contract.definitions.javascript import JavaScriptSource
from wayline.service.core.contract.definitions.model import UNKNOWN, Value, text_of
from wayline.service.core.contract.definitions.source import field, operands, text


class JavaScriptSettings(JavaScriptSource):
    def __init__(self, path: str, content: bytes) -> None:
        super().__init__(path, content, [])

    def exported(self) -> dict[str, Any]:
        """The members of what the file exports, and its named exports."""
        members: dict[str, Any] = {}
        for statement in operands(self.root):
            assignment = operands(statement)[0] if statement.type == "expression_statement" else None
            target = text(field(assignment, "left")).removeprefix("module.")
            if target.startswith("exports."):
                members[target.removeprefix("exports.")] = self.value(field(assignment, "right"))
            elif target == "exports":
                members |= _members(self.value(field(assignment, "right")))
            elif statement.type == "export_statement":
                members |= self._export(statement)
        return members

    def _export(self, statement: Node) -> dict[str, Any]:
        exported = field(statement, "value") or field(statement, "declaration")
        if any(child.type == "default" for child in statement.children):
            return _members(self.value(exported))
        return {text(field(each, "name")): self.value(field(each, "value")) for each in operands(exported)}

    def arguments_of(self, *functions: str) -> list[dict[str, Any]]:
        """The first argument of each call of the functions."""
        calls = [operands(field(name.parent, "arguments")) for name in self.occurrences(functions)]
        return [_members(self.value(arguments[0])) for arguments in calls if arguments]

    def literal(self, node: Node) -> Value:
        method = field(node, "function")
        arguments = operands(field(node, "arguments"))
        match node.type:
            case "true" | "false":
                return node.type
            case "object":
                return self._object(node)
            case "binary_expression" if text(field(node, "operator")) in {"||", "??"}:
                # As in `process.env.TAGS || "not @skip"`, where the second is what runs by default.
                return self.value(field(node, "right"))
            case "arrow_function" | "function_expression" | "function_declaration":
                return self.value(field(node, "body"))
            case "statement_block" | "return_statement" if operands(node):
                return self.value(operands(node)[-1])
            case "call_expression" if text(method) == "defineConfig" and arguments:
                return self.value(arguments[-1])
            case "call_expression" if text(field(method, "property")) == "join" and arguments:
                items = self.value(field(method, "object"))
                separator = text_of(self.value(arguments[0]))
                return separator.join(map(text_of, items)) if isinstance(items, list) else UNKNOWN
        return super().literal(node)

    def _object(self, node: Node) -> dict[str, Any]:
        members: dict[str, Any] = {}
        for part in operands(node):
            if part.type == "spread_element":
                members |= _members(self.value(operands(part)[0]))
            elif part.type == "shorthand_property_identifier":
                members[text(part)] = self.constant(text(part))
            else:
                members |= self.pairs([part])
        return members


def _members(value: Value) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
