"""A journey's monitors with their health, and promoting it to one."""

import asyncio
from collections.abc import Iterator

from textual.content import Content
from typing_extensions import TypedDict

from wayline.service.client.client import Client
from wayline.service.client.follow import follow_log
from wayline.service.client.operation import members, present
from wayline.service.client.operations.jobs import JobRow
from wayline.service.client.operations.monitors import MONITORS, MonitorRow, RunnerStateRow
from wayline.service.client.operations.replays import JOURNEY_PROMOTE
from wayline.service.client.operations.shipping import SHIPPING
from wayline.service.client.operations.tests import JOURNEY_GENERATE
from wayline.service.client.operations.tui.journeys import JourneyPreviewReply
from wayline.service.client.operations.tui.replays import PROMOTION, PromotionReplyJob
from wayline.service.core.errors import Refused
from wayline.service.core.kinds.events import events_about
from wayline.service.core.traces.effects import Effects
from wayline.tui.actions import action, refusal_of
from wayline.tui.labels import read_labels
from wayline.tui.screens.journeys import in_suite
from wayline.tui.screens.journeys.tests_actions import ask_for_target
from wayline.tui.screens.journeys.view import JOURNEY_TABS, JourneysView
from wayline.tui.text import BAD, MUTED, WARN, dotted, duration, heading, line, lines, plain, sign, status, when
from wayline.tui.widgets.dialogs import ask, choose, confirm
from wayline.tui.widgets.working import WorkingDocument

_NONE = "It has no monitor. Once its test is accepted, P promotes it to one."


class _Outcome(Effects):
    """What the tab reads of a promotion job's outcome."""

    promoted: bool = False
    cause: str | None = None
    warnings: list[str] = []


class _MonitorSettings(TypedDict, total=False):
    target: str | None
    interval: str | None
    selector: object


class MonitorsTab(WorkingDocument[JourneyPreviewReply]):
    scope = "journeys.monitors"
    watches = events_about("monitor", "runner")

    def __init__(self) -> None:
        super().__init__()
        self.monitors: list[MonitorRow] = []

    async def page(self, journey: JourneyPreviewReply) -> Content:
        monitors, promotion = await asyncio.gather(
            self.client.all(MONITORS(journeyId=journey["id"])), self.client.get(PROMOTION(id=journey["id"]))
        )
        job = promotion["job"]
        if journey is self.current:
            self.monitors = monitors
            self.job = job if job and job["status"] in {"PENDING", "RUNNING"} else None
            self.shell.show_keys()
        listed = [text for monitor in monitors for text in _monitor(monitor)]
        return lines([*(listed or [plain(_NONE)]), *(_promotion(job) if job else ())])


JOURNEY_TABS.add("Monitors", MonitorsTab, order=30)


def _monitor(monitor: MonitorRow) -> Iterator[Content]:
    source, since = present(monitor["source"]), monitor["failingSince"]
    state = status(monitor["status"]) + (f" since {when(since)}" if since else "")
    yield heading(monitor["name"]) + " " + dotted(state, line("! outdated", WARN) if source["outdated"] else None)
    facts = (f"of v{source['journeyVersion']}", f"every {duration(monitor['intervalSeconds'] * 1000)}", monitor["path"])
    yield Content("  ") + dotted(*(line(fact, MUTED) for fact in facts))
    if source["outdated"]:
        yield plain(f"  Outdated, as {source['outdatedBecause']}. Ship the approved journey, from the palette.", WARN)
    if not monitor["states"]:
        yield plain(f"  No runner matches {monitor['selector']}.", WARN)
    for on_runner in monitor["states"]:
        yield from _on_runner(monitor, on_runner)


def _on_runner(monitor: MonitorRow, state: RunnerStateRow) -> Iterator[Content]:
    runner = state["runner"]
    strip = Content().join(sign(run["result"]) for run in monitor["recentResults"] if run["runnerId"] == runner["id"])
    latest: list[Content | str] = ["no result yet"]
    if state["result"]:
        latest = [status(state["result"]), when(present(state["startedAt"])), duration(state["durationMs"])]
    yield Content("  ") + dotted(runner["name"], *latest, strip)
    if state["error"]:
        yield plain(f"    {state['error']}", BAD)


def _promotion(job: PromotionReplyJob) -> Iterator[Content]:
    outcome = _Outcome.model_validate(job["outcome"] or {})
    yield heading("Latest promotion") + " " + line(when(job["createdAt"]), MUTED)
    if cause := job["error"] or outcome.cause:
        yield plain(f"✗ Not promoted: {cause}", BAD)
    elif job["status"] != "SUCCEEDED":
        yield status(job["status"])
    else:
        if not outcome.promoted:
            yield plain("A rehearsal, which made no monitor.")
        yield from (plain(f"! {warning}", WARN) for warning in outcome.warnings)
        yield from (plain(text, MUTED if text.startswith(" ") else "") for text in outcome.lines())


