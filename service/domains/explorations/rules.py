"""Who may explore where. The workflows raise these, and the API shows them."""

from collections.abc import Sequence

from wayline.service.core.errors import Forbidden, Refused, WaylineError
from wayline.service.db.tables.explorations import Exploration
from wayline.service.db.tables.runners import Runner, RunnerStatus
from wayline.service.domains.access.actor import Actor, Right

_GRANT = "an admin gives it with `wayline token create --explore`"


class Ended(Refused):
    code = "SESSION_ENDED"

    def __init__(self, session: Exploration) -> None:
        remedy = "start another with `wayline explore start URL`"
        super().__init__(f"the session {str(session.id)[:8]} ended {session.ending}; {remedy}", field="id")


class NoRunner(Refused):
    code = "NO_EXPLORATION_RUNNER"


class Full(Refused):
    code = "RUNNER_FULL"


def lacks_grant(actor: Actor) -> WaylineError | None:
    """The refusal for an actor who may not explore on any runner, or None."""
    return Forbidden(f"{actor.handle} lacks the explore grant; {_GRANT}") if actor.explore is None else None


def why_barred(actor: Actor, runner: Runner) -> WaylineError | None:
    if runner.paired_by is None:
        allowed = actor.may_explore(runner.labels)
        return None if allowed else Forbidden(f"{actor.handle} lacks the explore grant for {runner.name}; {_GRANT}")
    if runner.paired_by != actor.handle:
        return Forbidden(f"{runner.name} is only for {runner.paired_by}; `wayline explore pair` pairs one of your own")
    return lacks_grant(actor)


def why_not_explore(actor: Actor, runner: Runner) -> WaylineError | None:
    if refusal := why_barred(actor, runner):
        return refusal
    if runner.status == RunnerStatus.REMOVED:
        return NoRunner(f"{runner.name} was removed; `wayline runner list` shows the others")
    if not runner.explore:
        return NoRunner(f"{runner.name} does not allow exploration; start it with --explore, or choose another")
    if runner.status == RunnerStatus.SILENT:
        return NoRunner(f"{runner.name} has not checked in for 3 minutes; start it, or choose another")
    return None


def why_full(actor: Actor, runner: Runner, held: Sequence[Exploration]) -> WaylineError | None:
    if len(held) < runner.explore_sessions:
        return None
    own = [
        str(exploration.id)[:8]
        for exploration in held
        if exploration.opened_by == actor.handle and not exploration.trial
    ]
    others = ", ".join(sorted({exploration.opened_by for exploration in held}))
    remedy = f"end one of yours with `wayline explore stop {own[0]}`" if own else f"they are held by {others}, so wait"
    full = f"{runner.name} is full, with {len(held)} of {runner.explore_sessions} sessions and trial runs"
    return Full(f"{full}; {remedy}, or lend your own computer with `wayline explore pair`")


def why_not_stop(actor: Actor, session: Exploration) -> WaylineError | None:
    if session.opened_by == actor.handle or not actor.lacks(Right.ADMINISTER):
        return None
    return Forbidden(f"that session is {session.opened_by}'s, and only they or an admin may stop it")


def why_not_use(actor: Actor, session: Exploration, runner: Runner) -> WaylineError | None:
    if session.opened_by != actor.handle:
        return Forbidden(f"that session is {session.opened_by}'s; start your own with `wayline explore start URL`")
    if session.trial:
        return Refused("that is a trial run, which takes no fragments; start a session with `wayline explore start`")
    return why_barred(actor, runner) or (None if session.open else Ended(session))
