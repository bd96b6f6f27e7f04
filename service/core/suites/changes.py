"""The changes that the proof makes to a scenario. Each gives probes, the likeliest to decide first."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import zip_longest
from typing import Literal

from wayline.service.core.gherkin.model import DocString, Step, Table
from wayline.service.core.suites.case import Case
from wayline.service.core.suites.usage import Usage, Use

Change = Literal["no action", "value", "opposite", "setup", "nothing before"]

_LAST_WORD = re.compile(r"\b\w++(?=\W*+\Z)")
_INVENTED_WORD = "wayline"
_FLIPPED = {"True": "False", "true": "false", "yes": "no", "on": "off"}
_FLIPPED |= {second: first for first, second in _FLIPPED.items()}


@dataclass(frozen=True, slots=True)
class Probe:
    """A changed copy of a scenario, or of one row of an outline."""

    change: Change
    description: str
    """The change, in words that follow "it passes" or "it fails"."""
    original: Case
    case: Case
    watched: tuple[int, ...]
    """The positions of the checks that may notice the change."""
    alone: bool = False
    """Whether the probe is to run with no other, in a fresh copy of the project."""


class Changes:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage

    def checks(self, case: Case) -> list[int]:
        """The positions of the scenario's own `Then` steps."""
        return [position for position in self._positions(case, "then") if position >= case.start]

    def without_action(self, case: Case, only_check: int | None = None) -> list[Probe]:
        """Leaves out the `When` steps. With `only_check`, the other checks go too, so that none fails before it."""
        actions = [position for position in self._positions(case, "when") if position >= case.start]
        checks = [check for check in self.checks(case) if actions and check > actions[0]]
        watched = [check for check in checks if only_check in {None, check}]
        if not watched:
            return []
        left_out = {*actions, *checks} - set(watched)
        return [_leaving_out("no action", "without its When steps", case, left_out, watched)]

    def with_nothing_before(self, case: Case, check: int) -> Probe:
        others = set(range(len(case.steps))) - {check}
        return _leaving_out("nothing before", "with no other step before it", case, others, [check])

    def with_known_values(self, case: Case, check: int, rows: Sequence[Case] = ()) -> list[Probe]:
        """Passes over what the scenario, or a row with the same steps before, shows to be true as well."""
        alike = [case, *(row for row in rows if row.steps[:check] == case.steps[:check])]
        true = {(row.steps[other].text, row.steps[other].arguments) for row in alike for other in self.checks(row)}
        variants = self._known_variants(case, check, rows)
        untrue = (step for step in variants if (step.text, step.arguments) not in true)
        return self._swapping("value", case, check, untrue, [check])

    def with_invented_values(self, case: Case, check: int) -> list[Probe]:
        return self._swapping("value", case, check, _invented_variants(self._usage.of(case)[check]), [check])

    def with_opposite(self, case: Case, check: int) -> list[Probe]:
        opposite = self._usage.opposite(case, check)
        return self._swapping("opposite", case, check, iter([opposite.step] if opposite else []), [check])

    def with_other_setup(self, case: Case, rows: Sequence[Case] = (), only_check: int | None = None) -> list[Probe]:
        """Changes each `Given` from the last, and then each `When`. The best change of each step comes first."""
        positions = [*reversed(self._positions(case, "given")), *reversed(self._positions(case, "when"))]
        by_step = []
        for position in positions:
            if watched := [check for check in self.checks(case) if check > position and only_check in {None, check}]:
                by_step.append(self._changing_setup(case, position, rows, watched))
        return [probe for probes in zip_longest(*by_step) for probe in probes if probe]

    def _changing_setup(self, case: Case, position: int, rows: Sequence[Case], watched: list[int]) -> list[Probe]:
        """Other values for the step, then like steps in its place, and for a `Given` none at all."""
        use = self._usage.of(case)[position]
        stand_ins = (_in_place_of(use.step, other.step) for other in self._usage.stand_ins(use))
        probes = self._swapping("setup", case, position, self._known_variants(case, position, rows), watched, 2)
        probes += self._swapping("setup", case, position, stand_ins, watched, 6)
        probes += self._swapping("setup", case, position, _invented_variants(use), watched, 1)
        if use.kind == "given":
            probes.append(_leaving_out("setup", f"without «{use.step.text}»", case, {position}, watched))
        return probes

    def _positions(self, case: Case, kind: str) -> list[int]:
        return [position for position, use in enumerate(self._usage.of(case)) if use.kind == kind]

    def _known_variants(self, case: Case, position: int, rows: Sequence[Case]) -> Iterator[Step]:
        """The step as other rows have it, and then as the rest of the suite does."""
        use = self._usage.of(case)[position]
        for others in ([self._usage.of(row)[position] for row in rows], self._usage.elsewhere(use)):
            # The last value is mostly what is expected, and the others say of what.
            for other in sorted(others, key=lambda other: other.values[:-1] != use.values[:-1]):
                if other.values != use.values or other.step.arguments != use.step.arguments or other.key != use.key:
                    yield _in_place_of(use.step, other.step)

    def _swapping(
        self, change: Change, case: Case, position: int, steps: Iterator[Step], watched: list[int], most: int = 4
    ) -> list[Probe]:
        """Probes with each of `steps` at `position`. A step that no definition would run is passed over."""
        use = self._usage.of(case)[position]
        probes: dict[Step, Probe] = {}
        for step in steps:
            if step in probes or step == use.step or not _can_be_written(step, case):
                continue
            changed = case.with_step(position, step)
            if use.definition and not self._usage.of(changed)[position].definition:
                continue
            probes[step] = Probe(change, _difference(use.step, step), case, changed, tuple(watched))
            if len(probes) == most:
                break
        return list(probes.values())


