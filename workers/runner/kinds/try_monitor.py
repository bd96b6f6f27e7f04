"""Runs a monitor that is not deployed, and answers with the page after each step."""

import asyncio

from wayline.service.client.service import Data
from wayline.service.core.exploration.protocol import StepPage, Trial
from wayline.service.core.monitors.model import Spec
from wayline.service.core.monitors.protocol import MAX_EVIDENCE_BYTES, read_message
from wayline.workers.engine_api.monitors import MonitorRun, RunOptions, StepEvidence
from wayline.workers.runner.evidence import fitted, for_a_look
from wayline.workers.runner.places import outcome_of
from wayline.workers.runner.requests import Request
from wayline.workers.runner.runner import Runner


async def answer(request: Request, runner: Runner) -> Data:
    spec = read_message(Spec, request.arguments["spec"], "spec")

    async def run() -> MonitorRun:
        return await runner.engine.engines.run(spec, RunOptions(evidence="steps"))

    done = await outcome_of(runner.places.take(request.arguments["explorationId"], run))
    return (await asyncio.to_thread(_trial, done, request.arguments["look"])).model_dump(mode="json")


def _trial(run: MonitorRun, look: bool) -> Trial:
    trial = Trial(result=run.result, pages=_pages(run.evidence))
    last = run.evidence[-1].evidence if run.evidence else None
    if last and last.screenshot and look:
        trial.screenshot, trial.screenshot_type = for_a_look(last.screenshot), "image/jpeg"
    elif last:
        kept = fitted(last)
        trial.screenshot, trial.screenshot_type = kept.screenshot, kept.screenshot_type
    return trial


def _pages(steps: list[StepEvidence]) -> list[StepPage]:
    """Where the snapshots do not all fit, the later ones matter more."""
    pages, room = [], MAX_EVIDENCE_BYTES
    for step in reversed(steps):
        seen = step.evidence
        page = StepPage(number=step.number, name=step.name, label=step.label, url=seen.url[:2000])
        if (room := room - len(seen.snapshot or "")) >= 0:
            page.snapshot = seen.snapshot
            page.tree = seen.tree if len(repr(seen.tree)) <= room else None
        pages.append(page)
    return pages[::-1]
