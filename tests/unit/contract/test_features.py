from datetime import date

import pytest

from tests.fixtures.contract import check_files, places
from wayline.service.core.contract.findings import Code
from wayline.service.core.contract.tags import Wip, pass_of, promise_ids, wip_of

WIP = "@wip @wip-owner:team-loans @wip-since:2026-03-01"


def feature(tags="", step="I borrow"):
    return f"Feature: Loans\n{tags}\nScenario: Borrow\nWhen {step}\n"


def bound(*patterns, step="I borrow"):
    return {"a.feature": feature(step=step), "a.js": "".join(f"When({each}, () => {{}});\n" for each in patterns)}


BROKEN = {
    Code.NO_FEATURES: ({}, "error", 1),
    Code.PARSE_ERROR: ({"a.feature": feature() + "Thn I have it\n"}, "error", 5),
    Code.NO_SCENARIOS: ({"a.feature": "\nFeature: Loans\n"}, "error", 2),
    Code.NO_STEPS: ({"a.feature": "Feature: Loans\nScenario: Borrow\n"}, "error", 2),
    Code.NO_EXAMPLES: ({"a.feature": "Feature: Loans\nScenario Outline: Borrow\nWhen I borrow <n>\n"}, "error", 2),
    Code.BAD_TAG: ({"a.feature": feature("@defect:none")}, "error", 2),
    Code.DUPLICATE_TAG: ({"a.feature": feature("@loans @loans")}, "error", 2),
    Code.WIP_INCOMPLETE: ({"a.feature": feature("@wip")}, "error", 2),
    Code.UNDEFINED_STEP: ({"a.feature": feature() + "Then I owe\n", "a.js": "When('I borrow', f)"}, "error", 5),
    Code.AMBIGUOUS_STEP: (bound("'I borrow'", "'I {word}'"), "error", 4),
    Code.UNSUPPORTED_PARAMETER: (bound("'I {verb}'"), "error", 1),
    Code.UNREADABLE_DEFINITION: (bound("`I ${verb()}`"), "warning", 1),
    Code.SLOW_DEFINITION: (bound("/^(a|aa|a?)+$/", step="a" * 60 + "!"), "warning", 1),
    Code.MISSPELT_KEYWORD: (
        {"a.feature": "Feature: Loans\nScenario: Borrow\nGven a card\nWhen I borrow"},
        "warning",
        3,
    ),
    Code.DUPLICATE_NAME: ({"a.feature": feature() + "Scenario: Borrow\nWhen I return"}, "warning", 5),
    Code.UNUSED_DEFINITION: (bound("'I borrow'", "'I return'"), "info", 2),
}


@pytest.mark.parametrize("code", sorted(set(Code) - {Code.UNREAD_STEPS, Code.OUTDATED_JOURNEY_TEST}))
def test_each_code_is_the_only_finding_of_its_broken_fixture(code):
    files, severity, line = BROKEN[code]
    report = check_files(files)
    assert [(each.code, each.severity, each.line) for each in report.findings] == [(code, severity, line)]
    assert report.passed == (severity != "error")


def test_a_sound_suite_has_no_findings():
    assert check_files(bound("'I borrow'")).findings == []


def test_a_project_changes_a_codes_severity():
    assert check_files(BROKEN[Code.BAD_TAG][0], {"BAD_TAG": "warning"}).passed
    assert not check_files(BROKEN[Code.UNUSED_DEFINITION][0], {"UNUSED_DEFINITION": "error"}).passed


def test_a_file_that_cannot_be_read_does_not_hide_the_others_faults():
    report = check_files(
        {"a.feature": b"Feature: \xe9\n", "b.feature": "", "c.feature": feature(), "a.js": "When('x', f)"}
    )
    assert [(each.path, each.code) for each in report.findings] == [
        ("a.feature", "PARSE_ERROR"),
        ("b.feature", "NO_SCENARIOS"),
        ("c.feature", "UNDEFINED_STEP"),
    ]


@pytest.mark.parametrize("tags", ["@promise:PR-1.a_b @promise:2", "@defect:7", "@qa:x-1", "@manual", "@jira:X/1", WIP])
def test_tags_in_the_vocabulary_pass(tags):
    assert check_files({"a.feature": feature(tags)}).findings == []


MALFORMED = """
    @promise @promise: @promise:-a @promise:a/b @promise:é @defect:0 @defect:-1 @defect:٣ @qa: @wip:soon @manual:yes
    @wip-owner: @wip-since:2026-02-30 @wip-since:20260301 @wip-since:2026-3-1 @Promise:A @wip_owner:a
"""


