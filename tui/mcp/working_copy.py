"""Tools that work on the files where the agent started Wayline, with no service. A docstring is what it reads."""

import asyncio
import json
import sys
import tempfile
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NotRequired, TypedDict, cast

from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError

from wayline.service.core.errors import WaylineError
from wayline.service.core.journeys.proof import ProofVerdict
from wayline.service.core.recordings.convert import convert_recording
from wayline.service.core.results.json_forms import ExecutionJson, ScenarioJson
from wayline.service.core.results.model import FAULTLESS
from wayline.service.host.disk import read_file
from wayline.service.host.secret_values import hosts_by_secret
from wayline.tui.mcp.calls import Result, refusal, result


class _PrintedVerdict(TypedDict):
    verdict: ProofVerdict
    gaps: NotRequired[list[object]]


class _PrintedProof(TypedDict):
    """The keys of `wayline prove --json` that are read here. The others are passed on."""

    weakDefinitions: list[object]
    scenarios: list[_PrintedVerdict]


async def check_features(paths: list[str] | None = None) -> Result:
    """Checks feature files against the scenario contract and their step definitions, without running them."""
    _, report = await _wayline("check", paths)
    return result(report)


async def prove_features(paths: list[str] | None = None, suite: str | None = None) -> Result:
    """Shows whether passing tests can fail, and lists each scenario's `gaps` with what to check instead.

    A team's own Cucumber suite is proven under its runner; `suite` picks one of several. Its `weakDefinitions` come
    first, since one explains many scenarios, and then the scenarios that are not proven.
    """
    status, printed = await _wayline("prove", paths, suite=suite)
    proof = cast(_PrintedProof, printed)
    scenarios = sorted(proof["scenarios"], key=lambda found: found["verdict"] == "proven" and not found.get("gaps"))
    # What needs work is on the first page of a long result.
    ordered = {"weakDefinitions": proof["weakDefinitions"], **proof, "scenarios": scenarios}
    return result({"holds": status == 0, "proof": ordered})


async def import_recording(path: str, name: str) -> Result:
    """Turns a JSON export of Chrome's Recorder into the text of a monitor file. It writes nothing."""
    try:
        imported = convert_recording(name, read_file(Path(path)), path)
    except WaylineError as error:
        raise refusal(error) from None
    return result({"warnings": imported.warnings, "typedValues": imported.typed_values}, imported.text)


async def list_secrets() -> Result:
    """The names that `app.secret` takes when features run here. explore_start gives those of its runner."""
    return result({"names": list(hosts_by_secret())})


@dataclass(frozen=True)
class _Failure:
    scenario: ScenarioJson
    snapshot: str | None
    screenshot: bytes | None


class LocalRuns:
    """Runs features, and keeps what the latest run's failures showed."""

    def __init__(self) -> None:
        self._failures: dict[int, _Failure] = {}

    async def run_features(
        self,
        paths: list[str] | None = None,
        tags: str | None = None,
        target: str | None = None,
        suite: str | None = None,
    ) -> Result:
        """Runs features in a browser here, or under the team's `suite`. read_scenario_failure explains one."""
        with tempfile.TemporaryDirectory(prefix="wayline-") as out:
            _, printed = await _wayline("test", paths, tags=tags, target=target, suite=suite, out=out)
            run = cast(ExecutionJson, printed)
            numbered = dict(enumerate(run["scenarios"], 1))
            failed = {number: scenario for number, scenario in numbered.items() if scenario["status"] not in FAULTLESS}
            self._failures = {number: _failure(Path(out), number, scenario) for number, scenario in failed.items()}
        rows = [_row(number, scenario) for number, scenario in failed.items()]
        return result({"result": run["result"], "scenarios": len(numbered), "error": run["error"], "failures": rows})

    async def read_scenario_failure(self, number: int, look: bool = False) -> Result:
        """A failure of the latest run_features: its steps, and the page then. `look` adds the screenshot."""
        if not (failure := self._failures.get(number)):
            raise ToolError(f"the latest run_features has no failure {number}; it has {list(self._failures)}")
        image = Image(data=failure.screenshot, format="png") if look and failure.screenshot else None
        return result(failure.scenario, failure.snapshot, image)


def _row(number: int, scenario: ScenarioJson) -> dict[str, object]:
    place = {"path": scenario["path"], "line": scenario["line"]}
    return {"number": number, "name": scenario["name"], **place, "status": scenario["status"]}


def _failure(out: Path, number: int, scenario: ScenarioJson) -> _Failure:
    snapshot = max(out.glob(f"{number:02}-*.snapshot.txt"), default=None)
    screenshot = max(out.glob(f"{number:02}-*.png"), default=None)
    return _Failure(
        scenario, snapshot.read_text("utf-8") if snapshot else None, screenshot.read_bytes() if screenshot else None
    )


async def _wayline(command: str, paths: list[str] | None, **options: str | None) -> tuple[int, object]:
    """A command's exit status and JSON. It has a process of its own, since this one's output is the protocol."""
    given = [f"--{name}={value}" for name, value in options.items() if value is not None]
    arguments = ["-P", "-m", "wayline.tui", command, "--json", *given, "--", *(paths or [])]
    child = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdin=DEVNULL, stdout=PIPE, stderr=PIPE)
    try:
        printed, complained = await child.communicate()
    finally:
        with suppress(ProcessLookupError):
            child.terminate()
    with suppress(ValueError):
        said: object = json.loads(printed)
        if not (isinstance(said, dict) and list(said) == ["errors"]):
            return child.returncode or 0, said
    raise refusal(WaylineError((complained or printed).decode(errors="replace")[-4000:]))


READING = (check_features, import_recording, list_secrets)