@action(JourneysView, "P", "Promote the test to a monitor", writes=True, needs="run")
async def promote(journeys: JourneysView) -> None:
    await _promote(journeys, dry_run=False)


@action(JourneysView, "", "Rehearse promotion: list what a monitor would type and write", writes=True, needs="run")
async def rehearse(journeys: JourneysView) -> None:
    await _promote(journeys, dry_run=True)


@action(JourneysView, "", "Ship: generate the test, and promote it as it last was", writes=True, needs="generate")
async def ship(journeys: JourneysView) -> None:
    client = journeys.client
    journey = journeys.subject
    id, name = journey["id"], journey["name"]
    last = await client.get(SHIPPING(id=id))
    promoted = ", ".join(filter(None, (options["name"] for options in last["promotions"]))) or "a new monitor"
    if not await confirm(journeys.app, f"Generate the test of {name}, and deploy it as {promoted}?"):
        return
    if suite := last["suite"]:
        await in_suite.generate(journeys, journey, suite)
        for options in last["promotions"]:
            await _see_through(client, await in_suite.promote(journeys.shell, journey, suite, options))
    else:
        await journeys.preview.switch("Tests")
        generation = await client.mutate(JOURNEY_GENERATE(id=id, model=last["model"], target=last["testTarget"]))
        await _see_through(client, generation["job"])
        for options in last["promotions"]:
            promotion = await client.mutate(JOURNEY_PROMOTE(id=id, **options))
            await _see_through(client, promotion["job"])
    journeys.shell.say(f"Shipped {name}.")


@action(MonitorsTab, "o", "Open a monitor", why_not=lambda tab: None if tab.monitors else "it has no monitor")
async def open_monitor(tab: MonitorsTab) -> None:
    ids = {monitor["name"]: monitor["id"] for monitor in tab.monitors}
    if id := tab.monitors[0]["id"] if len(ids) == 1 else await choose(tab.app, "Which monitor?", ids):
        await tab.shell.open("monitor", id)


async def _promote(journeys: JourneysView, *, dry_run: bool) -> None:
    id = journeys.subject["id"]
    if suite := in_suite.suite_of_test(journeys.subject):
        await _promote_in_suite(journeys, suite, dry_run=dry_run)
        return
    if reason := refusal_of(await journeys.client.get(PROMOTION(id=id)), "promote"):
        raise Refused(reason)
    settings = _MonitorSettings() if dry_run else await _ask_for_settings(journeys)
    if settings is None:
        return
    await journeys.client.mutate(JOURNEY_PROMOTE(id=id, dryRun=dry_run, **settings))
    await journeys.preview.switch("Monitors")
    journeys.focus_preview()


async def _promote_in_suite(journeys: JourneysView, suite: str, *, dry_run: bool) -> None:
    journey = journeys.subject
    settings = _MonitorSettings() if dry_run else await _ask_for_schedule(journeys)
    if settings is None:
        return
    await journeys.preview.switch("Monitors")
    await in_suite.promote(journeys.shell, journey, suite, {**settings, "dry_run": dry_run})
    journeys.shell.say(f"{'Rehearsed' if dry_run else 'Promoted'} {journey['name']}.")


async def _see_through(client: Client, queued: JobRow | None) -> None:
    """Waits for a job, and raises unless it has done what it was for."""
    job = present(queued)
    async for batch in follow_log(client, job["id"]):
        job = batch["job"]
    cause = job["error"] or members(job["outcome"]).get("cause")
    if cause or job["status"] != "SUCCEEDED":
        raise Refused(f"Not shipped: {cause or 'its job was cancelled'}")


async def _ask_for_settings(journeys: JourneysView) -> _MonitorSettings | None:
    target = await ask_for_target(journeys, "Watch which target? Every run will repeat the test's writes")
    if target is None:
        return None
    schedule = await _ask_for_schedule(journeys)
    return schedule and {**schedule, "target": target or None}


async def _ask_for_schedule(journeys: JourneysView) -> _MonitorSettings | None:
    interval = await ask(journeys.app, "How often?", hint="Such as 30s or 1h; nothing for 5m, or as it was")
    if interval is None:
        return None
    hint = "Such as zone=eu; nothing for role=synthetic-runner, or as it was"
    if (labels := await ask(journeys.app, "On runners with which labels?", hint=hint)) is None:
        return None
    selector = {"matchLabels": read_labels(labels.replace(",", " ").split(), "a label")} if labels else None
    return {"interval": interval or None, "selector": selector}
