"""The proof of a suite's passing scenarios, as rounds of probes that somebody else runs."""

from collections.abc import Iterator, Mapping, Sequence

from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.suites.case import Case
from wayline.service.core.suites.changes import Changes, Probe
from wayline.service.core.suites.judging import ScenarioJudge
from wayline.service.core.suites.outcomes import Outcome, Outcomes
from wayline.service.core.suites.proof import ScenarioPlace, WeakDefinition
from wayline.service.core.suites.usage import Usage
from wayline.service.core.suites.weakness import DefinitionJudge


class Inquiry:
    """`scenarios` has the passing rows of each scenario. Record the outcomes of each round before taking the next."""

    def __init__(
        self, scenarios: Sequence[Sequence[Case]], usage: Usage, inputs: str, kept: Mapping[str, Outcome]
    ) -> None:
        self._usage = usage
        self.outcomes = Outcomes(usage, inputs, kept)
        self.judges = [ScenarioJudge(rows, usage, self.outcomes) for rows in scenarios]
        self._definitions: dict[Definition | str, DefinitionJudge] = {}
        self._gather_definitions()

    def rounds(self) -> Iterator[list[Probe]]:
        asking = [judge.rounds() for judge in self.judges] + [judge.rounds() for judge in self._definitions.values()]
        while asking:
            asked = {rounds: next(rounds, None) for rounds in asking}
            asking = [rounds for rounds, probes in asked.items() if probes is not None]
            if probes := self.outcomes.to_run(probe for probes in asked.values() for probe in probes or ()):
                yield probes
        for judge in self.judges:
            self._weigh_opposite(judge)

    def weak_definitions(self) -> list[WeakDefinition]:
        """Those that most scenarios rely on come first."""
        found = []
        for judge in self._definitions.values():
            if reason := judge.weakness():
                users = {id(user): place_of(user.rows[0]) for user, _ in judge.users}
                place = {"path": judge.definition.path, "line": judge.definition.line}
                pattern = judge.definition.shown[1:-1]
                found.append(WeakDefinition(**place, pattern=pattern, reason=reason, scenarios=list(users.values())))
        return sorted(found, key=lambda weak: (-len(weak.scenarios), weak.path, weak.line))

    def worth_keeping(self) -> dict[str, Outcome]:
        """The outcomes for a later proof. What left a scenario inconclusive is tried again."""
        undecided = [judge for judge in self.judges if judge.verdict == "inconclusive"]
        again = {self.outcomes.key(probe) for judge in undecided for probe in judge.tried}
        return {key: outcome for key, outcome in self.outcomes.known.items() if key not in again}

    def _gather_definitions(self) -> None:
        checks = [(judge, check) for judge in self.judges for check in Changes(self._usage).checks(judge.rows[0])]
        for judge, check in checks:
            if definition := self._usage.of(judge.rows[0])[check].definition:
                examined = DefinitionJudge(definition, self._usage, self.outcomes)
                self._definitions.setdefault(definition, examined).users.append((judge, check))
        for judge, check in checks:
            opposite = self._usage.opposite(judge.rows[0], check)
            if opposite and opposite.key in self._definitions:
                self._definitions[opposite.key].contraries.append((judge, check))

    def _weigh_opposite(self, judge: ScenarioJudge) -> None:
        """A swap runs the opposite's definition, so what is known of the scenario's own one has the last word."""
        probe = judge.decisive
        if not probe or probe.change != "opposite":
            return
        own = self._definitions.get(self._usage.of(probe.original)[probe.watched[0]].key)
        if not own or own.definition is judge.checks_in(probe)[0].definition:
            return
        if judge.verdict == "proven" and (weakness := own.weakness()):
            judge.verdict, judge.reason = "unproven", f"its check {own.definition.shown} cannot fail: {weakness}"
        elif judge.verdict == "unproven" and own.has_noticed:
            judge.verdict = "inconclusive"
            judge.reason += ", but its own check fails elsewhere, so the opposite is the weak one"


def place_of(case: Case) -> ScenarioPlace:
    scenario = case.source.scenario
    name = scenario.name if case.name == case.source.name else case.name
    return ScenarioPlace(path=case.source.path, line=scenario.line, name=name)
