"""How a job uses a target: it takes the lease, gets an engine, and resets what an earlier user left behind."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from wayline.service.core.errors import Refused
from wayline.service.core.project.project_file import Target
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.jobs.target_lease import hold_target
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.failure import Failure
from wayline.workers.engine_api.scenarios import Execution, ExecutionOptions, Scenarios
from wayline.workers.engines.choice import Engines
from wayline.workers.tasks.tools import Tools
from wayline.workers.testing.reset import reset_target


@dataclass
class LeasedTarget:
    """A `ScenarioEngine` for a target that no other job is using."""

    target: Target
    engines: Engines
    was_cut_short: bool
    """Whether the target's last user ended without its reset."""
    needs_reset: bool

    async def execute(self, scenarios: Scenarios, options: ExecutionOptions) -> Execution:
        options = replace(options, reset_before=options.reset_before or self.needs_reset)
        execution = await self.engines.execute(scenarios, options)
        self.needs_reset = not execution.clean
        return execution

    @asynccontextmanager
    async def browser_between_resets(self) -> AsyncIterator[Browser]:
        """Lends the browser for work that makes no reset of its own. Raises `Refused` if a reset fails."""
        await self.reset()
        async with self.engines.browser.borrow() as browser:
            yield browser
        await self.reset()

    async def reset(self) -> None:
        try:
            await reset_target(self.target)
        except Failure as failure:
            raise Refused(failure.message) from None


@asynccontextmanager
async def lease_target(
    attempt: Attempt, tools: Tools, target: Target, *, reset_first: bool
) -> AsyncIterator[LeasedTarget]:
    """Waits for the target. An exception keeps the lease on record, so that its next user resets the target."""
    async with hold_target(attempt, target.base_url) as was_cut_short:
        yield LeasedTarget(target, tools.engines, was_cut_short, needs_reset=reset_first or was_cut_short)
