"""One pass of a compiled script under a watcher, which notes what each step types and writes."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from wayline.service.core.monitors.model import MAX_TIMEOUT_SECONDS
from wayline.service.core.results.model import StepError
from wayline.service.core.traces.effects import Effects, TypedValue, Write
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import UNNAMED_STEP
from wayline.workers.browser.session import Session
from wayline.workers.engine_api.conduct import Conduct, Sabotage
from wayline.workers.testing.promotion.compile import Compiled
from wayline.workers.testing.watching.watcher import StepWatcher, new_run_id

_WATCH = Path(__file__).with_name("watch.js")
# Watching takes time, so only the pass without it is held to the monitor's timeout.
_WATCHED_SECONDS = 2 * MAX_TIMEOUT_SECONDS


@dataclass(frozen=True, slots=True)
class WatchedPass:
    error: StepError | None
    last_step: str
    conducts: list[Conduct]
    effects: Effects


@dataclass(frozen=True, slots=True)
class _Note:
    step: str
    call: str
    target: str = ""
    value: str = ""


class _Steps:
    """Tells the watcher of each step that the script begins, and gathers the steps' writes."""

    def __init__(self, watcher: StepWatcher, compiled: Compiled, site: Site) -> None:
        self.current = UNNAMED_STEP
        self.writes: dict[str, list[str]] = defaultdict(list)
        self._watcher = watcher
        self._places = compiled.places
        self._host = urlsplit(site.start_url).netloc
        self._counted = 0

    async def begin(self, name: str) -> None:
        ended, begun = self._places.get(self.current), self._places.get(name)
        if ended and not (begun and begun[0] == ended[0]):
            await self._watcher.end_scenario()
        sent = [write for conduct in self._watcher.conducts.values() for write in conduct.writes]
        for write in sent[self._counted :]:
            address = urlsplit(write.url)
            self.writes[self.current].append(f"{write.method} {address.netloc.removeprefix(self._host)}{address.path}")
        self._counted = len(sent)
        self.current = name
        if begun:
            self._watcher.begin_step(*begun)


async def watched_pass(
    browser: Browser, site: Site, compiled: Compiled, sabotage: Sabotage | None = None, run_id: str | None = None
) -> WatchedPass:
    run_id = run_id or new_run_id()
    watcher = StepWatcher(run_id, sabotage)
    steps = _Steps(watcher, compiled, site)
    async with Session(browser, site, run_id=run_id, evidence=False, watcher=watcher) as session:
        secrets = session.contexts.secrets
        watcher.mask = secrets.mask
        budget = Budget(_WATCHED_SECONDS)
        await session.run(_WATCH.read_text("utf-8"), budget)
        error = (await session.run(compiled.script, budget, marks={"step": steps.begin})).error
        last_step = steps.current
        await steps.begin(UNNAMED_STEP)
        noted = [] if error else secrets.mask_within((await session.call("__notes", budget=budget)).value)
    notes = [_Note(**note) for note in noted]
    typed = [note for note in notes if note.call != "secret"]
    effects = Effects(
        typed_values=[TypedValue(step=note.step, field=note.target, value=note.value) for note in typed],
        writes=[Write(step=step, requests=list(dict.fromkeys(sent))) for step, sent in steps.writes.items()],
        secrets=sorted({note.value for note in notes if note.call == "secret"}),
    )
    conducts = [watcher.conducts[position] for position in range(len(compiled.scenarios))]
    return WatchedPass(error, last_step, conducts, effects)
