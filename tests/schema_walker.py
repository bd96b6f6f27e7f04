"""Operations to try: Wayline's own, and calls to any root field, made from the schema alone with real ids."""

import importlib
import itertools
import pkgutil
import re
from dataclasses import dataclass

from graphql import (
    get_named_type,
    get_nullable_type,
    is_enum_type,
    is_input_object_type,
    is_leaf_type,
    is_list_type,
    is_required_argument,
    is_required_input_field,
    is_union_type,
)

from wayline.service.client import operations

UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
SCALARS = {"Int": 1, "Float": 1, "Boolean": False, "JSON": {}, "DateTime": "2030-01-01T00:00:00Z"}


def client_operations():
    for module in pkgutil.walk_packages(operations.__path__, f"{operations.__name__}."):
        for name, value in vars(importlib.import_module(module.name)).items():
            if name.isupper() and isinstance(value, str) and re.match(r"\s*(query|mutation|subscription)\b", value):
                yield f"{module.name}.{name}", value


@dataclass(frozen=True)
class Call:
    field: str
    text: str
    variables: dict

    @property
    def ids(self):
        return set(UUID.findall(str(self.variables)))


@dataclass(frozen=True)
class Walker:
    """`ids` are by their noun. `examples` are by `field.argument` or `argument`, where any text will not do."""

    schema: object
    ids: dict
    examples: dict

    def calls(self, operation):
        """For each field, one call with each id that its name or its argument's name suggests."""
        fields = getattr(self.schema, f"{operation}_type").fields
        # What removes a thing comes last, so that the other fields still find it.
        for name, field in sorted(fields.items(), key=lambda named: named[0].endswith("Remove")):
            wanted = " { errors { code message } }" if operation == "mutation" else _selection(field.type)
            for variables in self._fillings(name, field.args, is_required_argument):
                declared = ", ".join(f"${key}: {field.args[key].type}" for key in variables)
                passed = ", ".join(f"{key}: ${key}" for key in variables)
                yield Call(
                    name, f"{operation} ({declared}) {{ {name}({passed}){wanted} }}".replace("()", ""), variables
                )

    def _fillings(self, field, places, is_required):
        """What is required, in every combination; and then with each optional id by itself."""
        required = {key: self._values(field, key, it.type) for key, it in places.items() if is_required(it)}
        fillings = [dict(zip(required, values, strict=True)) for values in itertools.product(*required.values())]
        optional = [key for key, it in places.items() if key not in required and get_named_type(it.type).name == "ID"]
        extra = [{key: value} for key in optional for value in self._values(field, key, places[key].type)]
        return [filling | more for filling in fillings for more in [{}, *extra]]

    def _values(self, field, key, kind):
        kind = get_nullable_type(kind)
        for name in (f"{field}.{key}", key):
            if name in self.examples:
                return [self.examples[name]]
        if is_list_type(kind):
            return [[value] for value in self._values(field, key, kind.of_type)]
        if is_input_object_type(kind):
            return self._fillings(field, kind.fields, is_required_input_field)
        if kind.name == "ID":
            return self.ids_for(key, field)
        return [next(iter(kind.values)) if is_enum_type(kind) else SCALARS.get(kind.name, "x")]

    def ids_for(self, *names):
        """By the first of the names that holds a noun; failing that, one id of each kind."""
        for name in names:
            if nouns := [word for word in re.findall("[A-Z]?[a-z]+", name) if word.lower() in self.ids]:
                return [id for noun in nouns for id in self.ids[noun.lower()]]
        return [found[0] for found in self.ids.values()]


def _selection(kind, depth=2):
    if is_leaf_type(kind := get_named_type(kind)):
        return ""
    fields = {} if is_union_type(kind) else kind.fields
    chosen = [
        name + _selection(it.type, depth - (name != "nodes"))
        for name, it in fields.items()
        if not any(map(is_required_argument, it.args.values())) and (depth > 1 or is_leaf_type(get_named_type(it.type)))
    ]
    return f" {{ __typename {' '.join(chosen)} }}"