def _leaving_out(change: Change, description: str, case: Case, left_out: set[int], watched: list[int]) -> Probe:
    kept = [position for position in range(len(case.steps)) if position not in left_out]
    start = sum(position < case.start for position in kept)
    changed = replace(case, steps=tuple(case.steps[position] for position in kept), start=start)
    return Probe(change, description, case, changed, tuple(map(kept.index, watched)))


def _in_place_of(old: Step, new: Step) -> Step:
    return replace(old, text=new.text, arguments=new.arguments)


def _can_be_written(step: Step, case: Case) -> bool:
    """A changed step is written as plain text, in an outline of one row."""
    is_one_line = step.text == step.text.strip() and "\n" not in step.text
    return is_one_line and not any(f"<{column}>" in step.text for column in case.row)


def _difference(old: Step, new: Step) -> str:
    if old.text == new.text:
        return f"with other data under «{old.text}»"
    return f"with «{new.text}» for «{old.text}»"


def _invented_variants(use: Use) -> Iterator[Step]:
    """The step with one value made up: in its table or doc string first, and then in its text from the last."""
    for round_ in range(2):
        for position, argument in enumerate(use.step.arguments):
            arguments = list(use.step.arguments)
            arguments[position] = _invented_argument(argument, round_)
            yield replace(use.step, arguments=tuple(arguments))
        for position in reversed(range(len(use.values))):
            values = list(use.values)
            values[position] = _invented(values[position], round_)
            yield use.with_values(values)


def _invented_argument(argument: Table | DocString, round_: int) -> Table | DocString:
    if isinstance(argument, DocString):
        content = _LAST_WORD.sub(lambda word: _invented(word[0], round_), argument.content)
        return replace(argument, content=content)
    *rows, last = argument.rows
    return Table((*rows, (*last[:-1], *(_invented(cell, round_) for cell in last[-1:]))))


def _invented(value: str, round_: int) -> str:
    """Another value of the same form. A number goes up and then down, since a check may be of a bound."""
    if re.fullmatch(r"-?[0-9]{1,20}(\.[0-9]{1,6})?", value):
        number = Decimal(value)
        higher = abs(number) * 2 + 101
        lower = number * 0 if number > 0 else number - 1
        return str(lower if round_ else higher)
    if value in _FLIPPED and round_ == 0:
        return _FLIPPED[value]
    return _INVENTED_WORD if round_ == 0 else f"{value}{_INVENTED_WORD}"
