"""The generator of typed operations, and the modules that it wrote."""

from pathlib import Path

import pytest
from graphql import build_schema

from wayline.service.client.generator.modules import generate
from wayline.service.client.generator.sources import FOLDER, InvalidOperations

SCHEMA = build_schema("""
    enum Colour { RED GREEN }
    type Book { id: ID!, title: String, colour: Colour!, tags: [String!]! }
    type Query { book(id: ID!, lent: Boolean): Book!, count: Int! }
""")


def generated(folder, text):
    (folder / "books.graphql").write_text(text)
    return generate(SCHEMA, folder)[folder / "books.py"]


def test_the_generated_modules_match_the_operations_and_the_schema():
    schema = build_schema((Path(__file__).parents[2] / "schema.graphql").read_text("utf-8"))
    on_disk = {file: file.read_text("utf-8") for file in FOLDER.rglob("*.py") if file.name != "__init__.py"}
    wanted = generate(schema, FOLDER)
    stale = [str(file) for file in on_disk | wanted if on_disk.get(file) != wanted.get(file)]
    assert stale == [], "run `make schema`, and delete any module that has no .graphql file"


def test_a_field_that_left_the_schema_is_an_error_that_names_its_file_and_line(tmp_path):
    with pytest.raises(InvalidOperations, match="Cannot query field 'author'") as raised:
        generated(tmp_path, "query OneBook($id: ID!) {\n  book(id: $id) {\n    author\n  }\n}\n")
    assert f"{tmp_path / 'books.graphql'}:3:5" in str(raised.value)


def test_a_syntax_error_names_its_file_and_line(tmp_path):
    with pytest.raises(InvalidOperations, match=r"books\.graphql:2:9"):
        generated(tmp_path, "query Count {\n  count )\n}\n")


def test_a_name_that_two_files_use_is_an_error_that_names_both(tmp_path):
    (tmp_path / "shelves.graphql").write_text("query Count { count }")
    with pytest.raises(InvalidOperations, match="only one operation named 'Count'") as raised:
        generated(tmp_path, "query Count { count }")
    assert "shelves.graphql:1" in str(raised.value) and "books.graphql:1" in str(raised.value)


def test_a_reply_has_the_nulls_lists_and_enums_of_the_schema(tmp_path):
    code = generated(
        tmp_path,
        """fragment Cover on Book { name: title colour tags }
        query OneBook($id: ID!, $lent: Boolean) { book(id: $id, lent: $lent) { ...Cover } }""",
    )
    assert "-> Call[Cover]" in code
    assert "name: ReadOnly[str | None]\n    colour: ReadOnly[Colour]\n    tags: ReadOnly[Sequence[str]]\n" in code
    assert "id: str\n    lent: NotRequired[bool | None]\n" in code


def test_an_operation_is_its_text_and_calling_it_adds_the_variables(tmp_path):
    module = {}
    exec(
        generated(tmp_path, "fragment Key on Book { id } query OneBook($id: ID!) { book(id: $id) { ...Key } }"), module
    )
    call = module["ONE_BOOK"](id="7")
    assert call.operation == "query OneBook($id:ID!){book(id:$id){...Key}} fragment Key on Book{id}"
    assert call.variables == {"id": "7"}
