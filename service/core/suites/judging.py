"""The rules by which a scenario is judged. They ask for probes round by round, so that many run in one invocation."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from wayline.service.core.journeys.proof import ProofVerdict
from wayline.service.core.suites.case import Case
from wayline.service.core.suites.changes import Changes, Probe
from wayline.service.core.suites.outcomes import Outcomes
from wayline.service.core.suites.usage import Usage, Use
from wayline.service.core.text import counted

SEVERAL = 2
"""How many other values a check must hold for before that counts against it."""
_MOST_ROWS = 12
_MOST_SETUPS = 10


@dataclass
class ScenarioJudge:
    """Judges a scenario, or the rows of an outline as one. All of them have passed."""

    rows: Sequence[Case]
    usage: Usage
    outcomes: Outcomes
    verdict: ProofVerdict | None = None
    reason: str = ""
    decisive: Probe | None = None
    tried: list[Probe] = field(default_factory=list)

    def rounds(self) -> Iterator[list[Probe]]:
        """Yields the probes whose outcomes it needs next, until it has a verdict."""
        changes = Changes(self.usage)
        if not changes.checks(self.rows[0]):
            self._judge_without_checks()
            return
        yield from self._without_action(changes)
        for stage in self._stages(changes):
            if self.verdict:
                return
            yield from self._try(stage)
        for survivors in self._survivors() if not self.verdict else ():
            if (yield from self._confirm(survivors)):
                return
        if not self.verdict:
            self._give_up()

    def checks_in(self, probe: Probe) -> list[Use]:
        return [self.usage.of(probe.case)[position] for position in probe.watched]

    def _judge_without_checks(self) -> None:
        kinds = {use.kind for use in self.usage.of(self.rows[0])[self.rows[0].start :]}
        if kinds == {"unknown"}:
            self.verdict, self.reason = "inconclusive", "every keyword is *, so no step is known to be a check"
        else:
            self.verdict, self.reason = "unproven", "it has no Then"

    def _without_action(self, changes: Changes) -> Iterator[list[Probe]]:
        """A row may rightly expect what was so already, so an outline is unproven only if no row notices."""
        first = changes.without_action(self.rows[0])
        yield from self._try(first)
        if survivors := self.outcomes.ending("missed", first):
            rows = self.rows[1:][:: len(self.rows) // _MOST_ROWS + 1]
            yield from self._try([probe for row in rows for probe in changes.without_action(row)])
            if not self.verdict:
                yield from self._confirm(survivors)

    def _stages(self, changes: Changes) -> Iterator[list[Probe]]:
        """The other changes. A stage is worked out only when it is reached."""
        if self.verdict:
            return
        case = self.rows[0]
        checks = changes.checks(case)
        known = [changes.with_known_values(case, check, self.rows) for check in checks]
        # A check that crashed without the action may have hidden a later one that notices.
        later = [probe for check in checks[1:] for probe in changes.without_action(case, check)]
        yield [*later, *(probe for probes in known for probe in probes[:1])]
        invented = [changes.with_invented_values(case, check) for check in checks]
        yield [*(probe for probes in known for probe in probes[1:]), *chain(*invented)]
        yield [probe for check in checks for probe in changes.with_opposite(case, check)]
        setups = changes.with_other_setup(case, self.rows)
        yield setups[:2]
        yield setups[2:_MOST_SETUPS]

    def _try(self, probes: list[Probe]) -> Iterator[list[Probe]]:
        if probes:
            yield probes
        self.tried += probes
        for probe in self.outcomes.ending("noticed", probes)[:1]:
            self._decide("proven", f"it fails {probe.description}", probe)

    def _survivors(self) -> Iterator[list[Probe]]:
        """The groups of probes that passed and that count against the scenario."""
        missed = self.outcomes.ending("missed", self.tried)
        yield from ([probe] for probe in missed if probe.change == "opposite")
        by_check = defaultdict(list)
        for probe in missed:
            if probe.change == "value":
                by_check[probe.watched[0]].append(probe)
        for check, probes in by_check.items():
            if counts_against(self.usage.of(self.rows[0])[check], probes):
                yield probes

    def _confirm(self, survivors: list[Probe]) -> Generator[list[Probe], None, bool]:
        """Runs a survivor alone, since what ran before it may have done its work. Says whether that decided."""
        alone = replace(survivors[0], alone=True)
        yield from self._try([alone])
        if self.outcomes[alone].ending == "missed":
            self._decide("unproven", f"it passes {all_of(survivors)}", alone)
        return self.verdict is not None

    def _decide(self, verdict: ProofVerdict, reason: str, probe: Probe) -> None:
        row = f" (in the row at line {probe.original.source.line})" if probe.original.row else ""
        self.verdict, self.reason, self.decisive = verdict, reason + row, probe

    def _give_up(self) -> None:
        self.verdict = "inconclusive"
        self.reason = "no change decided" if self.tried else "it has no action, value or Given to change"
        for probe in self.outcomes.ending("crashed", self.tried)[:1]:
            self.reason += f"; it crashes {probe.description}: {self.outcomes[probe].detail}"


def counts_against(check: Use, survivors: Sequence[Probe]) -> bool:
    """Whether a check holds for too many other values. Most values satisfy a check of absence."""
    return len(survivors) >= SEVERAL and not check.is_negative


def all_of(survivors: Sequence[Probe]) -> str:
    first, *others = survivors
    return first.description + (f", and with {counted(len(others), 'more value')}" if others else "")
