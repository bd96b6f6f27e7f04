"""How the commands show monitors and their runs."""

from collections.abc import Sequence
from typing import Any

from wayline.tui.cli.remote import Data
from wayline.tui.notation import span as span  # TEMPORARY
from wayline.tui.printing import progress, say

COLOURS = {"passed": "green", "failed": "red", "error": "magenta"}
_SIGNS = {"passed": ".", "failed": "F", "error": "E"}
_LINES_AROUND = 2


def plain(value: Any, key: str = "") -> Any:
    """For `--json`: results and statuses in lower case, as in a result file."""
    match value:
        case dict() if key != "labels":
            return {name: plain(item, name) for name, item in value.items()}
        case list():
            return [plain(item) for item in value]
        case str() if key in {"result", "status"}:
            return value.lower()
    return value


def plain_run(run: Data) -> Data:
    """With its monitor and runner by name."""
    return dict(plain(run), monitor=run["monitor"]["name"], runner=run["runner"]["name"])


def strip(results: Sequence[Data]) -> str:
    return "".join(_SIGNS[it["result"]] for it in results)


def show_step(status: str, duration_ms: int, name: str, prefix: str = "") -> None:
    if status in COLOURS:
        progress(f"  {prefix}{status:<6} {duration_ms:>6,} ms  {name}", COLOURS[status])


def show_origin(gherkin_step: str, scenario_name: str, promise_ids: Sequence[str]) -> None:
    promises = f" (promises: {', '.join(promise_ids)})" if promise_ids else ""
    say(f'  at "{gherkin_step}" in the scenario "{scenario_name}"{promises}')


def show_outcome(run: Data) -> None:
    """Of a `plain_run`: its output, what went wrong and where, and its verdict."""
    if run["output"]:
        say(run["output"].rstrip("\n"))
    if run["error"]:
        place = ":".join(map(str, filter(None, [run["version"]["path"], run["fileLine"]])))
        say(f"{place}: {run['error']}", COLOURS[run["result"]])
    if origin := run["origin"]:
        show_origin(origin["gherkinStep"], origin["scenarioName"], origin["promiseIds"])
    if failing := run["scriptLine"]:
        for number, line in enumerate(run["version"]["script"].rstrip().split("\n"), 1):
            if abs(number - failing) <= _LINES_AROUND:
                say(f"  {'>' if number == failing else ' '} {line[:200]}")
    if run["evidenceError"]:
        say(f"No evidence was kept: {run['evidenceError']}", "yellow")
    verdict = f"{run['result']} in {run['durationMs']:,} ms"
    say(f"{run['monitor']} on {run['runner']}: {verdict}", COLOURS[run["result"]])
