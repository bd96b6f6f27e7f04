"""Why an action on a monitor is not possible now. The workflows raise these, and the API shows them."""

from collections.abc import Sequence

from wayline.service.core.errors import Forbidden, Refused, WaylineError
from wayline.service.db.tables.monitors import Monitor
from wayline.service.db.tables.runners import Runner
from wayline.service.domains.access.actor import Actor, Right

_GET_THE_GRANT = "an admin gives it with `wayline token create --explore`"


def why_not_run(actor: Actor, monitor: Monitor, runners: Sequence[Runner]) -> WaylineError | None:
    if monitor.removed_at:
        return Refused(f"{monitor.name} was removed; `wayline monitor rollback {monitor.name}` brings it back")
    if monitor.paused_at and actor.explore is None:
        return Forbidden(f"{actor.handle} lacks the explore grant; {_GET_THE_GRANT}")
    if monitor.paused_at:
        return Refused(f"{monitor.name} is paused; `wayline monitor resume {monitor.name}` runs it again")
    if not runners:
        return Refused(f"{monitor.name} selects no runner: none has the labels {monitor.selector}")
    if barred := [runner.name for runner in runners if not actor.may_explore(runner.labels)]:
        return Forbidden(f"{actor.handle} lacks the explore grant for {', '.join(barred)}; {_GET_THE_GRANT}")
    return None


def why_not_roll_back(actor: Actor, monitor: Monitor) -> WaylineError | None:
    has_earlier = monitor.version > 1 or monitor.removed_at
    return actor.lacks(Right.EDIT) or (None if has_earlier else Refused(f"{monitor.name} has no earlier version"))
