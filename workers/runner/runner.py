"""One runner in one project. It only ever connects outward, and monitoring never waits for the service."""

import asyncio
import logging
import platform
import uuid
from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from wayline.service.client.client import Client
from wayline.service.client.follow import follow
from wayline.service.client.operations.runners import CHECK_IN, CONFIGURATION, WORK
from wayline.service.core.errors import BadInput, Broken, Refused
from wayline.service.core.monitors.abilities import own_abilities
from wayline.service.core.monitors.protocol import (
    CHECK_IN_SECONDS,
    CheckIn,
    Configuration,
    RunReport,
    clock_problem,
    read_message,
)
from wayline.service.core.monitors.schedule import worst_case_load
from wayline.service.core.text import counted, printable
from wayline.service.host.secret_values import hosts_by_secret
from wayline.workers.runner import folder as files
from wayline.workers.runner.answers import answer
from wayline.workers.runner.calls import RETRY_SECONDS, in_time
from wayline.workers.runner.delivery import Deliveries
from wayline.workers.runner.engine import Engine
from wayline.workers.runner.enrolment import Enrolment
from wayline.workers.runner.exploration_slots import ExplorationSlots
from wayline.workers.runner.requests import Request, serve
from wayline.workers.runner.scheduler import Scheduler
from wayline.workers.runner.spool import Spool
from wayline.workers.runner.status import Process, Status

_STATUS_PAUSE = 0.25
_STATUS_PAUSE_PER_MONITOR = 0.0025
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Offer:
    """What a runner tells the service that it is."""

    labels: dict[str, str]
    explore: bool = False
    explore_sessions: int = 2


