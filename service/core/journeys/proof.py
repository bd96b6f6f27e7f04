"""What the proof found: whether each scenario notices when its actions do not happen."""

from collections.abc import Sequence
from typing import Literal

from pydantic import computed_field

from wayline.service.core.shape import Shape

ProofVerdict = Literal["proven", "unproven", "inconclusive", "not applicable"]

ThenVerdict = Literal["noticed", "blind", "hollow", "inconclusive", "not applicable"]
"""What a `Then` did in a probe with no `When`s: failed (noticed) or passed (blind). A hollow one checks nothing."""


ProbeKind = Literal["without its When steps", "without its last action", "with its writes lost"]

ProbeVerdict = Literal["noticed", "missed", "inconclusive", "not applicable"]
"""What a scenario did in a probe: failed (noticed), passed (missed), or broke before the probe's change."""


class ProbeProof(Shape):
    """What came of a probe that leaves out the last action, or loses the writes."""

    probe: ProbeKind
    verdict: ProbeVerdict
    detail: str


class Gap(Shape):
    """A fault that a scenario would not notice."""

    probe: ProbeKind
    missed: str
    advice: str
    """A sentence on what to check instead."""

    def __str__(self) -> str:
        return f"{self.missed}. {self.advice}"


class ThenProof(Shape):
    keyword: str
    text: str
    line: int | None = None
    verdict: ThenVerdict
    detail: str = ""
    warnings: list[str] = []


class ScenarioProof(Shape):
    name: str
    path: str
    line: int
    verdict: ProofVerdict
    reason: str
    thens: list[ThenProof] = []
    probes: list[ProbeProof] = []
    gaps: list[Gap] = []
    fingerprint: str
    """A hash of the scenario and its definitions. A waiver lasts while it is the same."""
    inputs: str
    """A hash of all that the probes depend on. The verdict is kept while it is the same."""
    kept: bool = False
    waiver: str | None = None
    """A person's reason for accepting the verdict."""
    waiver_lapsed: bool = False

    @property
    def lacks_proof(self) -> bool:
        return self.verdict in {"unproven", "inconclusive"}

    @property
    def needs_waiver(self) -> bool:
        return self.lacks_proof or bool(self.gaps)

    @property
    def blocks(self) -> bool:
        """Whether the scenario keeps a test from being accepted, by its verdict or by a gap."""
        return self.needs_waiver and self.waiver is None

    @property
    def fault(self) -> str:
        """Why the scenario needs a waiver."""
        if self.lacks_proof:
            return f"{self.name!r} is {self.verdict}: {self.reason}"
        return f"{self.name!r} has a gap: {self.gaps[0].missed}"


class Proof(Shape):
    scenarios: list[ScenarioProof] = []
    warnings: list[str] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def holds(self) -> bool:
        """Whether every verdict is good or waived. Gaps do not count."""
        return not any(scenario.blocks and scenario.lacks_proof for scenario in self.scenarios)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def holds_strictly(self) -> bool:
        """Whether the proof holds, and every gap is waived too."""
        return not any(scenario.blocks for scenario in self.scenarios)


class Rehearsal(Shape):
    """How a test ran twice with no reset, as its monitor would."""

    refusal: str | None
    """Why a promotion would refuse the test."""


def join(proofs: Sequence[Proof]) -> Proof:
    return Proof(
        scenarios=[scenario for proof in proofs for scenario in proof.scenarios],
        warnings=list(dict.fromkeys(warning for proof in proofs for warning in proof.warnings)),
    )
