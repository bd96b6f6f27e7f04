import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import field, object_type
from wayline.service.api.types.journeys import Journey
from wayline.service.api.types.rollouts import MonitorRollout, OverloadedRunner
from wayline.service.db.lookup import by_id
from wayline.service.db.tables import journeys
from wayline.service.workflows.write_files import Written


@object_type
class WriteReport:
    """What followed from writing files."""

    row: strawberry.Private[Written]

    @field
    def files_written(self) -> int:
        """How many files were added or changed."""
        return sum(change.content is not None for change in self.row.changes)

    @field
    def files_removed(self) -> int:
        """How many files were removed."""
        return sum(change.content is None for change in self.row.changes)

    @field
    def scenarios_added(self) -> int:
        """How many scenarios are new or have come back."""
        return len(self.row.scenarios.added)

    @field
    def scenarios_changed(self) -> int:
        """How many scenarios changed in meaning."""
        return len(self.row.scenarios.changed)

    @field
    def scenarios_removed(self) -> int:
        """How many scenarios vanished."""
        return len(self.row.scenarios.removed)

    @field
    async def stale_journeys(self, info: Info) -> list[Journey]:
        """The approved journeys that went stale, or in a dry run would."""
        async with info.context.read() as db:
            rows = await by_id(db, journeys.Journey, self.row.stale) if self.row.stale else {}
        return [Journey(row=rows[id]) for id in self.row.stale]

    @field
    def monitors(self) -> list[MonitorRollout]:
        """The monitors that were added, changed or removed, by name."""
        return [MonitorRollout(row=row.change, rollout=row) for row in self.row.deployed.monitors]

    @field
    def overloaded_runners(self) -> list[OverloadedRunner]:
        """If monitors changed, the runners that may now have to skip runs."""
        return [OverloadedRunner(row=row) for row in self.row.deployed.overloaded]
