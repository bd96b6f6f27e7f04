import json
import shutil
from pathlib import Path

import pytest

from wayline.service.core.contract.check import check
from wayline.service.core.errors import BadFiles
from wayline.tui.cli.check_inputs import check_inputs

CASES = Path(__file__).parents[1] / "cases"
FEATURE = "Feature: Loans\n  Scenario: Borrow\n    When I borrow\n"
JOURNEY = "user-journey-tests/features/a.feature"
OWN_STEPS = "user-journey-tests/step_definitions"


@pytest.fixture
def found(cli):
    """Writes files, and gives the findings of the command's own function, without starting a process."""

    def run(files, *paths, steps=()):
        for path, text in files.items():
            cli.write(path, text)
        report = check(*check_inputs(*([cli.cwd / path for path in each] for each in (paths, steps)), base=cli.cwd))
        unchecked = ["not checked"] if report.features_with_unchecked_steps else []
        return [f"{each.path} {each.code}" for each in report.findings] + unchecked

    return run


@pytest.mark.parametrize("case", sorted(file.parent.name for file in CASES.glob("*/case.feature")))
def test_each_case_gives_its_expected_result(cli, case):
    folder = shutil.copytree(CASES / case, cli.cwd / case)
    expected = json.loads((folder / "expect.json").read_text())
    steps = ["--steps", folder / "steps"] if (folder / "steps").is_dir() else []
    report = cli.json("check", folder, *steps, status=1 if expected["errors"] else 0)
    errors, warnings = (
        {each["code"] for each in report["findings"] if each["severity"] == severity}
        for severity in ("error", "warning")
    )
    assert (report["scenarios"], errors, report["stepsChecked"]) == (
        expected["scenarios"],
        set(expected["errors"]),
        bool(steps),
    )
    assert warnings >= set(expected["warnings"])


def test_an_empty_tree_fails_and_a_missing_one_is_bad_input(cli):
    assert "NO_FEATURES" in cli("check", status=1).stdout
    assert "nowhere: there is no such file or folder" in cli("check", "nowhere", status=2).stderr


def test_it_says_when_steps_were_not_checked(cli):
    cli.write("a.feature", FEATURE)
    assert "Steps were not checked in 1 feature" in cli("check").stderr


def test_users_text_stays_text_in_a_terminal_and_in_github_annotations(cli):
    cli.write("a,b.feature", "Feature: A\nScenario: B\nWhen <x>\nExamples:\n|x|\n|5%\\n::error::\x1b[2J|")
    cli.write("steps.js", "When('quite another thing', f)")
    tail = '\ufffd[2J" (from the row at line 6)'
    assert cli("check", "--quiet", status=1).stdout.splitlines() == [
        f'a,b.feature:3: error UNDEFINED_STEP: no definition matches "5%\\n::error::{tail}',
        "1 scenario in 1 feature, 1 definition: 1 error, 0 warnings, 1 for information",
    ]
    assert cli("check", "--format", "github", status=1).stdout.splitlines()[:2] == [
        f'::error file=a%2Cb.feature,line=3,title=UNDEFINED_STEP::no definition matches "5%25%0A::error::{tail}',
        '::notice file=steps.js,line=1,title=UNUSED_DEFINITION::"quite another thing" is used by no scenario',
    ]


def test_wayline_toml_names_features_definitions_and_severities(cli):
    cli.write("wayline.toml", 'features = ["specs"]\n[check]\nsteps = ["glue"]\nseverity.UNDEFINED_STEP = "warning"')
    for path, text in {"specs/a.feature": FEATURE, "old/b.feature": "", "old/a.js": "When('I borrow', f)"}.items():
        cli.write(path, text)
    cli.write("glue/a.js", "When('I return', f)")
    findings = cli.json("check", cwd=cli.cwd / "specs")["findings"]
    assert [(each["code"], each["severity"]) for each in findings] == [
        ("UNUSED_DEFINITION", "info"),
        ("UNDEFINED_STEP", "warning"),
    ]


def test_an_unknown_code_in_wayline_toml_is_refused_at_its_line(found):
    with pytest.raises(BadFiles, match=r"wayline.toml:3: UNDEFINED is not a code .* did you mean UNDEFINED_STEP"):
        found({"wayline.toml": '[check.severity]\nBAD_TAG = "info"\nUNDEFINED = "info"'})


