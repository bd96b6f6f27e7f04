"""Users and dashboards at work, who note what the service told them."""

import asyncio
import base64
import itertools
import time
from contextlib import aclosing, suppress

from tests.faults.paging import ROUTE, flapping_monitor
from tests.fixtures.monitors import monitor_file
from wayline.service.client.follow import follow_events, follow_log
from wayline.service.client.operations.executions import JOURNEY_RUN
from wayline.service.client.operations.files import PUSH
from wayline.service.client.operations.journeys import JOURNEY_SAVE
from wayline.service.core.errors import Broken

PAUSE = 0.4
KEEP_EVERYTHING = "[monitors]\nfailedRunsKept = 10000\npassedRunsKept = 10000\n[retention]\nexecutionsKept = 10000\n"
FEATURE = "Feature: Gate\nScenario: Pass\nWhen I pass the gate\nAnd I reload the page"
PASS = """app.navigate("/gate?%s&" + app.runId);
let sign;
while ((sign = app.text("h1", { timeout: 50000 })) === "shut") { app.wait(200); app.reload(); }
app.assert(sign === "open", "the session has expired");"""


class Gate:
    """A page that keeps scripts busy in their browsers, so that a fault can strike in the middle of their work."""

    def __init__(self):
        self._held = {}
        self._refused = set()
        self._expired = set()
        self.turned_away = set()

    def __call__(self, visit):
        who, _, run_id = visit.path.partition("?")[2].partition("&")
        if run_id in self._expired:
            self.turned_away.add(run_id)
            return "<h1>expired</h1>"
        waiting = self._held.get(who)
        if waiting is not None:
            if run_id in self._refused:  # One that has passed comes once more, and does not wait.
                waiting[visit.headers["host"]] = run_id
            self._refused.add(run_id)
        return f"<h1>{'open' if waiting is None else 'shut'}</h1>"

    def shut(self, who):
        """Gives the sites where it holds a script, as they become more."""
        return self._held.setdefault(who, {})

    def holds(self, who):
        return who in self._held

    def open(self):
        self._held.clear()
        self._refused.clear()

    def expire(self):
        """Opens for new scripts, and fails those that it holds. Gives their run ids."""
        run_ids = {run_id for waiting in self._held.values() for run_id in waiting.values()}
        self._expired |= run_ids
        self.open()
        return run_ids


def project_files(sites, runners):
    """Each site is a target. A runner has a monitor that passes, one that fails with evidence, and one that flaps."""
    targets = "".join(f'[targets.t{number}]\nbaseUrl = "{site.url}"\n' for number, site in enumerate(sites))
    files = {
        "wayline.toml": f"{KEEP_EVERYTHING}{targets}{ROUTE}",
        "gate.feature": FEATURE,
        "user-journey-tests/step_definitions/gate.js": f'When("I pass the gate", () => {{ {PASS % "jobs"} }});',
    }
    for runner in runners:
        selector = f'{{ matchLabels = {{ name = "{runner}" }} }}'
        spec = {"url": sites[0].url, "interval": "5s", "timeout": "60s", "selector": selector}
        files |= monitor_file(f"passing-{runner}", PASS % runner, **spec)
        files |= monitor_file(f"failing-{runner}", 'app.assert(false, "as planned");', **spec)
        files |= flapping_monitor(runner, sites[0])
    return files


class Load:
    """What gets no answer is not repeated, and counts for nothing."""

    def __init__(self, scenario_id, journey_id):
        self._scenario_id, self._journey_id = scenario_id, journey_id
        self._numbers = itertools.count()
        self.ending = False
        self.acknowledged = set()
        self.last_write = 0.0
        self.events = {}
        self.logs = {}

    async def write(self, service):
        while not self.ending:
            name, began = f"n{next(self._numbers)}", time.monotonic()
            with suppress(Broken):
                content = {"name": name, "persona": "Member", "steps": [{"scenarioId": self._scenario_id}]}
                saved = await service.mutate(JOURNEY_SAVE, input=content)
                self.acknowledged.add(("journey", saved["journey"]["id"]))
                text = base64.b64encode(f"Feature: {name}\nScenario: {name}\nWhen I wait".encode()).decode()
                await service.mutate(PUSH, changes=[{"path": f"{name}.feature", "content": text}])
                self.acknowledged.add(("file", f"{name}.feature"))
                self.last_write = began
            await asyncio.sleep(PAUSE)

    async def run_journeys(self, service, target, is_wanted):
        """One at a time, following its log. The next begins once `is_wanted` says so."""
        while not self.ending:
            if not is_wanted():
                await asyncio.sleep(0.05)
                continue
            with suppress(Broken):
                job_id = (await service.mutate(JOURNEY_RUN, id=self._journey_id, target=target))["job"]["id"]
                self.acknowledged.add(("job", job_id))
                heard = self.logs[job_id] = []
                async with aclosing(follow_log(service, job_id)) as batches:
                    async for batch in batches:
                        heard += [(line["number"], line["text"]) for line in batch["lines"]]
            await asyncio.sleep(PAUSE)

    async def subscribe(self, service, name):
        heard = self.events[name] = []
        async with aclosing(follow_events(service, "0")) as batches:
            async for batch in batches:
                heard += [(int(event["cursor"]), event["kind"]) for event in batch["events"]]
