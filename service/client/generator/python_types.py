"""The Python type of each GraphQL type, and the text of a TypedDict."""

from collections.abc import Callable, Mapping
from keyword import iskeyword

from graphql import GraphQLList, GraphQLNamedType, GraphQLNonNull, GraphQLType

SCALARS = {
    "Base64": "str",
    "Boolean": "bool",
    "Date": "str",
    "DateTime": "str",
    "Float": "float",
    "ID": "str",
    "Int": "int",
    "JSON": "object",
    "String": "str",
}

JSON_FIELDS = {
    "Execution.files": "Mapping[str, str]",
    "JourneyTest.files": "Mapping[str, str]",
    "JourneyTest.texts": "Mapping[str, str]",
    "Query.fileHashes": "Mapping[str, str]",
    "Runner.labels": "Mapping[str, str]",
    "Token.explore": "Mapping[str, str]",
}
"""The JSON fields that hold plain maps. Any other is an `object`, which its reader validates as a `Shape`."""


def annotation(graphql_type: GraphQLType, name_of: Callable[[GraphQLNamedType], str]) -> str:
    """Wraps the name of the innermost type in its lists and nulls."""
    if isinstance(graphql_type, GraphQLNonNull):
        return annotation(graphql_type.of_type, name_of).removesuffix(" | None")
    if isinstance(graphql_type, GraphQLList):
        return f"Sequence[{annotation(graphql_type.of_type, name_of)}] | None"
    assert isinstance(graphql_type, GraphQLNamedType)
    return f"{name_of(graphql_type)} | None"


def typed_dict(name: str, fields: Mapping[str, str]) -> str:
    if any(map(iskeyword, fields)):
        entries = "".join(f'    "{key}": {value},\n' for key, value in fields.items())
        return f'{name} = TypedDict("{name}", {{\n{entries}}})'
    return f"class {name}(TypedDict):\n" + "\n".join(f"    {key}: {value}" for key, value in fields.items())
