"""The rules of the two finer probes: which action is left out, which writes are lost, and what the result means."""

import json
from collections.abc import Sequence
from urllib.parse import urlsplit

from wayline.service.core.journeys.proof import Gap, ProbeKind, ProbeProof
from wayline.service.core.results.model import StepError
from wayline.workers.engine_api.conduct import Action, Conduct, Sabotage, StepPlace, Write
from wayline.workers.testing.refusals import why_a_refusal

LAST_ACTION: ProbeKind = "without its last action"
LOST_WRITES: ProbeKind = "with its writes lost"

_LOADS = {"navigate", "reload", "back"}
_WAIT_FACTOR = 1.5
_WAIT_MARGIN_SECONDS = 0.3
_LONGEST_TITLE = 160
_ADVICE: dict[ProbeKind, str] = {
    LAST_ACTION: (
        "Check something that only this action brings about, such as the saved entry in its list, "
        "and not what was typed or was there before."
    ),
    LOST_WRITES: (
        "Load the page again in a Then and check the saved value there, "
        "since a success message or older data shows even when nothing was saved."
    ),
}
_TRY_AGAIN = "Make the scenario do the same each time that it runs from a reset, and prove it again."


def check_timeout(needed_seconds: float) -> float:
    """How long a probe waits for what the passing run had within so many seconds."""
    return round(needed_seconds * _WAIT_FACTOR + _WAIT_MARGIN_SECONDS, 1)


def only_loads(action: Action, conduct: Conduct) -> bool:
    """Whether an action did no more than load a page, as a click on a link does."""
    if action.name in _LOADS:
        return True
    wrote = any(write.action is action and write.purpose in {"save", "sign in"} for write in conduct.writes)
    return action.name == "click" and action.navigated and not wrote


def leaving_out_last_action(position: int, conduct: Conduct) -> Sabotage | ProbeProof:
    """The sabotage, or why there is none. A page that is loaded only to see the outcome is still loaded."""
    actions = [action for action in conduct.actions if _is_checked(action, conduct)]
    if len(actions) < 2:
        return _not_applicable(LAST_ACTION, "its When steps have no more than one action")
    saved = bool(_saves(conduct))
    deeds = [
        action
        for action in actions
        if not (only_loads(action, conduct) if saved else action.name in _LOADS and not action.moved)
    ]
    last = (deeds or actions)[-1]
    if last.name == "request":
        return _not_applicable(LAST_ACTION, "its last action is a request, which the other probe loses")
    return Sabotage(position, conduct, _timeouts([conduct], [last]), left_out=last)


def losing_writes(
    position: int, name: str, texts: dict[int, str], conduct: Conduct, later: Sequence[Conduct] = ()
) -> Sabotage | ProbeProof:
    """The sabotage, or why there is none. `texts` has the steps by line, and `later` the scenarios that go on."""
    if not (writes := _saves(conduct)):
        return _not_applicable(LOST_WRITES, _why_nothing_is_lost(conduct))
    actions = [write.action for write in writes if write.action]
    thens = [
        texts[step.line] for step in conduct.step_ends if step.kind == "then" and step.line > actions[-1].step.line
    ]
    if sign := why_a_refusal(name, thens, conduct, writes):
        return _not_applicable(LOST_WRITES, f"it is about a refusal, so nothing is saved: {sign}")
    return Sabotage(position, conduct, _timeouts([conduct, *later], actions), lost=writes)


def losing_the_last_write(plan: Sabotage, probed: Conduct) -> Sabotage | None:
    """A narrower sabotage, if earlier losses stopped the probe short of its last write, and so of its checks."""
    actions = [write.action for write in plan.lost if write.action]
    if not (actions and probed.sabotaged):
        return None
    last = actions[-1]
    saves = [write for write in probed.writes if write.purpose == "save"]
    if any(write.action and write.action.place >= last.place for write in saves):
        return None
    lost = [write for write in plan.lost if write.action is last]
    return Sabotage(plan.scenario, plan.passing, _timeouts([plan.passing], [last]), lost=lost, since=last)


