"""Chooses the recorded answer for each write that a probe loses."""

import json
from dataclasses import replace
from urllib.parse import urlsplit

from wayline.workers.engine_api.conduct import TYPING, Answer, Conduct, Sabotage, Write

_SHORTEST_SWAPPED = 6


class Losses:
    def __init__(self, sabotage: Sabotage) -> None:
        self._sabotage = sabotage
        self._unused = list(sabotage.lost)

    def answer(self, write: Write, conduct: Conduct) -> Answer | None:
        """The answer in the server's place, or None if the write is to be sent."""
        if not self._sabotage.lost or write.purpose != "save" or write.step is None or write.action is None:
            return None
        if self._sabotage.since and write.action.place < self._sabotage.since.place:
            return None
        alike = [old for old in self._unused if (old.method, old.by_script) == (write.method, write.by_script)]
        same = [old for old in alike if urlsplit(old.url).path == urlsplit(write.url).path]
        # A page may send a When's write only as a Then leaves it.
        is_late = bool(same) and not write.by_script and write.step.kind == "then"
        if write.action.step.kind != "when" and not is_late:
            return None
        candidates = same or [old for old in alike if urlsplit(old.url).netloc == urlsplit(write.url).netloc]
        if not candidates:
            return None if write.by_script else Answer(204)
        recorded = candidates[0]
        self._unused.remove(recorded)
        conduct.sabotaged = True
        assert recorded.answer
        return _with_swaps(recorded.answer, _swaps(self._sabotage.passing, conduct))


def _swaps(passing: Conduct, probe: Conduct) -> dict[str, str]:
    """The texts that differ from run to run. An answer that echoes the earlier ones would give the loss away."""
    typing = [action for action in probe.actions if action.name in TYPING]
    typed = {(action.step, action.number): action.arguments for action in typing}
    swaps: dict[str, str] = {}
    for action in passing.actions:
        if again := typed.get((action.step, action.number)):
            swaps |= dict(zip(map(str, action.arguments[1:2]), map(str, again[1:2]), strict=False))
    swaps[passing.run_id] = probe.run_id
    return {old: new for old, new in swaps.items() if old != new and len(old) >= _SHORTEST_SWAPPED}


def _with_swaps(answer: Answer, swaps: dict[str, str]) -> Answer:
    for old, new in swaps.items():
        answer = replace(
            answer,
            headers={name: value.replace(old, new) for name, value in answer.headers.items()},
            body=answer.body.replace(old.encode(), new.encode()),
            cookies=[cookie | {"value": cookie["value"].replace(old, new)} for cookie in answer.cookies],
            value=json.loads(json.dumps(answer.value).replace(json.dumps(old)[1:-1], json.dumps(new)[1:-1])),
        )
    return answer
