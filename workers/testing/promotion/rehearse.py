"""Runs a compiled script twice with no reset between, as its monitor will, and says what it does to a target."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from wayline.service.core.errors import Refused
from wayline.service.core.monitors.model import MAX_TIMEOUT_SECONDS
from wayline.service.core.traces.convert import convert
from wayline.service.core.traces.effects import Effects, TypedValue, Write
from wayline.service.core.traces.model import Replay
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import UNNAMED_STEP, run_script
from wayline.workers.browser.session import Session

_WATCH = Path(__file__).with_name("watch.js")
# Tracing is slow, so only the pass without it is held to the monitor's timeout.
_TRACED_SECONDS = 2 * MAX_TIMEOUT_SECONDS
_TYPING = {"fill", "select"}
_READING = {"GET", "HEAD", "OPTIONS"}


@dataclass(frozen=True, slots=True)
class _Note:
    step: str
    call: str
    target: str = ""
    value: str = ""


async def rehearse(
    browser: Browser, site: Site, script: str, timeout: float, say: Callable[[str], Awaitable[None]]
) -> tuple[Effects, int]:
    """What the script does, and how many milliseconds it takes. Raises `Refused` unless both passes succeed."""
    await say("First pass, as a runner would make it.")
    first = (await run_script(browser, site, script, timeout=timeout, evidence="none")).result
    if first.error:
        raise Refused(f"the first pass did not succeed as a monitor, at {first.steps[-1].name}: {first.error.message}")
    await say(f"Passed in {first.duration_ms / 1000:.1f} s. Second pass, with no reset.")
    return await _watched_pass(browser, site, script), first.duration_ms


async def _watched_pass(browser: Browser, site: Site, script: str) -> Effects:
    step = UNNAMED_STEP

    async def begin(name: str) -> None:
        nonlocal step
        if step != UNNAMED_STEP:
            await session.contexts.group(None)
        await session.contexts.group(step := name)

    async with Session(browser, site, evidence=False, trace=True) as session:
        budget = Budget(_TRACED_SECONDS)
        await session.run(_WATCH.read_text("utf-8"), budget)
        if error := (await session.run(script, budget, marks={"step": begin})).error:
            raise Refused(
                f"the second pass failed at {step}: {error.message}. A monitor never resets its target, "
                "so use app.runId for data that must be new, or an After hook to clean up"
            )
        noted = session.contexts.secrets.mask_within((await session.call("__notes", budget=budget)).value)
        await session.contexts.discard()
    notes = [_Note(**note) for note in noted]
    traces = [(trace.context, trace.archive) for trace in session.contexts.traces]
    replay = await asyncio.to_thread(convert, traces)
    typed = [note for note in notes if note.call in _TYPING]
    return Effects(
        typed_values=[TypedValue(step=note.step, field=note.target, value=note.value) for note in typed],
        writes=_writes(replay, [note for note in notes if note.call == "request"], site),
        secrets=sorted({note.value for note in notes if note.call == "secret"}),
    )


def _writes(replay: Replay, requests: list[_Note], site: Site) -> list[Write]:
    """The requests of each step that may change data: those of pages from the trace, and the script's own."""
    writes = []
    for step in replay.steps:
        sent = [(note.value, note.target) for note in requests if note.step == step.title]
        sent += [(request.method, request.url) for action in step.actions for request in action.network]
        if changes := [f"{method} {_place(url, site)}" for method, url in sent if method not in _READING]:
            writes.append(Write(step=step.title, requests=list(dict.fromkeys(changes))))
    return writes


def _place(url: str, site: Site) -> str:
    parts = urlsplit(url)
    return parts.path if parts.netloc in {"", urlsplit(site.start_url).netloc} else parts.netloc + parts.path
