"""`wayline test --suite`: one execution under the team's own runner, printed and recorded as any other."""

import asyncio
import signal
from collections.abc import Coroutine, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from wayline.service.core.contract.tags import WIP
from wayline.service.core.errors import BadInput
from wayline.service.core.results.model import ExecutionResult, ScenarioResult
from wayline.service.core.suites.case import Case
from wayline.service.core.text import counted
from wayline.tui.cli.execution_report import ExecutionPrinter
from wayline.tui.cli.waiting import waiting
from wayline.tui.printing import progress
from wayline.workers.engine_api.events import Event, HookFinished, ScenarioFinished, ScenarioStarted, StepFinished
from wayline.workers.suites.execute import run_suite
from wayline.workers.suites.suite import Suite
from wayline.workers.testing.local import Batch
from wayline.workers.testing.reporters.record import PassRecord

T = TypeVar("T")


def run_to_the_end(work: Coroutine[object, None, T]) -> T:
    """Runs work that starts a team's runner."""
    stop_on_signals()
    return asyncio.run(work)


def stop_on_signals() -> None:
    """Has a signal to stop cancel the work as Ctrl+C does, which ends a team's runner too."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)


def suite_batches(suite: Suite, paths: Sequence[Path], tags: str) -> list[Batch]:
    """The scenarios to run. A plain Playwright project has none to list."""
    if suite.runner == "playwright":
        return []
    if not (pickles := suite.pickles(paths, tags)):
        where = "".join(
            [f" in {', '.join(map(str, paths))}" if paths else "", f" with the tags {tags}" if tags else ""]
        )
        raise BadInput(f"the suite {suite.name} has no scenario to run{where}")
    return [Batch(pickles, journey=False)]


async def run_and_record(
    suite: Suite, batches: Sequence[Batch], tags: str, printer: ExecutionPrinter, record: PassRecord
) -> ExecutionResult:
    cases = [Case.of(pickle) for batch in batches for pickle in batch.pickles]
    if not cases and suite.runner != "playwright":
        return ExecutionResult()
    # Many a runner is set to leave @wip out, so the wip pass does not show it that tag.
    hidden_tag = WIP if record.name == "wip" else ""
    with waiting(f"Running the suite {suite.name}"):
        execution = await run_suite(suite, cases, tags=tags, hidden_tag=hidden_tag)
    record.runtime = suite.runner if suite.runner != "command" else suite.settings.command[0]
    record.begin([case.source for case in cases if case in execution.by_case])
    for position, scenario in enumerate(execution.result.scenarios):
        for event in _events(position, scenario):
            await printer.hear(event)
            if cases:
                await record.hear(event)
    printer.ended(execution.result, [])
    record.end(execution.result)
    if execution.not_run:
        first = execution.not_run[0].source
        left_out = counted(len(execution.not_run), "scenario")
        progress(f"The runner's own settings left out {left_out}, the first at {first.path}:{first.line}.", "yellow")
    return execution.result


def _events(position: int, scenario: ScenarioResult) -> Iterator[Event]:
    yield ScenarioStarted(position, scenario)
    steps = 0
    for part in scenario.parts:
        yield HookFinished(position, part) if part.is_hook else StepFinished(position, steps, part)
        steps += not part.is_hook
    yield ScenarioFinished(position, scenario)
