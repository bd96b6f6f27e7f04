"""What the proof found: whether each scenario notices when its actions do not happen."""

from collections.abc import Sequence
from typing import Literal

from pydantic import computed_field

from wayline.service.core.shape import Shape

ProofVerdict = Literal["proven", "unproven", "inconclusive", "not applicable"]

ThenVerdict = Literal["noticed", "blind", "hollow", "inconclusive", "not applicable"]
"""What a `Then` did in a probe with no `When`s: failed (noticed) or passed (blind). A hollow one checks nothing."""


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
    fingerprint: str
    """A hash of the scenario and its definitions. A waiver lasts while it is the same."""
    inputs: str
    """A hash of all that the probes depend on. The verdict is kept while it is the same."""
    kept: bool = False
    waiver: str | None = None
    """A person's reason for accepting the verdict."""
    waiver_lapsed: bool = False

    @property
    def needs_waiver(self) -> bool:
        return self.verdict in {"unproven", "inconclusive"}

    @property
    def blocks(self) -> bool:
        return self.needs_waiver and self.waiver is None


class Proof(Shape):
    scenarios: list[ScenarioProof] = []
    warnings: list[str] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def holds(self) -> bool:
        return not any(scenario.blocks for scenario in self.scenarios)


def join(proofs: Sequence[Proof]) -> Proof:
    return Proof(
        scenarios=[scenario for proof in proofs for scenario in proof.scenarios],
        warnings=list(dict.fromkeys(warning for proof in proofs for warning in proof.warnings)),
    )
