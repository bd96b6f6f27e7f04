"""Alignment with no model: only what is certain."""

from collections.abc import Sequence

from wayline.service.core.journeys.aligned import Aligned
from wayline.service.core.journeys.repeats import StepsDone
from wayline.workers.agents.alignment.parts import Part
from wayline.workers.agents.alignment.writing import assemble

_NO_MORE = (
    "Rules dropped only set-up that no step since can have undone. The rest runs again, a "
    "Background's too, and example data is unchanged; more needs a model (WAYLINE_MODEL)."
)


def align_by_rules(name: str, sources: Sequence[Part]) -> Aligned:
    parts = []
    notes = []
    done = StepsDone()
    for position, source in enumerate(sources, 1):
        count = done.add(source.steps, is_outline=bool(source.examples))
        notes += [
            f"Scenario {position}: dropped “{step.text}”, which had just been done." for step in source.steps[:count]
        ]
        parts.append(source.without(range(count)))
    return assemble(name, sources, parts, [*notes, _NO_MORE], None)
