"""Reads the `.graphql` files as one document, and holds it to the schema."""

from pathlib import Path

from graphql import (
    DocumentNode,
    ExecutableDefinitionNode,
    GraphQLSchema,
    GraphQLSyntaxError,
    Source,
    concat_ast,
    parse,
    validate,
)

FOLDER = Path(__file__).parents[1] / "operations"
PACKAGE = "wayline.service.client.operations"


class InvalidOperations(Exception):
    """The operations do not fit the schema, or each other."""


def read_definitions(schema: GraphQLSchema, folder: Path) -> dict[Path, list[ExecutableDefinitionNode]]:
    """Each file's operations and fragments. A name is unique across all files, and any file may use any fragment."""
    documents = {file: _parse(file) for file in sorted(folder.rglob("*.graphql"))}
    if errors := validate(schema, concat_ast(documents.values())):
        raise InvalidOperations("\n\n".join(map(str, errors)))
    return {
        file: [definition for definition in document.definitions if isinstance(definition, ExecutableDefinitionNode)]
        for file, document in documents.items()
    }


def _parse(file: Path) -> DocumentNode:
    try:
        return parse(Source(file.read_text("utf-8"), str(file)))
    except GraphQLSyntaxError as error:
        raise InvalidOperations(str(error)) from None
