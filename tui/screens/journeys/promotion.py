"""A journey's monitors with their health, and promoting it to one."""

import asyncio
from collections.abc import Iterator

from textual.content import Content

from wayline.service.client.operations.monitors import MONITORS
from wayline.service.client.operations.replays import JOURNEY_PROMOTE
from wayline.service.client.operations.tui.replays import PROMOTION
from wayline.service.client.service import Data
from wayline.service.core.errors import Refused
from wayline.service.core.traces.effects import Effects
from wayline.tui.actions import action, refusal_of
from wayline.tui.cli.labels import read_labels
from wayline.tui.screens.journeys.tests_actions import ask_for_target
from wayline.tui.screens.journeys.view import JourneysView
from wayline.tui.text import BAD, MUTED, WARN, dotted, duration, heading, line, lines, plain, sign, status, when
from wayline.tui.widgets.dialogs import ask, choose
from wayline.tui.widgets.tabs import tab
from wayline.tui.widgets.working import WorkingDocument

_NONE = "It has no monitor. Once its test is accepted, P promotes it to one."


@tab("journeys", "Monitors", order=30)
class MonitorsTab(WorkingDocument):
    scope, watches = "journeys.monitors", ("monitor.", "runner.")

    def __init__(self) -> None:
        super().__init__()
        self.monitors: list[Data] = []

    async def page(self, journey: Data) -> Content:
        monitors, promotion = await asyncio.gather(
            self.client.all(MONITORS, journeyId=journey["id"]), self.client.get(PROMOTION, id=journey["id"])
        )
        job = promotion["job"]
        if journey is self.current:
            self.monitors, self.job = monitors, job if job and job["status"] in {"PENDING", "RUNNING"} else None
            self.shell.show_keys()
        listed = [it for monitor in monitors for it in _monitor(monitor)]
        return lines([*(listed or [plain(_NONE)]), *(_promotion(job) if job else ())])


def _monitor(monitor: Data) -> Iterator[Content]:
    source, since = monitor["source"], monitor["failingSince"]
    state = status(monitor["status"]) + (f" since {when(since)}" if since else "")
    yield heading(monitor["name"]) + " " + dotted(state, line("! outdated", WARN) if source["outdated"] else None)
    facts = (f"of v{source['journeyVersion']}", f"every {duration(monitor['intervalSeconds'] * 1000)}", monitor["path"])
    yield Content("  ") + dotted(*(line(it, MUTED) for it in facts))
    if source["outdated"]:
        yield plain("  The journey has changed since. Approve it, generate its test, and promote it again.", WARN)
    if not monitor["states"]:
        yield plain(f"  No runner matches {monitor['selector']}.", WARN)
    for it in monitor["states"]:
        strip = Content().join(
            sign(r["result"]) for r in monitor["recentResults"] if r["runnerId"] == it["runner"]["id"]
        )
        ran = (status(it["result"]), when(it["startedAt"]), duration(it["durationMs"])) if it["result"] else ()
        yield Content("  ") + dotted(it["runner"]["name"], *ran or ["no result yet"], strip)
        if it["error"]:
            yield plain(f"    {it['error']}", BAD)


def _promotion(job: Data) -> Iterator[Content]:
    outcome = job["outcome"] or {}
    yield heading("Latest promotion") + " " + line(when(job["createdAt"]), MUTED)
    if cause := job["error"] or outcome.get("cause"):
        yield plain(f"✗ Not promoted: {cause}", BAD)
    elif job["status"] != "SUCCEEDED":
        yield status(job["status"])
    else:
        if not outcome["promoted"]:
            yield plain("A rehearsal, which made no monitor.")
        yield from (plain(f"! {warning}", WARN) for warning in outcome["warnings"])
        yield from (plain(it, MUTED * it.startswith(" ")) for it in Effects.model_validate(outcome).lines())


@action(JourneysView.scope, "P", "Promote the test to a monitor", writes=True, needs="run")
async def promote(journeys: JourneysView) -> None:
    await _promote(journeys, dry_run=False)


@action(
    JourneysView.scope, "", "Rehearse promotion: list what a monitor would type and write", writes=True, needs="run"
)
async def rehearse(journeys: JourneysView) -> None:
    await _promote(journeys, dry_run=True)


@action(MonitorsTab.scope, "o", "Open a monitor", why_not=lambda it: None if it.monitors else "it has no monitor")
async def open_monitor(tab: MonitorsTab) -> None:
    ids = {it["name"]: it["id"] for it in tab.monitors}
    if id := tab.monitors[0]["id"] if len(ids) == 1 else await choose(tab.app, "Which monitor?", ids):
        await tab.shell.open("monitor", id)


async def _promote(journeys: JourneysView, *, dry_run: bool) -> None:
    id = journeys.current["id"]
    if reason := refusal_of(await journeys.client.get(PROMOTION, id=id), "promote"):
        raise Refused(reason)
    if (wishes := {} if dry_run else await _ask_for_wishes(journeys)) is None:
        return
    await journeys.client.mutate(JOURNEY_PROMOTE, id=id, dryRun=dry_run, **wishes)
    await journeys.preview.switch("Monitors")
    journeys.focus_preview()


async def _ask_for_wishes(journeys: JourneysView) -> Data | None:
    if (
        target := await ask_for_target(journeys, "Watch which target? Every run will repeat the test's writes")
    ) is None:
        return None
    if (
        interval := await ask(journeys.app, "How often?", hint="Such as 30s or 1h; nothing for 5m, or as it was")
    ) is None:
        return None
    hint = "Such as zone=eu; nothing for role=synthetic-runner, or as it was"
    if (labels := await ask(journeys.app, "On runners with which labels?", hint=hint)) is None:
        return None
    selector = {"matchLabels": read_labels(labels.replace(",", " ").split(), "a label")} if labels else None
    return {"target": target or None, "interval": interval or None, "selector": selector}
