"""Reports are held to features as the Cucumber runner read those."""

import json

import pytest

from wayline.service.core.reports.read import read_report
from wayline.service.host.reported_features import hold_to_features

FEATURES = {
    "a.feature": "Fonctionnalité: A\nScénario: Short\nSoit x\nAlors y\nScénario: Lost\nSoit x\n",
    "a.feature.md": "# Feature: A\n## Scenario: Short\n* Given x\n* Then y\n## Scenario: Lost\n* Given x\n",
}


@pytest.mark.parametrize(("name", "language"), [("a.feature", "fr"), ("a.feature.md", "en")])
def test_a_feature_in_the_configured_language_or_in_markdown_is_held_to_its_results(tmp_path, name, language):
    (tmp_path / "features").mkdir()
    (tmp_path / "features" / name).write_text(FEATURES[name], "utf-8")
    (tmp_path / "features/a.js").write_text("Given('x', f);")
    (tmp_path / "cucumber.yml").write_text(f"default: --language {language}")
    short = {"name": "Short", "steps": [{"name": "x", "result": {"status": "passed"}}]}
    report = read_report("cucumber.json", json.dumps([{"uri": f"features/{name}", "elements": [short]}]).encode())
    missing = hold_to_features({None: report}, tmp_path / "features")
    assert [scenario.name for scenario in missing] == ["Lost"]
    assert [scenario.status for scenario in report.scenarios] == ["undefined"]
