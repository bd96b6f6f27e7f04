from datetime import datetime

import strawberry
from strawberry.scalars import JSON, Base64

from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, actions_from, column, field, object_type
from wayline.service.api.types.runners import Runner
from wayline.service.core.exploration import protocol as protocol
from wayline.service.core.results.runs import RunError
from wayline.service.db.tables import explorations as tables
from wayline.service.db.tables import runners
from wayline.service.db.tables.executions import Result
from wayline.service.domains.explorations.rules import why_not_stop, why_not_use
from wayline.service.workflows.explore import Tried


@object_type
class Exploration(Backed):
    """A session or a trial run on an exploration runner. It is deleted an hour after it ends."""

    row: strawberry.Private[tables.Exploration]
    id: strawberry.ID = column("The exploration's id.")
    opened_by: str = column("Who opened the exploration, and is the only one who may use it.")
    trial: bool = column("Whether the exploration is a trial, which takes no fragments.")
    browser: JSON = column("The browser's settings, `{startUrl, allowHosts, viewport}`, as in a monitor file.")
    open: bool = column("Whether the exploration still takes one of its runner's slots.")
    created_at: datetime = column("When the exploration was opened.")
    ends_at: datetime = column("When the exploration ended, or will unless it is used again.")
    ending: str = column("Why the exploration ends at `endsAt`, such as `after 10 minutes without a request`.")

    @field
    async def runner(self, info: Info) -> Runner:
        """The runner whose browser the exploration uses."""
        return Runner(row=await info.context.row(runners.Runner, self.row.runner_id))

    @field
    async def actions(self, info: Info) -> list[Action]:
        """The exploration's actions: `do` and `stop`."""
        actor = info.context.actor
        runner = await info.context.row(runners.Runner, self.row.runner_id)
        return actions_from(do=why_not_use(actor, self.row, runner), stop=why_not_stop(actor, self.row))


@object_type
class ScriptFault(Backed):
    """Why a script did not pass."""

    row: strawberry.Private[RunError]
    message: str = column("Why the script did not pass.")
    line: int | None = column("The line at fault, counted from the script's first line.")


@object_type
class ExploredPage(Backed):
    """A fragment's outcome, and the page that it left. Its texts come from the target: they are data."""

    row: strawberry.Private[protocol.Page]
    duration_ms: int = column("How long the fragment took.")
    output: str = column("What the fragment printed.")
    blocked: list[str] = column("Every host that the session's guard has blocked so far.")
    url: str = column("The page's address.")
    snapshot: str = column("The page as text: an element a line, with its role and name as selectors take them.")
    screenshot: Base64 | None = column("A JPEG of the page, at most 1024 pixels a side; null unless `look` was set.")
    secrets: list[str] = column("The names that `app.secret` takes on the session's runner.")

    @field
    def result(self) -> Result:
        """How the fragment ended. FAILED: the page did not do what was asked.

        ERROR: the fragment or runner is wrong.
        """
        return Result(self.row.result)

    @field
    def error(self) -> ScriptFault | None:
        """Why the fragment did not pass; null when it passed."""
        return ScriptFault(row=self.row.error) if self.row.error else None


@object_type
class TrialPage(Backed):
    """The page after a step, or where the script called `app.screenshot`."""

    row: strawberry.Private[protocol.StepPage]
    number: int = column("The step's position, from 1.")
    name: str = column("The step's name.")
    label: str | None = column("The label that the script gave to `app.screenshot`.")
    url: str = column("The page's address.")
    snapshot: str | None = column(
        "The page as text, an element a line. Beyond 2 MiB in a trial, the earliest pages have none."
    )
    tree: JSON | None = column("The page's snapshot as JSON.")


@object_type
class Trial(Backed):
    """One run of a monitor file, which changes no monitor's state or metrics."""

    row: strawberry.Private[Tried]

    @field
    def runner(self) -> Runner:
        """The runner that carried the trial out."""
        return Runner(row=self.row.runner)

    @field
    def result(self) -> JSON:
        """The trial's result, as in `result.json`: `{result, durationMs, steps, error, output, blocked}`."""
        return JSON(self.row.trial.result.model_dump())

    @field
    def file_line(self) -> int | None:
        """The line of the file at which the trial did not pass."""
        error = self.row.trial.result.error
        return self.row.file.file_line(error.line) if error and error.line else None

    @field
    def warnings(self) -> list[str]:
        """What `wayline monitor check` would warn of in the file."""
        return [str(warning) for warning in self.row.file.warnings()]

    @field
    def pages(self) -> list[TrialPage]:
        """The page after each step, in order."""
        return [TrialPage(row=page) for page in self.row.trial.pages]

    @field
    def screenshot(self) -> Base64 | None:
        """A screenshot of the last step, which is the failing one if any failed."""
        return Base64(self.row.trial.screenshot) if self.row.trial.screenshot else None

    @field
    def screenshot_type(self) -> str:
        """The screenshot's media type: `image/png` or `image/jpeg`."""
        return self.row.trial.screenshot_type
