"""Prints the schema; `make schema` writes it to `schema.graphql`."""

from graphql import build_schema, lexicographic_sort_schema, print_schema

from wayline.service.api.schema import schema


def sdl() -> str:
    return print_schema(lexicographic_sort_schema(build_schema(schema.as_str()))) + "\n"


if __name__ == "__main__":
    print(sdl(), end="")
