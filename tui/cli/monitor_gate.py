"""The runs of one `wayline monitor test`, and their reports."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wayline.service.core.errors import BadFiles
from wayline.service.core.monitors.aiming import aimed_at
from wayline.service.core.monitors.read import MonitorFile, read_monitor
from wayline.service.core.project.project_file import ProjectFile, Target
from wayline.service.core.project.working_copy import MONITORS, FileKind
from wayline.service.core.results.runs import RunResult
from wayline.service.core.text import counted
from wayline.service.host import disk
from wayline.tui.cli.monitors import COLOURS
from wayline.tui.cli.run_folder import save_local_run
from wayline.tui.printing import progress, say
from wayline.workers.browser.barred import barring, share_endpoint
from wayline.workers.engine_api.monitors import MonitorRun, RunOptions
from wayline.workers.engines.choice import Engines
from wayline.workers.engines.retries import run_with_retries
from wayline.workers.testing.reporters import html, junit


@dataclass(frozen=True)
class AimedRun:
    file: MonitorFile
    url: str
    run: MonitorRun

    @property
    def result(self) -> RunResult:
        return self.run.result

    @property
    def problem(self) -> str | None:
        """What went wrong, with its place in the monitor's file."""
        error = self.result.error
        return str(self.file.problem(error.message, error.line)) if error else None

    def as_json(self) -> dict[str, object]:
        return {"monitor": self.file.monitor.name, "path": self.file.path, "url": self.url} | self.result.model_dump()


@dataclass
class MonitorGate:
    target: Target
    settings: ProjectFile
    jobs: int
    keeps_evidence: bool
    to_stderr: bool

    async def run(self, files: Sequence[MonitorFile], others: Sequence[MonitorFile]) -> list[AimedRun]:
        """Runs the monitors, each with its own retries, while no address of theirs or the others' can be reached."""
        base_url = self.target.base_url
        if sharing := [file for file in files if share_endpoint(file.monitor.spec.start_url, base_url)]:
            whose = counted(len(sharing), "monitor")
            progress(f"{base_url} is on the own host and port of {whose}, so those are not blocked.", "yellow")
        slots = asyncio.Semaphore(self.jobs)
        with barring([file.monitor.spec.start_url for file in [*files, *others]], but_not=base_url):
            async with Engines() as engines:
                return await asyncio.gather(*(self._run(engines, slots, file) for file in files))

    async def _run(self, engines: Engines, slots: asyncio.Semaphore, file: MonitorFile) -> AimedRun:
        targets = filter(None, [self.settings.target, *self.settings.targets.values()])
        spec = aimed_at(file.monitor.spec, self.target, [target.base_url for target in targets])
        options = RunOptions(evidence="failure" if self.keeps_evidence else "none")
        async with slots:
            done = AimedRun(file, spec.start_url, await run_with_retries(engines, spec, options))
        result = done.result
        flaky = ", on a retry" if result.flaky else ""
        line = f"{file.monitor.name}: {result.result} in {result.duration_ms:,} ms{flaky}"
        say(line + (f"\n  {done.problem}" if done.problem else ""), COLOURS[result.result], err=self.to_stderr)
        return done


def monitors_in(root: Path) -> list[MonitorFile]:
    """The working copy's monitors that have an address. A broken file that was not asked for stops no test."""
    files = []
    for path, kind in disk.list_files(root).items() if (root / MONITORS).is_dir() else ():
        if kind == FileKind.MONITOR:
            with suppress(BadFiles):
                files.append(read_monitor(path, disk.read_file(root / path)))
    return [file for file in files if not file.monitor.spec.suite]


def sum_up(runs: Sequence[AimedRun], left_out: Sequence[MonitorFile], *, to_stderr: bool) -> None:
    counts = Counter[str](run.result.result for run in runs) + Counter(skipped=len(left_out))
    tally = ", ".join(f"{count} {result}" for result, count in counts.items())
    colour = "red" if counts["failed"] or counts["error"] else "yellow" if left_out else "green"
    say(f"{counted(counts.total(), 'monitor')}: {tally}", colour, err=to_stderr)


def write_reports(
    runs: Sequence[AimedRun], left_out: Sequence[MonitorFile], junit_file: Path | None, out: Path | None
) -> None:
    if junit_file:
        junit.write_runs([(run.file, run.result) for run in runs], junit_file, left_out)
    if out:
        for run in runs:
            save_local_run(out / run.file.monitor.name, run.run)
        skipped = [html.Section(file.monitor.name, file.path, "skipped", 1, []) for file in left_out]
        html.write_sections([*map(_section, runs), *skipped], [], out / html.FILE_NAME)


def _section(run: AimedRun) -> html.Section:
    result = run.result
    steps = [html.ShownStep(step.name, "passed", step.duration_ms) for step in result.steps]
    if result.result != "passed":
        last = steps.pop() if steps else html.ShownStep("Before the first step", result.result, 0)
        screenshot = run.run.evidence[-1].evidence.screenshot if run.run.evidence else None
        steps.append(
            html.ShownStep(last.title, result.result, last.duration_ms, run.problem, result.output, screenshot)
        )
    return html.Section(run.file.monitor.name, run.url, result.result, len(result.earlier_attempts) + 1, steps)