@pytest.mark.parametrize(
    ("feature", "definitions"),
    [
        ("features/loans/a.feature", "features/step_definitions/a.js"),
        ("e2e/features/a.feature", "e2e/steps/a.js"),
        ("src/test/resources/features/a.feature", "src/test/js/a.js"),
        ("specs/a.feature", "specs/a.js"),
    ],
)
def test_definitions_are_found_in_their_usual_places_even_for_one_file(found, feature, definitions):
    files = {"package.json": "{}", feature: FEATURE + "    Then I owe\n", definitions: "When('I borrow', f)"}
    assert found(files, feature) == [f"{feature} UNDEFINED_STEP"]


def test_a_definition_is_called_unused_only_when_all_its_features_were_checked(found):
    files = {
        "features/a.feature": FEATURE,
        "features/b.feature": FEATURE,
        "features/a.js": "When('I borrow', f); When('x', f)",
    }
    assert found(files, "features/a.feature") == []
    assert found(files, "features") == ["features/a.js UNUSED_DEFINITION"]


def test_ignored_and_installed_files_are_not_read(found):
    copies = {f"{folder}/a.js": "When('I borrow', f)" for folder in ("src", "dist", "node_modules/x", "vendor")}
    assert found({".gitignore": "dist/", "a.feature": FEATURE, "env/site-packages/b.feature": ""} | copies) == []


def test_separately_built_modules_may_define_the_same_step(found):
    module = {"package.json": "{}", "a.feature": FEATURE, "a.js": "When('I borrow', f)"}
    assert found({f"{name}/{path}": text for name in "ab" for path, text in module.items()}) == []


def test_ready_made_steps_count_only_for_features_that_wayline_runs(found):
    text = FEATURE + '    Then I see "Borrowed"\n'
    files = {JOURNEY: text, "features/a.feature": text, f"{OWN_STEPS}/a.js": "When('I borrow', () => {})"}
    assert found(files) == ["not checked"]
    assert found({"features/a.rb": "When('I borrow') { }"}) == ["features/a.feature UNDEFINED_STEP"]
    assert found({}, steps=[OWN_STEPS]) == []
    assert found({f"{OWN_STEPS}/b.js": "Then('I see {}', () => {})"}, JOURNEY) == []


def test_real_features_have_only_the_faults_that_are_in_them(corpora):
    report = check(*check_inputs([corpora / "whitehall"], base=corpora))
    assert (report.scenarios, report.findings) == (269, [])


def test_annotations_have_paths_from_the_repositorys_root_wherever_the_check_runs(cli):
    for path, text in {".git/HEAD": "", "shop/features/a.feature": "Feature: A", "desk/notes.txt": ""}.items():
        cli.write(path, text)
    for folder, paths in [("shop", []), ("shop/features", []), ("desk", ["../shop"])]:
        printed = cli("check", *paths, "--format", "github", cwd=cli.cwd / folder, status=1).stdout
        assert printed.startswith("::error file=shop/features/a.feature,line=1,")


def test_after_a_baseline_only_new_findings_fail_even_when_lines_move(cli):
    old = "  @wip\n  Scenario: Later\n    When I borrow\n  @a @a\n  Scenario: Old\n    When I wander\n"
    cli.write(".git/HEAD", "")
    cli.write("features/a.js", "When('I borrow', f)")
    cli.write("features/a.feature", FEATURE + old)
    cli.write("features/b.feature", "Feature: Empty")
    assert "4 in the baseline" in cli("check", "--baseline").stdout
    cli("check", "features/a.feature", "--baseline")
    assert (cli.cwd / "wayline-baseline.json").read_text().count('"path"') == 4

    cli.write("features/a.js", "\n\nWhen('I borrow', f); When('I wonder', f)")
    cli.write("features/a.feature", f"# A note\n\n{FEATURE}{old}")
    assert cli.json("check", cwd=cli.cwd / "features")["baselined"] == 4
    assert "4 errors" in cli("check", "--no-baseline", status=1).stdout

    cli.write("features/a.feature", f"{FEATURE}    When I wander\n{old}    When I wander\n")
    findings = cli.json("check", status=1)["findings"]
    assert [each["line"] for each in findings if each["severity"] == "error"] == [4, 11]


def test_a_baseline_never_hides_that_nothing_was_checked_and_a_broken_one_is_refused(cli):
    assert "NO_FEATURES" in cli("check", "--baseline", status=1).stdout
    cli.write("a.feature", FEATURE)
    cli.write("wayline-baseline.json", '{"findings": [\n<<<<<<< HEAD\n')
    assert "wayline-baseline.json:2: this is not JSON" in cli("check", status=2).stderr