def judge(sabotage: Sabotage, probed: Conduct | None, error: StepError | None) -> ProbeProof:
    """What a probe shows, given its scenario's conduct and its first error."""
    probe = LAST_ACTION if sabotage.left_out else LOST_WRITES
    if sabotage.left_out:
        change = f"without its last action, {action_title(sabotage.left_out)}"
    else:
        change = f"when the server never gets {', '.join(dict.fromkeys(map(write_title, sabotage.lost)))}"
    if not (probed and probed.sabotaged) or (error and error.cause == "runner"):
        cause = error or "it did not do what the passing run did"
        return ProbeProof(probe=probe, verdict="inconclusive", detail=f"it could not be tried {change}: {cause}")
    if error:
        return ProbeProof(probe=probe, verdict="noticed", detail=f"it fails {change}")
    if sabotage.lost and sabotage.passing.used_a_socket:
        return _not_applicable(probe, "its When steps also send WebSocket messages, which cannot be lost")
    return ProbeProof(probe=probe, verdict="missed", detail=f"it still passes {change}")


def gaps_of(probes: Sequence[ProbeProof]) -> list[Gap]:
    """A probe that could not be tried is a gap too, since nothing shows that the scenario would notice."""
    return [
        Gap(
            probe=found.probe,
            missed=found.detail,
            advice=_ADVICE[found.probe] if found.verdict == "missed" else _TRY_AGAIN,
        )
        for found in probes
        if found.verdict in {"missed", "inconclusive"}
    ]


def action_title(action: Action) -> str:
    arguments = ", ".join(json.dumps(_plainly(argument), ensure_ascii=False) for argument in action.arguments)
    return f"{action.name}({arguments[:_LONGEST_TITLE]})"


def write_title(write: Write) -> str:
    return f"{write.method} {urlsplit(write.url).path[:_LONGEST_TITLE]}"


def _plainly(argument: object) -> object:
    """A selector as a person reads it. A ready-made step looks for its words by a pattern, under several roles."""
    match argument:
        case {"source": str(source), "flags": _}:
            return source.removeprefix(r"^\s*").removesuffix(r"[\s:*]*$")
        case dict():
            return {key: _plainly(part) for key, part in argument.items() if not isinstance(part, list)}
    return argument


def _is_checked(action: Action, conduct: Conduct) -> bool:
    """Whether the action is a When's, and a Then comes after it."""
    thens = (step for step in conduct.step_ends if step.kind == "then")
    return action.step.kind == "when" and any(then.line > action.step.line for then in thens)


def _saves(conduct: Conduct) -> list[Write]:
    return [write for write in _writes_of_whens(conduct) if write.purpose == "save"]


def _writes_of_whens(conduct: Conduct) -> list[Write]:
    return [write for write in conduct.writes if write.answer and write.action and _is_checked(write.action, conduct)]


def _why_nothing_is_lost(conduct: Conduct) -> str:
    purposes = {write.purpose for write in _writes_of_whens(conduct)}
    if conduct.used_a_socket:
        return "its When steps send WebSocket messages, which cannot be lost"
    if "sign in" in purposes:
        return "its When steps only sign in or out"
    return "its When steps send no write"


def _timeouts(conducts: Sequence[Conduct], sabotaged: Sequence[Action]) -> dict[StepPlace, float]:
    """How long each step may wait, by how long the passing run took to its end from the last sabotaged action."""
    timeouts = {}
    for conduct in conducts:
        for step, ended in conduct.step_ends.items():
            if before := [action.began for action in sabotaged if action.began < ended]:
                timeouts[step] = check_timeout(ended - max(before))
    return timeouts


def _not_applicable(probe: ProbeKind, reason: str) -> ProbeProof:
    return ProbeProof(probe=probe, verdict="not applicable", detail=reason)
