import json
import shutil
from pathlib import Path

import pytest

from wayline.service.core.contract.check import check
from wayline.tui.cli.check_inputs import check_inputs

CASES = Path(__file__).parents[2] / "cases/suites"
EXPECTED = {file.parent.name: json.loads(file.read_text()) for file in sorted(CASES.glob("*/expect.json"))}


@pytest.mark.parametrize("case", [name for name, expected in EXPECTED.items() if "statuses" not in expected])
def test_each_suite_gives_its_expected_findings(case, tmp_path, monkeypatch):
    monkeypatch.setattr("wayline.service.host.suites.gems._SYSTEM_HOMES", [])
    folder = shutil.copytree(CASES / case, tmp_path / case)
    expected = EXPECTED[case]
    report = check(*check_inputs([folder], base=folder))
    errors = [each for each in report.findings if each.severity == "error"]
    unused = [f"{each.path}:{each.line}" for each in report.findings if each.code == "UNUSED_DEFINITION"]
    assert report.scenarios == expected["scenarios"]
    assert {each.code for each in errors} == set(expected["errors"])
    assert [f"{each.path}:{each.line}" for each in errors] == expected.get("errorsAt", [])
    assert {each.code for each in report.findings if each.severity == "warning"} >= set(expected["warnings"])
    assert unused == expected.get("unusedAt", [])
    assert report.steps_checked == expected.get("stepsChecked", case != "steps-from-a-package")
