"""Issue, list and revoke tokens."""

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.access import TOKEN_CREATE, TOKEN_REVOKE, TOKENS, TokenRow
from wayline.service.client.operations.schema_types import Role
from wayline.tui.cli import remote
from wayline.tui.cli.output import as_enum, json_option, print_json, when
from wayline.tui.cli.table import print_table
from wayline.tui.labels import read_labels, show_labels
from wayline.tui.notation import short
from wayline.tui.printing import progress, say


@click.group(epilog="Example: wayline token create team-shop --role editor")
def command() -> None:
    """Issue, list and revoke the project's tokens. For admins."""


@command.command(epilog="Example: wayline token create team-shop --role editor --explore zone=dmz")
@click.argument("handle")
@click.option(
    "--role",
    type=click.Choice(["viewer", "editor", "admin", "agent", "runner"], False),
    default="editor",
    callback=as_enum,
    show_default=True,
)
@click.option("--explore", multiple=True, metavar="KEY=VALUE|all", help="May run things on runners with these labels.")
@json_option
def create(handle: str, role: Role, explore: tuple[str, ...], as_json: bool) -> None:
    """Issue a token to a person, agent or runner, and print it. It cannot be shown again."""
    labels = read_labels([label for label in explore if label != "all"], "--explore") if explore else None
    made = remote.mutate(TOKEN_CREATE(handle=handle, role=role, explore=labels))
    if as_json:
        print_json({**present(made["token"]), "token": made["secret"]})
    else:
        progress(f"A token for {handle} as {role.lower()}, shown once:")
        say(present(made["secret"]))


@command.command("list", epilog="Example: wayline token list")
@json_option
def list_(as_json: bool) -> None:
    """List the tokens, without their secrets."""
    tokens = remote.get_all(TOKENS())
    if as_json:
        print_json(tokens)
        return
    rows = [
        (
            short(token["id"]),
            token["handle"],
            token["role"].lower(),
            _grant(token),
            when(token["createdAt"]),
            when(token["revokedAt"]),
        )
        for token in tokens
    ]
    print_table(["id", "handle", "role", "explore", "created", "revoked"], rows, empty="No tokens.")


@command.command(epilog="Example: wayline token revoke team-shop")
@click.argument("id")
@json_option
def revoke(id: str, as_json: bool) -> None:
    """Revoke a token, given its id or handle."""
    token = present(remote.mutate(TOKEN_REVOKE(id=id))["token"])
    if as_json:
        print_json(token)
    else:
        say(f"Revoked the token {short(token['id'])} of {token['handle']}.")


def _grant(token: TokenRow) -> str:
    return "all" if token["role"] == "ADMIN" or token["explore"] == {} else show_labels(token["explore"] or {})
