"""Finds out whether a `Then` definition can fail, since a scenario's other checks may hide one that cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.suites.changes import Changes, Probe
from wayline.service.core.suites.judging import ScenarioJudge, all_of, counts_against
from wayline.service.core.suites.outcomes import Outcomes
from wayline.service.core.suites.usage import Usage

_MOST_SCENARIOS = 3


@dataclass
class DefinitionJudge:
    definition: Definition
    usage: Usage
    outcomes: Outcomes
    users: list[tuple[ScenarioJudge, int]] = field(default_factory=list)
    """Each scenario that runs the definition as a check, with the check's position."""
    contraries: list[tuple[ScenarioJudge, int]] = field(default_factory=list)
    """The same for the definition's opposite. Put in its place, the definition must fail."""
    _tried: list[Probe] = field(default_factory=list)

    @property
    def has_noticed(self) -> bool:
        return self.definition in self.outcomes.noticing

    def rounds(self) -> Iterator[list[Probe]]:
        """Yields the probes whose outcomes it needs next. It leaves the first round to the scenarios."""
        yield []
        for stage in self._stages():
            if self.has_noticed:
                return
            if stage:
                yield stage
            self._tried += stage

    def weakness(self) -> str | None:
        """How the definition was seen to pass where a check should fail, unless it has ever noticed anything."""
        if self.has_noticed:
            return None
        missed = self.outcomes.ending("missed", self._tried)
        for judge, check in self.users:
            row = judge.rows[0]
            values = [
                probe
                for probe in missed
                if probe.change == "value" and (probe.original, *probe.watched) == (row, check)
            ]
            if counts_against(self.usage.of(row)[check], values):
                return f"it passes {all_of(values)}"
        for probe in missed:
            if probe.change in {"opposite", "nothing before"}:
                return f"it passes {probe.description}"
        for judge, _ in self.users:
            survivor = judge.decisive if judge.verdict == "unproven" else None
            if survivor and self.definition in [use.key for use in judge.checks_in(survivor)]:
                return f"it passes {survivor.description}"
        return None

    def _stages(self) -> Iterator[list[Probe]]:
        if self.has_noticed:
            return
        changes = Changes(self.usage)
        places = [(judge.rows, check) for judge, check in _spread(self.users)]
        values = [
            changes.with_known_values(rows[0], check, rows) + changes.with_invented_values(rows[0], check)
            for rows, check in places
        ]
        opposites = [
            probe for judge, check in _spread(self.contraries) for probe in changes.with_opposite(judge.rows[0], check)
        ]
        yield values[0][:1] or opposites[:1] or changes.without_action(places[0][0][0], places[0][1])
        rest = [probe for probes in values for probe in probes] + opposites
        for rows, check in places:
            rest += changes.without_action(rows[0], check)
            rest.append(changes.with_nothing_before(rows[0], check))
        yield rest
        if self.weakness():
            yield [probe for rows, check in places for probe in changes.with_other_setup(rows[0], rows, check)[:4]]


def _spread(users: Sequence[tuple[ScenarioJudge, int]]) -> Sequence[tuple[ScenarioJudge, int]]:
    return users[:: len(users) // (_MOST_SCENARIOS + 1) + 1][:_MOST_SCENARIOS]
