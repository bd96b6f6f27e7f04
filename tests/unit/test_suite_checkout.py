"""What is read from a suite's checkout, and what its runner is handed, with no runner started."""

import re

import pytest

from tests.fixtures.suites import commit_all
from wayline.service.core.suites.case import Case
from wayline.workers.suites.adapters.adapter import Request
from wayline.workers.suites.adapters.playwright import Playwright
from wayline.workers.suites.programs import environment_of
from wayline.workers.suites.project_copy import ProjectCopy
from wayline.workers.suites.since import changed_since
from wayline.workers.suites.suite import find_suite

FILES = {
    "features/lamp.feature": (
        "Feature: Lamp\n  @wip\n  Scenario: Lit\n    Then it is lit\n  Scenario: Warm\n    Then it is warm\n"
        "  Scenario: Clean\n    Then it is clean\n"
    ),
    "features/steps/light.py": (
        "from behave import then\ndef must(holds):\n    assert holds\n"
        "@then('it is lit')\ndef lit(context):\n    must(context.lit)\n"
    ),
    "features/steps/heat.py": (
        "from behave import then\nfrom light import must\n"
        "@then('it is warm')\ndef warm(context):\n    must(context.warm)\n"
    ),
    "features/steps/dust.py": "from behave import then\n@then('it is clean')\ndef clean(context):\n    assert 1\n",
    "README.md": "A lamp",
}


@pytest.fixture
def checkout(tmp_path):
    for path, text in FILES.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    return tmp_path


@pytest.mark.parametrize(
    ("path", "old", "new", "names"),
    [
        ("features/lamp.feature", "  @wip\n", "", ["Lit"]),
        ("features/steps/light.py", "assert holds", "pass", ["Lit", "Warm"]),
        ("features/steps/dust.py", None, None, ["Clean"]),
        ("README.md", "lamp", "light", []),
    ],
)
def test_since_sees_a_dropped_tag_an_imported_helper_and_a_removed_definition(checkout, path, old, new, names):
    commit_all(checkout)
    if old:
        (checkout / path).write_text(FILES[path].replace(old, new))
    else:
        (checkout / path).unlink()
    suite = find_suite(checkout)
    assert [case.name for case in changed_since(suite, list(map(Case.of, suite.pickles())), "main")] == names


def test_features_about_vendors_are_the_teams_own(checkout):
    for folder in ("features/vendor/orders", "vendor/gem/features"):
        (checkout / folder).mkdir(parents=True)
        (checkout / folder / "a.feature").write_text("Feature: A\n")
    assert find_suite(checkout).feature_paths == ["features/lamp.feature", "features/vendor/orders/a.feature"]
    copy = ProjectCopy(checkout)
    copy.restore()
    assert [(copy.root / path).is_symlink() for path in ("features/vendor", "vendor")] == [False, True]
    copy.remove()


def test_a_runner_gets_no_key_of_waylines_and_nowhere_to_publish(checkout, monkeypatch):
    monkeypatch.setenv("WAYLINE_MASTER_KEY", "private")
    monkeypatch.setenv("CUCUMBER_PUBLISH_ENABLED", "true")
    (checkout / "wayline.toml").write_text('[suites.own]\nenv = { CUCUMBER_PUBLISH_TOKEN = "private" }\n')
    environment = environment_of(find_suite(checkout), checkout)
    assert "private" not in environment.values()
    assert environment["CUCUMBER_PUBLISH_ENABLED"] == "false"
    assert re.fullmatch("[a-z-]+", environment["CUCUMBER_PUBLISH_URL"])


def test_a_monitors_tags_reach_playwright_with_no_sign_that_a_shell_reads(checkout):
    copy = ProjectCopy(checkout)
    tag = "@größe-1;`a`$b&'c\""
    ((*_, pattern),) = Playwright(find_suite(checkout), copy).commands(Request([], tag))
    copy.remove()
    assert set(";`$&'\"").isdisjoint(pattern)
    assert re.search(pattern, f"Sizes {tag}")
    assert not re.search(pattern, "Sizes @größe")
