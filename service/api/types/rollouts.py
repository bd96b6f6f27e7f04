import difflib

import strawberry

from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, column, field, object_type
from wayline.service.core.text import decode
from wayline.service.domains.files.queries import contents
from wayline.service.domains.monitors.sync import MonitorChange, MonitorChangeKind
from wayline.service.workflows.deploy import Overload, Rollout


@object_type
class MonitorRollout(Backed):
    """What writing files did to one monitor, or in a dry run would do."""

    row: strawberry.Private[MonitorChange]
    rollout: strawberry.Private[Rollout]
    name: str = column("The monitor's name.")
    path: str = column("The path of the monitor's file.")
    kind: MonitorChangeKind = column("What happened to the monitor.")
    version: int = column("The monitor's version after the write.")

    @field
    def selector(self) -> str | None:
        """The monitor's selector in one line; null if it was removed."""
        return str(self.row.file.monitor.spec.selector) if self.row.file else None

    @field
    def runners(self) -> list[str]:
        """The runners that have the monitor after the write. Empty means that none both matches and can run it."""
        return self.rollout.runners

    @field
    def runners_left(self) -> list[str]:
        """The runners that had the monitor, and no longer do."""
        return self.rollout.runners_left

    @field
    def warnings(self) -> list[str]:
        """Warnings about the monitor, each with its file: about its script, and about what its runners lack."""
        if not self.row.file:
            return []
        about_runners = [self.row.file.problem(remark) for remark in self.rollout.remarks]
        return [str(warning) for warning in [*self.row.file.warnings(), *about_runners]]

    @field
    async def diff(self, info: Info) -> str:
        """The monitor's file against the version before, as the hunks of a unified diff."""
        old = decode(self.row.path, await info.context.load_optional(contents, self.row.old_hash) or b"")
        new = self.row.file.text if self.row.file else ""
        return "\n".join(list(difflib.unified_diff(old.splitlines(), new.splitlines(), lineterm=""))[2:])


@object_type
class OverloadedRunner(Backed):
    """A runner that would skip runs if each took its whole timeout."""

    row: strawberry.Private[Overload]
    name: str = column("The runner's name.")
    load: float = column("The sum of timeout ÷ interval over the runner's monitors, divided by its concurrency.")
    concurrency: int = column("How many monitors the runner runs at once.")
