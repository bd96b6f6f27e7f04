"""The MCP server, with its tools and what each may do."""

import inspect
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

import anyio
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, InputRequiredResult, ToolAnnotations

from wayline.service.host.authoring import data_notice
from wayline.tui.mcp import exploring, incidents, journey_tests, monitors, paging, prompts, specification, working_copy

_INSTRUCTIONS = """\
Wayline holds a team's Gherkin scenarios, the journeys composed of them, and the browser monitors that watch them in \
production. You can read these, draft journeys and make proposals; only a person approves or accepts.

To write a monitor: read_authoring_guide, explore_start, explore_do a fragment at a time, explore_stop, try_monitor, \
propose_monitor. To repair one, begin with list_failures, read_failure and read_monitor.

To make an approved journey a monitor: read_definitions_guide, submit_definitions, read_test, propose_promotion. On \
the files here: check_features, run_features, read_scenario_failure, prove_features, import_recording."""
_SHUTDOWN_TIMEOUT = 5


class _Server(MCPServer[None]):
    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        """Refuses an unknown argument. The SDK would drop it, so a misspelt version would skip the conflict check."""
        for tool in await self.list_tools():
            known = list(tool.input_schema["properties"])
            if tool.name == name and (unknown := [given for given in arguments if given not in known]):
                raise ToolError(f"{name} has no argument {unknown[0][:80]!r}; it takes {', '.join(known) or 'none'}")
        return await super().call_tool(name, arguments, context)


def make_server() -> MCPServer[None]:
    sessions = exploring.Sessions()
    runs = working_copy.LocalRuns()

    @asynccontextmanager
    async def lifespan(_: MCPServer[None]) -> AsyncIterator[None]:
        try:
            yield
        finally:
            with anyio.move_on_after(_SHUTDOWN_TIMEOUT, shield=True):
                await sessions.stop_all()

    instructions = f"{_INSTRUCTIONS}\n\n{data_notice()}"
    server = _Server(
        "wayline", instructions=instructions, version=version("wayline"), lifespan=lifespan, log_level="WARNING"
    )
    reads = ToolAnnotations(read_only_hint=True, open_world_hint=False)
    drafts = ToolAnnotations(destructive_hint=False, open_world_hint=False)
    browses = ToolAnnotations(open_world_hint=True)
    for hints, tools in (
        (reads, (*specification.READING, *monitors.READING, *incidents.READING)),
        (reads, (*working_copy.READING, runs.read_scenario_failure, *journey_tests.READING, paging.read_more)),
        (browses, (runs.run_features, working_copy.prove_features, *journey_tests.RUNNING)),
        (drafts, (*specification.DRAFTING, *monitors.DRAFTING, sessions.explore_stop)),
        (browses, (sessions.explore_start, sessions.explore_do, exploring.try_monitor)),
    ):
        for tool in tools:
            server.add_tool(tool, description=inspect.getdoc(tool), annotations=hints, structured_output=False)
    for prompt in prompts.PROMPTS:
        server.prompt(description=inspect.getdoc(prompt))(prompt)
    return server
