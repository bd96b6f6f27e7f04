"""Tools for monitors and their failures. A docstring is what the agent reads."""

from mcp.server.mcpserver import Image

from wayline.service.client import uptime
from wayline.service.client.operation import without
from wayline.service.client.operations import assistant, monitors, schema_types
from wayline.service.client.operations.proposals import PROPOSE_MONITOR
from wayline.service.client.uptime import Subject
from wayline.service.core.monitors.model import BrowserSettings, Metadata, Spec, new_monitor
from wayline.service.core.monitors.selector import LOCAL_RUNNER
from wayline.service.core.monitors.write import write_monitor
from wayline.service.host.authoring import authoring_guide, monitor_api
from wayline.tui.mcp.calls import Result, Start, connected, get, page_of, result
from wayline.tui.mcp.paging import first_page
from wayline.tui.mcp.specification import Limit, proposed

_NOT_PASSED: tuple[schema_types.Result, ...] = ("FAILED", "ERROR")
_EXAMPLE = new_monitor(
    Metadata(name="shop-cart", owner="team-shop", description="The cart opens"),
    Spec(
        interval="5m",
        selector=LOCAL_RUNNER,
        browser=BrowserSettings(start_url="https://shop.example.com/", allow_hosts=["*.cdn.example.com"]),
        script='app.step("cart");\napp.click({ role: "link", name: "Cart" });\napp.waitFor({ url: "/cart" });\n',
    ),
)


async def read_authoring_guide() -> Result:
    """How to write and repair a monitor, the format of its file, and the script API. Read it before you write one."""
    file = f"## The file\n\n`selector` chooses runners by their labels.\n\n```toml\n{write_monitor(_EXAMPLE)}```"
    api = f"## The script API\n\n```ts\n{monitor_api()}\n```"
    return [first_page(f"{authoring_guide()}\n{file}\n\n{api}", is_data=False)]


async def list_monitors(words: str = "", failing: bool | None = None, limit: Limit = 50, start: Start = 0) -> Result:
    """The deployed monitors, with their status."""
    async with connected() as client:
        rows = await client.all(monitors.MONITORS(search=words, failing=failing), limit=start + limit + 1)
    return page_of([_summary(row) for row in rows], limit, start)


async def read_monitor(name: str) -> Result:
    """A monitor's version, its latest result on each runner, and its whole file."""
    found = await get(assistant.MONITOR_FILE(id=name))
    return result(without(found, "current"), found["current"]["text"])


async def list_failures(monitor: str | None = None, limit: Limit = 10, start: Start = 0) -> Result:
    """Runs that did not pass, newest first. FAILED: the target is at fault. ERROR: the script or the runner is."""
    async with connected() as client:
        rows = [
            row
            for kind in _NOT_PASSED
            for row in await client.all(monitors.RUNS(monitor=monitor, result=kind), limit=start + limit + 1)
        ]
    rows.sort(key=lambda row: row["startedAt"], reverse=True)
    return page_of(rows, limit, start)


async def read_failure(run: str, look: bool = False) -> Result:
    """A run's steps, error and failing line, and a snapshot of the page then. `look` adds the screenshot."""
    snapshot = image = None
    async with connected() as client:
        found = await client.get(monitors.RUN(id=run))
        for evidence in found["evidence"]:
            if evidence["kind"] == "SNAPSHOT":
                snapshot = (await client.download(evidence["url"])).decode()
            elif look:
                kind = evidence["mediaType"].removeprefix("image/")
                image = Image(data=await client.download(evidence["url"]), format=kind)
    lines = found["version"]["script"].split("\n")
    number = found["scriptLine"]
    failing_line = number and "".join(lines[number - 1 : number])
    return result(without(found, "evidence", "version") | {"failingLine": failing_line}, snapshot, image)


async def read_uptime(
    name: str | None = None, since: str = "30d", by: Subject = "monitor", limit: Limit = 50
) -> Result:
    """Uptime from 0 to 1 since a duration ago or a date, worst first. Null means that there were no runs to tell."""
    async with connected() as client:
        rows = await uptime.read_uptime(client, by, name, since)
    rows.sort(key=lambda row: (row.figures["uptime"] is None, row.figures["uptime"]))
    return result({"rows": [row.as_json(by) for row in rows[:limit]], "more": len(rows) > limit})


async def check_monitor(text: str) -> Result:
    """Validates a monitor file's fields, limits and script syntax, without running it."""
    return result(await get(assistant.MONITOR_CHECK(text=text)))


async def propose_monitor(text: str, reason: str, expected_version: int = 0) -> Result:
    """Proposes a whole monitor file, which deploys once a person accepts it. Try it first.

    To change a monitor, keep its name and give the version that you read. Every assertion that you change or remove
    is marked for the reviewer.
    """
    return await proposed(PROPOSE_MONITOR(text=text, reason=reason, version=expected_version))


def _summary(monitor: monitors.MonitorRow) -> dict[str, object]:
    return {
        "name": monitor["name"],
        "path": monitor["path"],
        "version": monitor["version"],
        "owner": monitor["owner"],
        "description": monitor["description"],
        "status": monitor["status"],
        "failingSince": monitor["failingSince"],
        "selector": monitor["selector"],
    }


READING = (read_authoring_guide, list_monitors, read_monitor, list_failures, read_failure, read_uptime, check_monitor)
DRAFTING = (propose_monitor,)
