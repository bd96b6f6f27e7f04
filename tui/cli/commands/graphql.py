"""Run any GraphQL operation."""

import json
import sys
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import members
from wayline.service.core.errors import BadInput
from wayline.service.core.text import decode
from wayline.tui.cli.files import read_given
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
    from graphql import OperationDefinitionNode

    from wayline.service.client.client import document

    query = decode("standard input", read_given(sys.stdin.buffer)) if query == "-" else query
    given = _read_variables(variables)
    kinds = {node.operation.value for node in document(query).definitions if isinstance(node, OperationDefinitionNode)}

    async def stream(client: "Client") -> None:
        async for data in client.listen(query, given):
            click.echo(json.dumps(data))

    if "subscription" in kinds:
        with_client(stream)
        return
    data = with_client(lambda client: client.send(query, given))
    print_json(data)
    if "mutation" in kinds and any(members(payload).get("errors") for payload in data.values()):
        sys.exit(1)


def _read_variables(text: str) -> dict[str, object]:
    try:
        variables = json.loads(text)
    except ValueError as error:
        raise BadInput(f"--variables is not JSON: {error}") from None
    if not isinstance(variables, dict):
        raise BadInput("""--variables takes an object, such as '{"id": "3fa8"}'""")
    return variables
