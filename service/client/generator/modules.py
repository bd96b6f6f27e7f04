"""Writes one Python module for each `.graphql` file.

Replies are TypedDicts, so reading one costs nothing at run time, and `--json` prints what the service sent. Their
fields are read-only, which lets a wider selection stand in for a narrower one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from graphql import (
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLEnumType,
    GraphQLInputObjectType,
    GraphQLNamedType,
    GraphQLNonNull,
    GraphQLObjectType,
    GraphQLSchema,
    GraphQLType,
    OperationDefinitionNode,
    SelectionSetNode,
    print_ast,
    strip_ignored_characters,
    type_from_ast,
)

from wayline.service.client.generator.python_types import JSON_FIELDS, SCALARS, annotation, typed_dict
from wayline.service.client.generator.sources import PACKAGE, InvalidOperations, read_definitions

_HEADER = '''"""Generated from {source} by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call
'''

_OPERATION = """class _{name}(str):
    def __call__(self{parameters}) -> Call[{reply}]:
        return Call(self, {variables})


{constant} = _{name}({text!r})"""


@dataclass
class _Module:
    file: Path
    source: str
    name: str
    imports: set[str] = field(default_factory=set)
    declarations: dict[str, str] = field(default_factory=dict)

    def declare(self, name: str, code: str) -> None:
        if self.declarations.setdefault(name, code) != code:
            raise InvalidOperations(f"{self.source}: two types would be named {name}; rename an operation or fragment")

    def refer_to(self, home: "_Module", name: str) -> str:
        if home is not self:
            self.imports.add(f"from {home.name} import {name}\n")
        return name

    def code(self) -> str:
        head = _HEADER.format(source=self.source) + "".join(sorted(self.imports))
        return "\n\n".join([head, *(f"{code}\n" for code in self.declarations.values())])


def generate(schema: GraphQLSchema, folder: Path) -> dict[Path, str]:
    """The code of every generated module, by its file."""
    return _Generator(schema, folder).run()


class _Generator:
    def __init__(self, schema: GraphQLSchema, folder: Path) -> None:
        self._schema = schema
        self._shared = _Module(folder / "schema_types.py", "schema.graphql", f"{PACKAGE}.schema_types")
        self._modules = [self._shared]
        self._fragments: dict[str, tuple[_Module, FragmentDefinitionNode]] = {}
        self._operations: list[tuple[_Module, OperationDefinitionNode]] = []
        self._declared: dict[tuple[int, ...], tuple[_Module, str]] = {}
        """The type of each selection that has one, by the identity of its selection sets."""
        for file, definitions in read_definitions(schema, folder).items():
            name = ".".join((PACKAGE, *file.relative_to(folder).with_suffix("").parts))
            module = _Module(file.with_suffix(".py"), file.name, name)
            self._modules.append(module)
            for definition in definitions:
                if isinstance(definition, FragmentDefinitionNode):
                    self._fragments[definition.name.value] = (module, definition)
                elif isinstance(definition, OperationDefinitionNode):
                    self._operations.append((module, definition))

    def run(self) -> dict[Path, str]:
        for name in self._fragments:
            self._fragment_type(name)
        for module, operation in self._operations:
            self._declare_operation(module, operation)
        return {module.file: module.code() for module in self._modules}

    def _declare_operation(self, module: _Module, operation: OperationDefinitionNode) -> None:
        root = self._schema.get_root_type(operation.operation)
        assert root and operation.name
        name = operation.name.value
        fields = self._fields([operation.selection_set])
        if len(fields) == 1:
            (nodes,) = fields.values()
            reply = self._field_type(module, root, nodes, f"{name}Reply")
        else:
            reply = self._selection_type(module, root, [operation.selection_set], f"{name}Reply")

        variables = {}
        for variable in operation.variable_definitions or ():
            variable_type = type_from_ast(self._schema, variable.type)
            assert variable_type
            has_default = variable.default_value is not None
            variables[variable.variable.name.value] = self._input_type(module, variable_type, has_default)
        if variables:
            module.declare(f"{name}Variables", typed_dict(f"{name}Variables", variables))

        used = sorted(set(self._fragments_in(operation.selection_set)))
        definitions = [operation, *(self._fragments[fragment][1] for fragment in used)]
        constant = re.sub(r"(?<=.)(?=[A-Z])", "_", name).upper()
        code = _OPERATION.format(
            name=name,
            constant=constant,
            parameters=f", **variables: Unpack[{name}Variables]" if variables else "",
            variables="variables" if variables else "{}",
            reply=reply,
            text=" ".join(strip_ignored_characters(print_ast(definition)) for definition in definitions),
        )
        module.declare(constant, code)

    def _fragment_type(self, name: str) -> tuple[_Module, str]:
        module, fragment = self._fragments[name]
        parent = self._schema.type_map[fragment.type_condition.name.value]
        assert isinstance(parent, GraphQLObjectType)
        return module, self._selection_type(module, parent, [fragment.selection_set], name)

    def _selection_type(
        self, module: _Module, parent: GraphQLObjectType, selection_sets: Sequence[SelectionSetNode], name: str
    ) -> str:
        """A lone fragment has that fragment's type. Any other selection gets a type that is named after its path."""
        selections = [selection for selection_set in selection_sets for selection in selection_set.selections]
        spreads = [selection.name.value for selection in selections if isinstance(selection, FragmentSpreadNode)]
        fragment_types = [self._fragment_type(spread) for spread in spreads]
        if spreads and len(selections) == 1:
            return module.refer_to(*fragment_types[0])
        identity = tuple(map(id, selection_sets))
        if identity not in self._declared:
            fields = {}
            for key, nodes in self._fields(selection_sets).items():
                python_type = self._field_type(module, parent, nodes, name + key[0].upper() + key[1:])
                may_be_left_out = all(node.directives for node in nodes)
                fields[key] = f"NotRequired[ReadOnly[{python_type}]]" if may_be_left_out else f"ReadOnly[{python_type}]"
            module.declare(name, typed_dict(name, fields))
            self._declared[identity] = (module, name)
        return module.refer_to(*self._declared[identity])

    def _field_type(self, module: _Module, parent: GraphQLObjectType, nodes: Sequence[FieldNode], name: str) -> str:
        field_name = nodes[0].name.value
        if field_name == "__typename":
            return "str"

        def name_of(named: GraphQLNamedType) -> str:
            if isinstance(named, GraphQLObjectType):
                selection_sets = [node.selection_set for node in nodes if node.selection_set]
                return self._selection_type(module, named, selection_sets, name)
            return JSON_FIELDS.get(f"{parent.name}.{field_name}") or self._schema_type(module, named)

        return annotation(parent.fields[field_name].type, name_of)

    def _input_type(self, module: _Module, input_type: GraphQLType, has_default: bool) -> str:
        python_type = annotation(input_type, lambda named: self._schema_type(module, named))
        is_required = isinstance(input_type, GraphQLNonNull) and not has_default
        return python_type if is_required else f"NotRequired[{python_type}]"

    def _schema_type(self, module: _Module, named: GraphQLNamedType) -> str:
        """A scalar, an enum or an input object. The last two are declared once, for all modules."""
        if isinstance(named, GraphQLEnumType):
            code = f"{named.name} = Literal[{', '.join(map(repr, named.values))}]"
        elif isinstance(named, GraphQLInputObjectType):
            fields = {
                key: self._input_type(self._shared, value.type, value.default is not None)
                for key, value in named.fields.items()
            }
            code = typed_dict(named.name, fields)
        else:
            return SCALARS[named.name]
        self._shared.declare(named.name, code)
        return module.refer_to(self._shared, named.name)

    def _fields(self, selection_sets: Sequence[SelectionSetNode]) -> dict[str, list[FieldNode]]:
        """What is selected under each key of the reply, with fragments spread out."""
        fields: dict[str, list[FieldNode]] = {}
        for selection_set in selection_sets:
            for node in self._spread_out(selection_set):
                fields.setdefault((node.alias or node.name).value, []).append(node)
        return fields

    def _spread_out(self, selection_set: SelectionSetNode) -> Iterator[FieldNode]:
        for selection in selection_set.selections:
            if isinstance(selection, FieldNode):
                yield selection
            elif isinstance(selection, FragmentSpreadNode) and not selection.directives:
                yield from self._spread_out(self._fragments[selection.name.value][1].selection_set)
            else:
                raise InvalidOperations(f"inline and conditional fragments get no types: {print_ast(selection)}")

    def _fragments_in(self, selection_set: SelectionSetNode) -> Iterator[str]:
        for selection in selection_set.selections:
            if isinstance(selection, FragmentSpreadNode):
                yield selection.name.value
                yield from self._fragments_in(self._fragments[selection.name.value][1].selection_set)
            elif isinstance(selection, FieldNode) and selection.selection_set:
                yield from self._fragments_in(selection.selection_set)
