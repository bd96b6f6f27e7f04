"""Runs a suite's cases under its own runner, in a copy of the project."""

import asyncio
import os
import textwrap
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from wayline.service.core.errors import BadFiles, BadInput, Broken
from wayline.service.core.reports.fields import CUT_SHORT
from wayline.service.core.results.model import FAULTLESS, ExecutionResult, ScenarioResult, StepError, reported_error
from wayline.service.core.suites.case import Case
from wayline.service.core.suites.results import by_case
from wayline.service.host.report_stream import read_streamed
from wayline.workers.suites.adapters import ADAPTERS
from wayline.workers.suites.adapters.adapter import Request
from wayline.workers.suites.masking import host_secrets, masked_error, masked_scenario, with_masked_titles
from wayline.workers.suites.process import last_lines, run_process
from wayline.workers.suites.programs import find_program, through_cmd
from wayline.workers.suites.project_copy import ProjectCopy
from wayline.workers.suites.suite import Suite


@dataclass(frozen=True, slots=True)
class SuiteExecution:
    result: ExecutionResult
    """The scenarios in the order of their cases, each with one step for each of its case's."""
    by_case: dict[Case, ScenarioResult]
    not_run: list[Case]
    """The cases that the runner did not report, as when its own configuration leaves them out."""
    output: str
    """The runner's last lines."""
    fault: str | None
    """How the runner broke, if it did. The scenarios that it had finished are still there."""

    def unless_broken(self) -> Self:
        if self.fault:
            output = (
                f"; its last lines:\n{textwrap.indent(self.output, '  ')}" if self.output else "; it printed nothing"
            )
            raise Broken(self.fault + output)
        return self


async def run_suite(
    suite: Suite,
    cases: Sequence[Case] | None = None,
    *,
    tags: str = "",
    timeout: float | None = None,
    hidden_tag: str = "",
    traced: bool = False,
) -> SuiteExecution:
    """Runs the cases, or else all scenarios that match `tags`. Raises `Broken` if the runner does not work."""
    if cases is None:
        cases = [] if suite.runner == "playwright" else [Case.of(pickle) for pickle in suite.pickles(tags=tags)]
    if not cases and suite.runner != "playwright":
        raise BadInput(f"the suite {suite.name} has no scenario to run" + (f" with the tags {tags}" if tags else ""))
    async with Bench(suite) as bench:
        execution = await bench.run(
            Request(cases, tags, hidden_tag=hidden_tag, traced=traced), timeout or suite.timeout
        )
    return execution.unless_broken()


class Bench:
    """A copy of the project in which the suite's runner is invoked, one invocation at a time."""

    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._copy = ProjectCopy(suite.root)
        self._adapter = ADAPTERS[suite.runner](suite, self._copy)
        self._log = self._copy.scratch / "output.log"
        self._is_made = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._copy.remove()

    def reported_so_far(self) -> int:
        """About how many scenarios the running invocation has finished."""
        return self._adapter.count_finished()

    async def run(self, request: Request, timeout: float, *, fresh: bool = False) -> SuiteExecution:
        """Invokes the runner once. With `fresh`, the files that earlier invocations left are removed first."""
        if fresh or not self._is_made:
            await asyncio.to_thread(self._copy.restore)
            self._is_made = True
        placed = self._adapter.place(request)
        started = time.monotonic()
        status = await self._invoke(self._adapter.commands(request), started + timeout)
        duration_ms = round((time.monotonic() - started) * 1000)
        reported, unreadable = self._read()
        results, strays = by_case(reported.scenarios, placed)
        secrets = host_secrets()
        results = {case: masked_scenario(scenario, secrets) for case, scenario in results.items()}
        strays = [with_masked_titles(masked_scenario(stray, secrets), secrets) for stray in strays]
        scenarios = [results[case] for case in request.cases if case in results] if request.cases else strays
        errors = [masked_error(error, secrets) for error in reported.outside_errors]
        errors += _stray_errors(strays) if request.cases else ()
        result = reported.model_copy(
            update={"scenarios": scenarios, "outside_errors": errors, "duration_ms": duration_ms}
        )
        cause = f"was ended at its timeout of {timeout:g} s" if status is None else _fault(result, status, unreadable)
        output = last_lines(self._log, secrets.mask).replace(str(self._copy.root), str(self._suite.root))
        not_run = [case for case in request.cases if case not in results]
        return SuiteExecution(result, results, not_run, output, cause and f"the suite {self._suite.name} {cause}")

    async def _invoke(self, commands: list[list[str]], deadline: float) -> int | None:
        adapter = self._adapter
        adapter.report.unlink(missing_ok=True)
        self._log.write_bytes(b"")
        for name, *arguments in commands:
            program = find_program(self._suite, name, adapter.folder, adapter.environment)
            command, variables = through_cmd([program, *arguments])
            timeout = deadline - time.monotonic()
            try:
                status = await run_process(command, adapter.folder, adapter.environment | variables, self._log, timeout)
            except OSError as error:
                raise Broken(f"the suite {self._suite.name} cannot start {program}: {error.strerror}") from None
            if status != 0:
                return status
        return 0

    def _read(self) -> tuple[ExecutionResult, str | None]:
        """What the runner reported, with paths from the copy's root; or nothing, and why."""
        report = self._adapter.report
        if not (report.is_file() and report.stat().st_size):
            return ExecutionResult(), "wrote no report"
        try:
            with report.open("rb") as stream:
                result = read_streamed("its report", stream, self._adapter.read)
        except BadFiles as error:
            return ExecutionResult(), f"wrote a report that cannot be read ({error.problems[0].message})"
        for position, scenario in enumerate(result.scenarios):
            if (file := self._adapter.folder / scenario.path).is_file():
                path = Path(os.path.relpath(file, self._copy.root)).as_posix()
                result.scenarios[position] = scenario.model_copy(update={"path": path})
        return result, None


def _stray_errors(strays: Sequence[ScenarioResult]) -> list[StepError]:
    """Failures in what the runner ran beside the cases, such as a project that signs in first."""
    failed = [stray for stray in strays if stray.status not in FAULTLESS]
    return [reported_error(f"{stray.path}:{stray.line}: {stray.error or stray.status}") for stray in failed]


def _fault(result: ExecutionResult, status: int, unreadable: str | None) -> str | None:
    """How a runner that ended by itself broke, if it did. A failed scenario is no fault of the runner's."""
    ending = f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"
    if unreadable:
        return f"{ending} and {unreadable}"
    if not result.scenarios:
        return f"{ending} and ran no scenario"
    if status < 0 or any(error.message == CUT_SHORT for error in result.outside_errors):
        return f"{ending} before it had finished"
    if all(scenario.status == "skipped" for scenario in result.scenarios):
        return f"{ending} and skipped every scenario"
    if status and result.result == "passed":
        return f"{ending}, though no scenario failed"
    return None
