"""Tokens and projects, in the palette."""

from dataclasses import replace
from typing import TYPE_CHECKING

from wayline.service.client.operation import present
from wayline.service.client.operations.access import PROJECT_CREATE, PROJECTS, TOKEN_CREATE, TOKEN_REVOKE, TOKENS
from wayline.service.client.operations.schema_types import Role
from wayline.service.core.errors import Refused
from wayline.tui.actions import EVERYWHERE, action, refusal_of
from wayline.tui.labels import read_labels
from wayline.tui.text import MUTED, lines, plain, when, words
from wayline.tui.widgets.dialogs import Choice, ask, choose, confirm, tell

if TYPE_CHECKING:
    from wayline.tui.app import Shell

_ROLES: dict[Role, str] = {
    "EDITOR": "edits, accepts and approves",
    "VIEWER": "only reads",
    "ADMIN": "also manages tokens and projects",
    "AGENT": "drafts and proposes",
    "RUNNER": "checks in and reports",
}


def not_an_admin(shell: "Shell") -> str | None:
    return refusal_of(shell.viewer, "administer")


@action(EVERYWHERE, "", "Issue a token", writes=True, why_not=not_an_admin)
async def issue_token(shell: "Shell") -> None:
    if not (handle := await ask(shell, "Whose token is it?", hint="The handle of a person, an agent or a runner")):
        return
    roles = [Choice(role, words(role), meaning) for role, meaning in _ROLES.items()]
    if not (role := await choose(shell, f"The role of {handle}", roles)):
        return
    title, hint = "On which runners may it run things?", "Labels such as zone=eu, all, or nothing for none"
    grant = "" if role in {"VIEWER", "RUNNER"} else await ask(shell, title, hint=hint)
    if grant is None:
        return
    labels = read_labels([word for word in grant.split() if word != "all"], "a label") if grant else None
    made = await shell.client.mutate(TOKEN_CREATE(handle=handle, role=role, explore=labels))
    await show_secret(shell, f"A token for {handle}", present(made["secret"]))


@action(EVERYWHERE, "", "Revoke a token", writes=True, why_not=not_an_admin)
async def revoke_token(shell: "Shell") -> None:
    valid = [token for token in await shell.client.all(TOKENS()) if not token["revokedAt"]]
    choices = [Choice(token, token["handle"], f"{words(token['role'])}, {when(token['createdAt'])}") for token in valid]
    token = await choose(shell, "Revoke whose token?", choices)
    if token and await confirm(shell, f"Revoke the token of {token['handle']}? This cannot be undone."):
        await shell.client.mutate(TOKEN_REVOKE(id=token["id"]))
        shell.say(f"Revoked the token of {token['handle']}.")


@action(EVERYWHERE, "", "Switch to another project")
async def switch_project(shell: "Shell") -> None:
    others = [
        project["name"]
        for project in await shell.client.all(PROJECTS())
        if project["id"] != shell.viewer["project"]["id"]
    ]
    if not others:
        raise Refused("your token opens only this project")
    if name := await choose(shell, "Which project?", {other: other for other in others}):
        shell.exit(replace(shell.client.address, project=name))


@action(EVERYWHERE, "", "Create a project", writes=True, why_not=not_an_admin)
async def create_project(shell: "Shell") -> None:
    if name := await ask(shell, "Name of the new project"):
        if secret := (await shell.client.mutate(PROJECT_CREATE(name=name)))["secret"]:
            await show_secret(shell, f"An admin token for {name}", secret)
        shell.say(f"Created {name}. WAYLINE_PROJECT={name} chooses it.")


async def show_secret(shell: "Shell", title: str, secret: str) -> None:
    shell.copy_to_clipboard(secret)
    note = plain("\nIt was sent to your clipboard too, and cannot be shown again.", MUTED)
    await tell(shell, title, lines([plain(secret, "bold"), note]))
