from datetime import datetime

import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, Payload, actions_from, column, described, field, object_type
from wayline.service.api.types.journeys import Journey
from wayline.service.api.types.scenarios import Scenario
from wayline.service.core.errors import Conflict
from wayline.service.core.monitors import assertions
from wayline.service.core.monitors.assertions import AssertionChangeKind
from wayline.service.db.tables import proposals as tables
from wayline.service.db.tables import scenarios
from wayline.service.db.tables.journeys import JourneyStatus
from wayline.service.db.tables.proposals import ProposalAction, ProposalStatus, ProposalSubject
from wayline.service.domains.journeys.queries import journeys_using, journeys_waiting_on
from wayline.service.domains.proposals import monitor_edit, review, scenario_edit


@object_type
class AssertionChange(Backed):
    """An assertion that a monitor proposal changes or removes, found by comparing the two scripts."""

    row: strawberry.Private[assertions.AssertionChange]
    kind: AssertionChangeKind = column(
        "What happens to the assertion. AFFECTED: it reads the same, but a condition around it, a value that it "
        "reads or the Then that holds it does not. MOVED: it now comes before an action that it followed."
    )
    line: int = column("The assertion's line in `baseText`.")
    text: str = column("The assertion, on one line and shortened if long.")
    new_line: int | None = column("The assertion's line in the proposed file; null if it is removed.")
    new_text: str | None = column("The assertion as it reads in the proposed file.")


@object_type
class Proposal(Backed):
    """A change that waits for a person."""

    row: strawberry.Private[tables.Proposal]
    id: strawberry.ID = column("The proposal's id.")
    subject: ProposalSubject = column("What kind of thing the proposal would change.")
    action: ProposalAction = column("What the proposal would do to its subject.")
    status: ProposalStatus = column("Where the proposal stands. SUPERSEDED means that a rival was accepted.")
    name: str = column("The subject's name, as proposed.")
    path: str = column("The file that the proposal was made for.")
    base_text: str = column("The subject when the proposal was made; empty for a creation.")
    text: str = column("The proposal's subject as it would stand in its file; empty for a deletion.")
    reason: str = column("Why the change is proposed, in its author's words.")
    author: str = column("Who made the proposal.")
    created_at: datetime = column("When the proposal was made.")
    reviewed_by: str | None = column("Who accepted or rejected the proposal.")
    reviewed_at: datetime | None = column("When the proposal was accepted or rejected.")
    review_note: str = column("The note of the person who accepted or rejected the proposal.")
    superseded_by_id: strawberry.ID | None = column("The id of the rival proposal that was accepted.")
    reverts_id: strawberry.ID | None = column("The id of the accepted proposal that this one takes back.")
    scenario_id: strawberry.ID | None = column(
        "The id of the proposal's scenario. A creation has one once it is accepted."
    )

    async def _scenario(self, info: Info) -> scenarios.Scenario | None:
        return await info.context.row(scenarios.Scenario, self.row.scenario_id) if self.row.scenario_id else None

    async def _conflict(self, info: Info) -> Conflict | None:
        if self.row.subject == ProposalSubject.SCENARIO:
            return scenario_edit.conflict(self.row, await self._scenario(info))
        if self.row.status != ProposalStatus.PENDING:
            return None
        return monitor_edit.conflict(self.row, await info.context.load(monitor_edit.current_texts, self.row.id))

    @field
    def assertion_changes(self) -> list[AssertionChange]:
        """For a monitor, every assertion that the proposal changes or removes."""
        return [AssertionChange(row=change) for change in monitor_edit.details_of(self.row).assertions]

    @field
    def warnings(self) -> list[str]:
        """For a monitor, the warnings of `wayline monitor check`."""
        return monitor_edit.details_of(self.row).warnings

    @field
    def proven(self) -> bool:
        """For a monitor, whether the service has shown that it fails without its actions and with its writes lost."""
        return monitor_edit.details_of(self.row).proven

    @field
    def definition_paths(self) -> list[str]:
        """For the repair of a promoted monitor, the files of step definitions that accepting it also changes."""
        return [script.path for script in monitor_edit.details_of(self.row).scripts]

    @field
    async def scenario(self, info: Info) -> Scenario | None:
        """The proposal's scenario. A creation has one once it is accepted."""
        row = await self._scenario(info)
        return Scenario(row=row) if row else None

    @field
    async def current_text(self, info: Info) -> str:
        """The proposal's subject as it stands now; empty if there is none."""
        if self.row.subject == ProposalSubject.MONITOR:
            return await info.context.load(monitor_edit.current_texts, self.row.id)
        return scenario_edit.current_text(await self._scenario(info))

    @field
    async def conflict(self, info: Info) -> bool:
        """Whether the proposal is pending while its subject has changed, so that it cannot be accepted."""
        return await self._conflict(info) is not None

    @field
    async def would_go_stale(self, info: Info) -> list[Journey]:
        """The approved journeys that accepting the proposal would make stale."""
        scenario = await self._scenario(info)
        if not (scenario and scenario_edit.makes_stale(self.row, scenario)):
            return []
        users = await info.context.load(journeys_using, scenario.id)
        return [Journey(row=row) for row in users if row.status == JourneyStatus.APPROVED]

    @field
    async def waiting_journeys(self, info: Info) -> list[Journey]:
        """The journeys with a step that depends on the proposal."""
        return [Journey(row=row) for row in await info.context.load(journeys_waiting_on, self.row.id)]

    @field
    async def actions(self, info: Info) -> list[Action]:
        """The proposal's actions: `accept`, `reject` and `revert`."""
        actor = info.context.actor
        return actions_from(
            accept=review.why_not_accept(actor, self.row) or await self._conflict(info),
            reject=review.why_not_reject(actor, self.row),
            revert=review.why_not_revert(actor, self.row),
        )


@object_type
class ProposalPayload(Payload):
    """A proposal after a mutation."""

    proposal: Proposal | None = described("The proposal that the mutation made or decided.", default=None)