@pytest.mark.parametrize("tag", MALFORMED.split())
def test_malformed_tags_are_refused(tag):
    assert places(check_files({"a.feature": feature(tag)})) == [("BAD_TAG", 2)]


INHERITING = """\
{}
Feature: Loans
  {}
  Rule: Limits
    {}
    Scenario Outline: Borrow
      When I borrow <n>
      {}
      Examples:
        | n |
        | 1 |
      {}
      Examples:
        | n   |
        | two |
"""


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        (["@wip", "@wip-owner:a", "@wip-since:2026-03-01", "", ""], []),
        (["@wip-owner:a", "@wip", "", "@wip-since:2026-03-01", ""], [("WIP_INCOMPLETE", 3)]),
        (["", "", "", "", "@wip @wip-owner:a @wip-since:soon"], [("BAD_TAG", 12), ("WIP_INCOMPLETE", 12)]),
        (["@a", "", "", "@a", ""], [("DUPLICATE_TAG", 8)]),
        (["", "", "", "@a", "@a"], []),
        (["@qa:", "", "", "", ""], [("BAD_TAG", 1)]),
    ],
)
def test_tags_are_inherited_from_feature_rule_and_examples(tags, expected):
    assert places(check_files({"a.feature": INHERITING.format(*tags)})) == expected


def test_outlines_are_bound_row_by_row_and_wip_rows_are_information():
    steps = {"a.js": "When('I borrow {int}', f)"}
    (finding,) = check_files({"a.feature": INHERITING.format(*[""] * 5)} | steps).findings
    assert (finding.severity, finding.line) == ("error", 7)
    assert finding.message == (
        'no definition matches "I borrow two" (from the row at line 15); the nearest is "I borrow {int}" (a.js:1)'
    )
    excused = check_files({"a.feature": INHERITING.format(*[""] * 4, WIP)} | steps, {"UNDEFINED_STEP": "warning"})
    assert [(each.code, each.severity) for each in excused.findings] == [("UNDEFINED_STEP", "info")]


@pytest.mark.parametrize(("second", "severity"), [(WIP, "info"), ("", "error")])
def test_a_backgrounds_step_is_reported_once_and_excused_only_if_every_scenario_is_wip(second, severity):
    text = f"Feature: A\nBackground:\nGiven a card\n{WIP}\nScenario: B\nWhen x\n{second}\nScenario: C\nWhen x\n"
    report = check_files({"a.feature": text, "a.js": "When('x', f)"})
    assert [(each.line, each.severity) for each in report.findings] == [(3, severity)]


@pytest.mark.parametrize(
    "line", ["Gven a", "Givne a", "given a", "GIVEN a", "Given: a", "Wehn a", "Adn a", "Scenaro: a"]
)
def test_a_slip_in_a_keyword_is_found(line):
    report = check_files({"a.feature": f"Feature: A\nScenario: B\n# {line}\n{line}\nWhen I borrow"})
    assert places(report) == [("MISSPELT_KEYWORD", 4)]


@pytest.mark.parametrize("line", ["The desk is shut", "They queue", "Any member may", "when it rains", "and so on"])
def test_prose_is_no_slip(line):
    assert check_files({"a.feature": f"Feature: A\n{line}\nScenario: B\n{line}\nWhen I borrow"}).findings == []


def test_slips_are_found_in_headings_and_in_other_languages():
    text = "# language: fr\nFonctionnalité: A\nContxte:\nSoit x\nScénario: B\nQaund y\nAlors z\n"
    assert places(check_files({"a.feature": text})) == [("MISSPELT_KEYWORD", 3), ("MISSPELT_KEYWORD", 6)]


def test_the_vocabulary_gives_promises_passes_and_the_innermost_owner():
    tags = ["@promise:B", "@wip-owner:outer", "@promise:A", "@promise:B", "@promise:", *WIP.split()]
    assert promise_ids(tags) == ["B", "A"]
    assert wip_of(tags) == Wip("team-loans", date(2026, 3, 1))
    assert wip_of(tags).age_in_days(date(2026, 3, 11)) == 10
    assert wip_of(["@wip-owner:a"]) is None
    assert [pass_of(each) for each in ([], ["@wip"], ["@wip", "@manual"])] == ["gating", "wip", None]


def test_a_step_in_the_wrong_case_is_pointed_to_its_definition():
    findings = check_files(bound("'I borrow'", "'A BROOM'", step="I BORROW")).findings
    assert 'the nearest is "I borrow"' in findings[0].message
