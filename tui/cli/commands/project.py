"""List and create projects."""

from dataclasses import replace

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.access import PROJECT_CREATE, PROJECTS
from wayline.tui.cli.output import json_option, print_json, when
from wayline.tui.cli.remote import with_client
from wayline.tui.cli.table import print_table
from wayline.tui.printing import say


@click.group(epilog="Example: wayline project create shop")
def command() -> None:
    """List and create projects. WAYLINE_PROJECT, or `project` in wayline.toml, chooses one."""


@command.command("list", epilog="Example: wayline project list")
@json_option
def list_(as_json: bool) -> None:
    """List the projects that your token opens."""
    from wayline.service.client.address import find_address

    projects = with_client(lambda client: client.all(PROJECTS()), replace(find_address(), project=None))
    if as_json:
        print_json(projects)
    else:
        print_table(
            ["name", "created"],
            [(project["name"], when(project["createdAt"])) for project in projects],
            empty="No projects.",
        )


@command.command(epilog="Example: wayline project create shop")
@click.argument("name")
@json_option
def create(name: str, as_json: bool) -> None:
    """Make an empty project."""
    from wayline.service.client.address import find_address

    made = with_client(lambda client: client.mutate(PROJECT_CREATE(name=name)), replace(find_address(), project=None))
    if as_json:
        print_json({**present(made["project"]), "token": made["secret"]})
    else:
        say(f"Created {name}. " + (f"Its admin token, shown once: {made['secret']}" if made["secret"] else ""))
