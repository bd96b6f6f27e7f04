"""Serve Wayline's tools to a coding agent."""

import click

from wayline.tui.cli.output import print_json


@click.command(epilog="Example: claude mcp add wayline --env WAYLINE_TOKEN=TOKEN -- wayline mcp")
@click.option("--json", "as_json", is_flag=True, help="Print the tools with their schemas, instead of serving them.")
def command(as_json: bool) -> None:
    """Serve the Model Context Protocol on standard input and output, for a coding agent to start.

    The agent can read scenarios and failures, save journeys, explore, try monitors and propose. Whatever its token,
    it cannot accept or approve. Give it one of its own: `wayline token create coder --role agent --explore all`.
    """
    import asyncio

    from wayline.tui.mcp.server import make_server

    if as_json:
        tools = asyncio.run(make_server().list_tools())
        print_json([tool.model_dump(mode="json", by_alias=True, exclude_none=True) for tool in tools])
    else:
        make_server().run("stdio")
