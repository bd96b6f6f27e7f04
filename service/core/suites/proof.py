"""What the proof of a suite found."""

from collections.abc import Sequence

from pydantic import computed_field

from wayline.service.core.journeys.proof import ProofVerdict
from wayline.service.core.shape import Shape

PROOF_FILE = "proof.json"


class ScenarioPlace(Shape):
    path: str
    line: int
    name: str


class ScenarioVerdict(ScenarioPlace):
    """The verdict on a scenario, or on an outline with all its rows."""

    verdict: ProofVerdict
    reason: str
    """The change that the scenario noticed or missed, or why none decided."""
    failing: bool = False
    """Whether the scenario fails as it stands, so that nothing could be tried."""
    meaning: str = ""
    """The hash of what the scenario does, by which the service knows which text the verdict is for."""
    fingerprint: str = ""
    """A hash of the scenario and its definitions. A waiver lasts while it is the same."""
    kept: bool = False
    waiver: str | None = None
    waiver_lapsed: bool = False

    @property
    def blocks(self) -> bool:
        return self.failing or (self.verdict == "unproven" and self.waiver is None)


class WeakDefinition(Shape):
    """A `Then` definition that never noticed anything, and that passed where a check should fail."""

    path: str
    line: int
    pattern: str
    reason: str
    scenarios: list[ScenarioPlace]
    """The scenarios that rely on the definition."""


class SuiteProof(Shape):
    scenarios: list[ScenarioVerdict] = []
    weak_definitions: list[WeakDefinition] = []
    errors: list[str] = []
    """What went wrong outside any scenario when the suite ran as it stands."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def holds(self) -> bool:
        return not self.errors and not any(scenario.blocks for scenario in self.scenarios)


def join(proofs: Sequence[SuiteProof]) -> SuiteProof:
    return SuiteProof(
        scenarios=[scenario for proof in proofs for scenario in proof.scenarios],
        weak_definitions=[definition for proof in proofs for definition in proof.weak_definitions],
        errors=[error for proof in proofs for error in proof.errors],
    )
