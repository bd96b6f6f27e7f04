"""Alignment with no model: only what is certain."""

from collections.abc import Sequence
from itertools import takewhile

from wayline.service.core.gherkin.model import Step, steps_digest
from wayline.service.core.journeys.aligned import Aligned
from wayline.workers.agents.alignment.parts import Part
from wayline.workers.agents.alignment.writing import assemble

_NO_MORE = (
    "Rules kept each Background's set-up once, and dropped only other set-up that had just been done, with nothing but "
    "checks since. The rest runs again and example data is unchanged; more needs a model (WAYLINE_MODEL)."
)


def align_by_rules(name: str, sources: Sequence[Part]) -> Aligned:
    parts = []
    notes = []
    done: list[Step] = []
    backgrounds: set[str] = set()
    for position, whole in enumerate(sources, 1):
        repeated = _repeated_background(whole, backgrounds)
        notes += [
            f"Scenario {position}: dropped “{whole.steps[at].text}”, as its Background has run." for at in repeated
        ]
        backgrounds.update(map(steps_digest, whole.backgrounds))
        source = whole.without(repeated)
        count = _just_done(source, done)
        notes += [
            f"Scenario {position}: dropped “{step.text}”, which had just been done." for step in source.steps[:count]
        ]
        parts.append(source.without(range(count)))
        if source.examples:
            done = []
        else:
            done += [step for step in source.steps[count:] if step.kind != "then"]
    return assemble(name, sources, parts, [*notes, _NO_MORE], None)


def _repeated_background(part: Part, seen: set[str]) -> list[int]:
    """The indexes of Givens whose Background has run already. A Background's When or Then is never dropped."""
    marked = [steps_digest(steps) in seen and step.kind == "given" for steps in part.backgrounds for step in steps]
    return [at for at, is_repeat in enumerate(marked) if is_repeat]


def _just_done(part: Part, done: list[Step]) -> int:
    """How many opening Givens repeat the last things done. Any other Given or When since may have undone them."""
    opening = [] if part.examples else list(takewhile(lambda step: step.kind == "given", part.steps[:-1]))
    counts = range(len(opening), 0, -1)
    return next((count for count in counts if steps_digest(opening[:count]) == steps_digest(done[-count:])), 0)
