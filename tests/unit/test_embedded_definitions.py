"""Whether a promoted monitor's definitions are still the project's."""

import pytest

from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.monitors.embedded import changed_file, matcher_of, statements_of
from wayline.workers.testing.promotion.compile import compile_monitor

STEPS = "user-journey-tests/step_definitions/a.js"
SUPPORT = "user-journey-tests/support/b.js"
FILES = {
    STEPS: 'const WAIT = 5;\nWhen("I pay", () => { pay(WAIT); });\nThen("unused", () => refund());\n',
    SUPPORT: 'function pay(n) { send("pay", n); }\nconst send = () => 1;\nfunction refund() { return 2; }\n',
}


def _changed(script, files):
    return changed_file(script, statements_of(files.items()), matcher_of(files.items()))


@pytest.fixture(scope="module")
async def script():
    pickles = compile_pickles(parse_feature("f.feature", 'Feature: F\nScenario: S\nWhen I pay\nThen I see "Paid"'))
    return (await compile_monitor(pickles, ["id"], FILES)).script


@pytest.mark.parametrize(
    ("path", "old", "new", "has_changed"),
    [
        (STEPS, "pay(WAIT)", "pay(WAIT + 1)", True),
        (STEPS, "= 5", "= 6", True),
        (SUPPORT, '"pay"', '"pay "', True),
        (SUPPORT, "() => 1", "() => 0", True),
        (SUPPORT, "const send", "Before(() => app.navigate('/'));\nconst send", True),
        (SUPPORT, "const send", "Before('@other', () => app.navigate('/'));\nconst send", False),
        (SUPPORT, "return 2", "return 3", False),
        (STEPS, "refund()", "refund(1)", False),
        (STEPS, "{ pay(WAIT); }", "{\r\n  // Pay.\r\n  pay(WAIT)\r\n}", False),
        (STEPS, "const WAIT", 'Given("more", () => 1);\nconst WAIT', False),
        (STEPS, "const WAIT", 'Then("I see {string}", () => 1);\nconst WAIT', True),
        (SUPPORT, "const send", "Then(\n  /^I see/,\n  () => 1);\nconst send", True),
        (STEPS, "const WAIT", 'Then("I see {int}", () => 1);\nconst WAIT', False),
    ],
)
def test_only_a_change_to_what_the_monitor_uses_counts(script, path, old, new, has_changed):
    assert old in FILES[path]
    assert _changed(script, FILES | {path: FILES[path].replace(old, new)}) == (path if has_changed else None)


def test_a_moved_file_changes_nothing_and_a_removed_one_does(script):
    assert _changed(script, {"x.js": FILES[STEPS], SUPPORT: FILES[SUPPORT]}) is None
    assert _changed(script, {SUPPORT: FILES[SUPPORT]}) == STEPS
    assert _changed('app.step("by hand");', {SUPPORT: "Before(() => 1);"}) is None
