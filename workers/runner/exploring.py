"""Sessions and trials on a runner. This module loads Playwright, so it is imported with the first request for one."""

import asyncio

from wayline.service.core.exploration.protocol import Page, StepPage, Trial
from wayline.service.core.kinds.requests import OpenSessionArguments, RunFragmentArguments, TryMonitorArguments
from wayline.service.core.monitors.protocol import MAX_EVIDENCE_BYTES
from wayline.workers.browser.session import Session
from wayline.workers.browser.sites import site_at
from wayline.workers.engine_api.monitors import MonitorRun, RunOptions, StepEvidence
from wayline.workers.runner.evidence import fitted, for_a_look
from wayline.workers.runner.exploration_slots import outcome_of
from wayline.workers.runner.open_page import OpenPage
from wayline.workers.runner.runner import Runner


async def open_session(runner: Runner, arguments: OpenSessionArguments) -> Page:
    """Opens an exploration session, and gives its start page."""
    id = str(arguments.exploration_id)
    site = site_at(arguments.browser)
    ready = asyncio.Event()

    async def hold() -> None:
        async with runner.engine.browser() as browser, Session(browser, site, evidence=False) as session:
            ready.set()
            await runner.explorations.hold(id, OpenPage(session))

    runner.explorations.take(id, hold).add_done_callback(lambda _: ready.set())
    await ready.wait()
    return await runner.explorations.within(id, lambda page: page.run("", look=arguments.look))


async def run_fragment(runner: Runner, arguments: RunFragmentArguments) -> Page:
    """Runs a fragment on the page of an exploration session."""
    id = str(arguments.exploration_id)
    return await runner.explorations.within(id, lambda page: page.run(arguments.fragment, look=arguments.look))


async def try_monitor(runner: Runner, arguments: TryMonitorArguments) -> Trial:
    """Runs a monitor that is not deployed, and gives the page after each step."""
    spec = arguments.spec

    async def run() -> MonitorRun:
        return await runner.engine.engines.run(spec, RunOptions(evidence="steps"))

    done = await outcome_of(runner.explorations.take(str(arguments.exploration_id), run))
    return await asyncio.to_thread(_trial, done, arguments.look)


def _trial(run: MonitorRun, look: bool) -> Trial:
    trial = Trial(result=run.result, pages=_pages(run.evidence))
    last = run.evidence[-1].evidence if run.evidence else None
    if last and last.screenshot and look:
        trial.screenshot = for_a_look(last.screenshot)
        trial.screenshot_type = "image/jpeg"
    elif last:
        kept = fitted(last)
        trial.screenshot = kept.screenshot
        trial.screenshot_type = kept.screenshot_type
    return trial


def _pages(steps: list[StepEvidence]) -> list[StepPage]:
    """The page after each step. Where the snapshots do not all fit, the later ones are kept."""
    pages = []
    room = MAX_EVIDENCE_BYTES
    for step in reversed(steps):
        seen = step.evidence
        page = StepPage(number=step.number, name=step.name, label=step.label, url=seen.url[:2000])
        room -= len(seen.snapshot or "")
        if room >= 0:
            page.snapshot = seen.snapshot
            page.tree = seen.tree if len(repr(seen.tree)) <= room else None
        pages.append(page)
    return pages[::-1]
