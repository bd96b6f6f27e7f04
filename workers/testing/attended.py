"""A scenario that pauses after each step for its attendant, who may look, change definitions and try again."""

from dataclasses import dataclass

from playwright import async_api as playwright

from wayline.service.core.gherkin.model import Step
from wayline.service.core.results.model import StepResult
from wayline.service.sandbox.protocol import Source
from wayline.service.sandbox.sandbox import ScriptError
from wayline.workers.browser.budget import Budget
from wayline.workers.engine_api.attendant import Attendant, Sight
from wayline.workers.engine_api.evidence import Evidence
from wayline.workers.testing.definitions import Definition
from wayline.workers.testing.plan import PlannedScenario
from wayline.workers.testing.scenario_run import ScenarioRun, Stage
from wayline.workers.testing.watching.watcher import StepWatcher

_MOST_FAILED_REQUESTS = 20


class FailureWatcher(StepWatcher):
    """A watcher that also notes the requests that fail."""

    def __init__(self, run_id: str) -> None:
        super().__init__(run_id)
        self.failed: list[str] = []

    async def watch(self, page: playwright.Page) -> None:
        page.context.on("response", self._note_response)
        page.context.on("requestfailed", self._note_failure)

    def _note_response(self, response: playwright.Response) -> None:
        if response.status >= 400:
            self.failed.append(self.mask(f"{response.request.method} {response.url} answered {response.status}"))

    def _note_failure(self, request: playwright.Request) -> None:
        # Leaving a page aborts what it was loading.
        if request.failure != "net::ERR_ABORTED":
            self.failed.append(self.mask(f"{request.method} {request.url} failed: {request.failure}"))


@dataclass
class _Pause:
    scenario: int
    step: int
    result: StepResult
    stage: Stage
    watcher: FailureWatcher

    async def look(self) -> Sight:
        page = await self.stage.session.capture(screenshot=False)
        failed = list(dict.fromkeys(self.watcher.failed))[-_MOST_FAILED_REQUESTS:]
        self.watcher.failed.clear()
        return Sight(page, failed)

    async def run(self, fragment: str) -> StepResult:
        outcome = await self.stage.session.run(fragment)
        return StepResult(text=fragment, error=outcome.error, output=outcome.output, activity=outcome.activity)

    async def redefine(self, path: str, text: str) -> bool:
        try:
            await self.stage.definitions.replace(await self.stage.session.sandbox(), Source(path, text))
        except ScriptError:
            return False
        return True


class AttendedRun(ScenarioRun):
    def __init__(self, stage: Stage, position: int, planned: PlannedScenario, attendant: Attendant) -> None:
        super().__init__(stage, position, planned)
        self._attendant = attendant

    async def _perform(
        self, index: int, step: Step, found: list[Definition], budget: Budget
    ) -> tuple[StepResult, Evidence | None]:
        stage = self._stage
        assert isinstance(stage.watcher, FailureWatcher)
        while self._going:
            [found] = await stage.definitions.match(await stage.session.sandbox(), [step.text])
            # The attendant takes its time, so each try has bounds of its own.
            result, _ = await super()._perform(index, step, found, stage.budget())
            resume = await self._attendant(_Pause(self._position, index, result, stage, stage.watcher))
            if resume == "next":
                return result.model_copy(update={"status": "passed", "error": None}), None
            if resume == "end":
                return result.model_copy(update={"status": "failed"}), None
        return await super()._perform(index, step, found, budget)
