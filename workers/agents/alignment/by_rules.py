"""Alignment with no model: only what is certain."""

from collections.abc import Sequence
from itertools import takewhile

from wayline.service.core.aligned import Aligned
from wayline.service.core.gherkin.model import Step, steps_digest
from wayline.workers.agents.alignment.parts import Part
from wayline.workers.agents.alignment.writing import assemble

_NO_MORE = (
    "Rules moved each Background into its scenarios and dropped only set-up that had just been done, with nothing but "
    "checks since. Other set-up runs again and example data is unchanged; more needs a model (WAYLINE_MODEL)."
)


def align_by_rules(name: str, sources: Sequence[Part]) -> Aligned:
    parts, notes, done = [], [], list[Step]()
    for position, source in enumerate(sources, 1):
        count = _just_done(source, done)
        notes += [
            f"Scenario {position}: dropped “{step.text}”, which had just been done." for step in source.steps[:count]
        ]
        parts.append(source.without(range(count)))
        done = [] if source.examples else done + [step for step in source.steps[count:] if step.kind != "then"]
    return assemble(name, sources, parts, [*notes, _NO_MORE], None)


def _just_done(part: Part, done: list[Step]) -> int:
    """How many opening Givens repeat the last things done. Any other Given or When since may have undone them."""
    opening = [] if part.examples else list(takewhile(lambda step: step.kind == "given", part.steps[:-1]))
    counts = range(len(opening), 0, -1)
    return next((count for count in counts if steps_digest(opening[:count]) == steps_digest(done[-count:])), 0)
