"""How the commands show monitors and their runs."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.client import Client
    from wayline.service.client.operations.monitors import MonitorRow, RunDetail, RunRow
    from wayline.service.client.operations.tui.executions import EvidenceLink
    from wayline.service.core.results.page_log import PageLog
    from wayline.service.core.results.runs import Vitals

COLOURS = {"passed": "green", "failed": "red", "error": "magenta"}
_SIGNS = {"passed": ".", "failed": "F", "error": "E"}
_LINES_AROUND = 2


def plain(reply: Mapping[str, object]) -> dict[str, object]:
    """A reply for `--json`, with results and statuses in lower case, as in a result file."""
    return {key: _plain_value(key, value) for key, value in reply.items()}


def _plain_value(key: str, value: object) -> object:
    match value:
        case dict() if key != "labels":
            return plain(value)
        case list():
            return [_plain_value("", item) for item in value]
        case str() if key in {"result", "status"}:
            return value.lower()
    return value


def plain_run(run: "RunRow") -> dict[str, object]:
    """A run for `--json`, with its monitor and its runner by name."""
    return plain(run) | {"monitor": run["monitor"]["name"], "runner": run["runner"]["name"]}


def strip(monitor: "MonitorRow") -> str:
    """A sign for each of the monitor's recent results."""
    return "".join(
        "~" if recent["flaky"] or recent["degraded"] else _SIGNS[recent["result"].lower()]
        for recent in monitor["recentResults"]
    )


def verdict(result: str, *, flaky: bool, degraded: bool) -> str:
    """A run's result with its marks, such as `passed (flaky)`."""
    marks = [mark for mark, is_set in (("flaky", flaky), ("degraded", degraded)) if is_set]
    return f"{result.lower()} ({', '.join(marks)})" if marks else result.lower()


def show_attempt(number: int, result: str, error: str | None) -> None:
    say(f"Attempt {number} {'failed' if result.lower() == 'failed' else 'ended in an error'}: {error}", "yellow")


async def save_evidence(client: "Client", pieces: Sequence["EvidenceLink"], folder: Path) -> dict[str, Path]:
    """Saves evidence, and gives each piece's file by the piece's id."""
    saved = {}
    for piece in pieces:
        folder.mkdir(parents=True, exist_ok=True)
        file = folder / Path(piece["name"]).name
        file.write_bytes(await client.download(piece["url"]))
        saved[piece["id"]] = file
    return saved


def show_step(status: str, duration_ms: int, name: str, prefix: str = "") -> None:
    if status in COLOURS:
        progress(f"  {prefix}{status:<6} {duration_ms:>6,} ms  {name}", COLOURS[status])


def show_page_facts(steps: Iterable[tuple[str, "Vitals"]], log: "PageLog | None") -> None:
    """Prints the steps' Web Vitals, and what the page had met if the run failed."""
    for name, vitals in steps:
        if vitals.summary:
            progress(f"  {name}: {vitals.summary}")
    for line in log.lines() if log else ():
        say(line)


def show_origin(gherkin_step: str, scenario_name: str, promise_ids: Sequence[str]) -> None:
    promises = f" (promises: {', '.join(promise_ids)})" if promise_ids else ""
    say(f'  at "{gherkin_step}" in the scenario "{scenario_name}"{promises}')


def show_outcome(run: "RunDetail") -> None:
    """Prints a run's output, what went wrong and where, and its verdict."""
    from wayline.service.core.results.page_log import PageLog
    from wayline.service.core.results.runs import Vitals

    result = run["result"].lower()
    vitals = [(step["name"], Vitals.model_validate(step)) for step in run["steps"]]
    show_page_facts(vitals, PageLog.model_validate(run["page"]) if run["page"] else None)
    for number, attempt in enumerate(run["attempts"][:-1], 1):
        show_attempt(number, attempt["result"], attempt["error"])
    if run["output"]:
        say(run["output"].rstrip("\n"))
    if run["error"]:
        place = ":".join(str(part) for part in (run["version"]["path"], run["fileLine"]) if part)
        say(f"{place}: {run['error']}", COLOURS[result])
    if origin := run["origin"]:
        show_origin(origin["gherkinStep"], origin["scenarioName"], origin["promiseIds"])
    if failing := run["scriptLine"]:
        for number, line in enumerate(run["version"]["script"].rstrip().split("\n"), 1):
            if abs(number - failing) <= _LINES_AROUND:
                say(f"  {'>' if number == failing else ' '} {line[:200]}")
    if run["evidenceError"]:
        say(f"No evidence was kept: {run['evidenceError']}", "yellow")
    if run["degradedReason"]:
        say(f"Degraded: {run['degradedReason']}", "yellow")
    ending = verdict(result, flaky=run["flaky"], degraded=run["degraded"])
    say(f"{run['monitor']['name']} on {run['runner']['name']}: {ending} in {run['durationMs']:,} ms", COLOURS[result])