class Runner:
    def __init__(
        self, client: Client, enrolment: Enrolment, folder: files.Folder, engine: Engine, offer: Offer
    ) -> None:
        earlier = folder.read(files.STATUS, Status)
        if earlier and earlier.process != Process.own() and earlier.process.alive:
            raise Refused(f"the runner {enrolment.name} is running here already, as process {earlier.process.pid}")
        self.engine = engine
        self.offer = offer
        self.tasks = asyncio.TaskGroup()
        self.explorations = ExplorationSlots(offer.explore_sessions if offer.explore else 0)
        self._instance = uuid.uuid4().hex
        self._enrolled = asyncio.Event()
        self._check_in_due = asyncio.Event()
        self._changed = asyncio.Event()
        last_runs = {monitor.name: monitor.last_run for monitor in earlier.monitors} if earlier else {}
        self.scheduler = Scheduler(
            enrolment.name, engine, self.tasks.create_task, self.keep, self._changed.set, last_runs
        )
        self._client = client
        self._enrolment = enrolment
        self._folder = folder
        self._spool = Spool(folder)
        self._deliveries = Deliveries(client, self._spool, folder, self._instance)
        self._checked_in_at = earlier.checked_in_at if earlier else None
        self._link_problem: str | None = None
        self._reported: list[str] = []
        self._serving: set[str] = set()
        self._pulling = asyncio.Lock()

    async def run(self, on_ready: Callable[[], None]) -> None:
        """Runs until cancelled, or until the service refuses the token. It is ready once it has tried to check in."""
        async with aclosing(self.explorations), self.tasks:
            if configuration := self._folder.read(files.CONFIGURATION, Configuration):
                self.scheduler.apply(configuration)
            self._write_status()
            self.tasks.create_task(self._keep_status())
            self.tasks.create_task(self._keep_checking_in(on_ready))
            await self._enrolled.wait()
            self.tasks.create_task(self._deliveries.send_results(self._changed.set))
            self.tasks.create_task(self._deliveries.send_evidence())
            await self._follow_work()

    def keep(self, delivery: RunReport) -> None:
        """Puts a run's delivery in the spool."""
        entry = self.scheduler.monitors.get(delivery.monitor_id)
        result = delivery.result
        name = entry.monitor.name if entry else delivery.monitor_id
        self._spool.add(delivery)
        _log.info("%s: %s in %s ms (run %s)", name, result.result, f"{result.duration_ms:,}", delivery.id.hex[:8])
        self._changed.set()

    async def _keep_checking_in(self, on_ready: Callable[[], None]) -> None:
        pause = await self._try_to_check_in()
        on_ready()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._check_in_due.wait()
            pause = await self._try_to_check_in()

    async def _try_to_check_in(self) -> float:
        """Checks in, and gives the seconds until the next check-in."""
        try:
            await self._check_in()
            return CHECK_IN_SECONDS
        except (Broken, BadInput) as error:
            self._link_problem = error.message
            return RETRY_SECONDS
        finally:
            self._changed.set()

    async def _check_in(self) -> None:
        self._check_in_due.clear()
        self._reported = self._problems()
        check_in = CheckIn(
            labels=self.offer.labels,
            concurrency=self.engine.concurrency,
            explore=self.offer.explore,
            explore_sessions=self.offer.explore_sessions,
            abilities=own_abilities(self.engine.engines.suites),
            secrets=hosts_by_secret(),
            instance=self._instance,
            applied_hash=self.scheduler.hash,
            browser_version=self.engine.browser_version,
            browser_sandboxed=self.engine.browser_sandboxed,
            platform=f"{platform.system()} {platform.machine()}",
            spooled=len(self._spool),
            problems=self._reported,
            sent_at=datetime.now(UTC),
        )
        reply = await in_time(self._client.mutate(CHECK_IN(input=check_in.model_dump(mode="json"))))
        assert reply["time"] is not None and reply["configurationHash"] is not None  # null only beside errors
        self._checked_in_at = datetime.now(UTC)
        service_time = datetime.fromisoformat(reply["time"])
        self._deliveries.note_time(service_time)
        self._link_problem = clock_problem(self._checked_in_at - service_time)
        self._enrolled.set()
        await self._catch_up(reply["configurationHash"])

    async def _catch_up(self, hash: str) -> None:
        async with self._pulling:
            if hash == self.scheduler.hash:
                return
            reply = await in_time(self._client.get(CONFIGURATION()))
            configuration = read_message(Configuration, reply, "configuration")
            self._folder.keep(files.CONFIGURATION, configuration.model_dump_json())
            self.scheduler.apply(configuration)
            _log.info("%s has %s", self._enrolment.project, counted(len(self.scheduler.monitors), "monitor"))
            self._check_in_due.set()

    async def _follow_work(self) -> None:
        async with aclosing(follow(self._client, WORK, self._on_loss)) as news:
            async for work in news:
                self.explorations.keep_only(work["explorations"])
                try:
                    await self._catch_up(work["configurationHash"])
                except (Broken, BadInput):
                    self._check_in_due.set()
                for waiting in work["requests"]:
                    if waiting["id"] not in self._serving:
                        self._serving.add(waiting["id"])
                        request = Request(self._client, waiting["id"], waiting["kind"], waiting["arguments"])
                        self.tasks.create_task(self._serve(request))

    def _on_loss(self, _: Broken) -> None:
        """Notices an outage early. Where no WebSocket gets through, this also brings changes sooner."""
        if self._checked_in_at and (datetime.now(UTC) - self._checked_in_at).total_seconds() > CHECK_IN_SECONDS / 4:
            self._check_in_due.set()

    async def _serve(self, request: Request) -> None:
        try:
            await serve(request, lambda: answer(self, request))
        finally:
            self._serving.discard(request.id)

    def _problems(self) -> list[str]:
        """The runner's problems that the service cannot see for itself."""
        full = "its spool is full, so it drops its oldest results" if self._spool.dropped and self._spool else None
        found = [self._folder.problem, self.engine.problem, full, *self.scheduler.problems[:10]]
        return [problem[:1000] for problem in found if problem]

    async def _keep_status(self) -> None:
        logged: list[str] = []
        while True:
            await self._changed.wait()
            self._changed.clear()
            problems = self._write_status().problems
            for problem in problems:
                if problem not in logged:
                    _log.warning("%s: %s", self._enrolment.name, printable(problem))
            logged = problems
            if self._problems() != self._reported:
                self._check_in_due.set()
            await asyncio.sleep(max(_STATUS_PAUSE, len(self.scheduler.monitors) * _STATUS_PAUSE_PER_MONITOR))

    def _write_status(self) -> Status:
        monitors = self.scheduler.monitors.values()
        status = Status(
            name=self._enrolment.name,
            project=self._enrolment.project,
            url=self._client.address.url,
            labels=self.offer.labels,
            process=Process.own(),
            configuration_hash=self.scheduler.hash,
            load=worst_case_load(entry.monitor for entry in monitors) / self.engine.concurrency,
            checked_in_at=self._checked_in_at,
            problems=[*filter(None, [self._link_problem]), *self._problems()],
            spooled=len(self._spool),
            dropped=self._spool.dropped,
            monitors=[entry.status for entry in monitors],
        )
        self._folder.keep(files.STATUS, status.model_dump_json())
        return status
