"""The verdicts that the service is sent for the features that Wayline runs itself."""

import pytest

from wayline.service.core.journeys.proof import Gap, Proof, ScenarioProof
from wayline.tui.cli.own_proof import verdicts_of

GAP = Gap(probe="with its writes lost", missed="it still passes", advice="Load the page again.")


@pytest.mark.parametrize(("gaps", "verdict"), [([], "proven"), ([GAP], "unproven")])
def test_a_scenario_with_a_gap_is_not_shown_as_proven(tmp_path, gaps, verdict):
    feature = tmp_path / "notes.feature"
    feature.write_text("Feature: F\nScenario: S\nWhen I save\nThen it is saved\n")
    place = {"name": "S", "path": "notes.feature", "line": 2}
    judged = ScenarioProof(**place, verdict="proven", reason="it fails", gaps=gaps, fingerprint="", inputs="")
    [sent] = verdicts_of(tmp_path, [feature], Proof(scenarios=[judged]))
    assert (sent.verdict, "Load the page again" in sent.reason) == (verdict, bool(gaps))
