"""Run any GraphQL operation."""

import json
import sys
from typing import TYPE_CHECKING, Any

import click

from wayline.service.core.errors import BadInput
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.remote import with_client

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(epilog="Example: wayline graphql '{ journeys { nodes { name status } } }'")
@click.argument("query")
@click.option("--variables", default="{}", metavar="JSON", help="An object with the operation's variables.")
@json_option
def command(query: str, variables: str, as_json: bool) -> None:
    """Run any GraphQL operation and print its data as JSON. QUERY may be - for standard input.

    A subscription prints a line for each result. The exit status is 1 if a mutation's payload has errors.
    """
    from wayline.service.client.client import document

    query = sys.stdin.read() if query == "-" else query
    given = _read_variables(variables)
    kinds = {getattr(getattr(node, "operation", None), "value", None) for node in document(query).definitions}

    async def stream(client: "Client") -> None:
        async for data in client.subscribe(query, **given):
            click.echo(json.dumps(data))

    if "subscription" in kinds:
        with_client(stream)
        return
    data = with_client(lambda client: client.query(query, **given))
    print_json(data)
    if "mutation" in kinds and any(isinstance(it, dict) and it.get("errors") for it in data.values()):
        sys.exit(1)


def _read_variables(text: str) -> dict[str, Any]:
    try:
        variables = json.loads(text)
    except ValueError as error:
        raise BadInput(f"--variables is not JSON: {error}") from None
    if not isinstance(variables, dict):
        raise BadInput("""--variables takes an object, such as '{"id": "3fa8"}'""")
    return variables
