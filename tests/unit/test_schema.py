from pathlib import Path

from graphql import build_schema, is_input_object_type, is_object_type, parse, validate

from tests.schema_walker import client_operations
from wayline.service.api.export import sdl

COMMITTED = (Path(__file__).parents[2] / "schema.graphql").read_text()


def test_the_committed_schema_is_the_one_that_is_served():
    assert sdl() == COMMITTED, "run `make schema`"


def test_every_client_operation_is_valid():
    schema, found = build_schema(COMMITTED), dict(client_operations())
    assert len(found) > 40
    assert {name: errors for name, text in found.items() if (errors := validate(schema, parse(text)))} == {}


def test_every_field_has_a_description():
    types = [it for it in build_schema(COMMITTED).type_map.values() if is_object_type(it) or is_input_object_type(it)]
    fields = {f"{it.name}.{name}": field for it in types if it.name[0] != "_" for name, field in it.fields.items()}
    assert [name for name, field in fields.items() if not field.description] == []


def test_every_mutation_returns_a_payload_with_errors():
    mutations = build_schema(COMMITTED).mutation_type.fields
    assert [name for name, field in mutations.items() if "errors" not in field.type.of_type.fields] == []
