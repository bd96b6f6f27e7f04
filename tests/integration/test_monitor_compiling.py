import pytest

from wayline.service.core.errors import Refused
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.workers.browser.contexts import Site
from wayline.workers.testing.promotion.compile import compile_monitor
from wayline.workers.testing.promotion.rehearse import Rehearsal

STEPS = "user-journey-tests/step_definitions/steps.js"
MORE_STEPS = "user-journey-tests/step_definitions/more.js"
SUPPORT = "user-journey-tests/support/shared.js"
HOOKS = """
BeforeAll(() => print("begin"));
After(({ name, status }) => print("tidy", name, status));
After({ tags: "@paid", name: "refund" }, () => { app.request("POST", "/refund"); print("refund", world.order); });
AfterAll(() => print("end"));
Given("an order", () => { world.order = 7; });
Then("it is wrong", () => app.assert(false, "wrong total"));
Then("it throws", () => world.missing.x);
"""


async def compiled(feature, steps="", files=None):
    pickles = compile_pickles(parse_feature("a.feature", f"Feature: F\n{feature}"))
    return await compile_monitor(pickles, [f"id-{pickle.name}" for pickle in pickles], {STEPS: steps} | (files or {}))


@pytest.fixture
def rehearsed(warm_browser, web):
    async def say(_):
        pass

    async def rehearsed(feature, steps="", timeout=30):
        return await Rehearsal(warm_browser, Site(web.url), await compiled(feature, steps), timeout, say).run()

    return rehearsed


async def test_world_tables_doc_strings_and_parameter_types_work_as_in_the_test(run_on_web):
    feature = '''
    Background:
      Given I note "`${x}` \\"'\'\' */"
    @promise:P-1
    Scenario Outline: Pay
      When I pay €<amount>
      Then I see the heading "Home"
      Examples:
        | amount |
        | 1.50   |
        | 2.25   |
    Scenario: Sum
      Then the sum is 3.75 for:
        | item | n |
        | tea  | 2 |
      And the note reads:
        """
        two
          lines
        """
    '''
    steps = r"""const own = "steps"
    Given("I note {string}", (text) => print(text, own));
    When("I pay {price}", async function (price) { await null; this.sum = add(this.sum ?? 0, price); })
    // Nothing here uses it.
    When("I am never used", () => "left out");
    Then(/^the sum is (\S+) for:$/, (sum, table) => print(world.sum === Number(sum), table.hashes()));"""
    files = {
        MORE_STEPS: 'const own = "more";\r\nThen("the note reads:", (text) => print(JSON.stringify(text), own)); //',
        SUPPORT: r"""defineParameterType({ name: "price", regexp: /€(\d+\.\d\d)/, transformer: Number })
        const add = (a, b) => a + b""",
    }
    monitor = await compiled(feature, steps, files)
    result = await run_on_web(monitor.script)
    assert result.output.splitlines() == [
        "`${x}` \"''' */ steps",
        'true [{"item":"tea","n":"2"}]',
        '"two\\n  lines" more',
    ]
    assert [step.name for step in result.steps] == [step.name for step in monitor.steps]
    assert [(step.name, step.scenario_id, step.promise_ids) for step in monitor.steps[1:6]] == [
        ("When I pay €1.50", "id-Pay", ["P-1"]),
        ('Then I see the heading "Home"', "id-Pay", ["P-1"]),
        ("When I pay €2.25", "id-Pay", ["P-1"]),
        ('Then I see the heading "Home" (2)', "id-Pay", ["P-1"]),
        ("Then the sum is 3.75 for:", "id-Sum", []),
    ]
    assert not any(gone in monitor.script for gone in ("left out", "Nothing here", "I hover over"))


async def test_a_projects_definition_wins_over_a_ready_made_one(run_on_web):
    monitor = await compiled(
        'Scenario: A\nThen I see "x"\nAnd I see "Home"', 'Then(\'I see "x"\', () => print("own"));'
    )
    result = await run_on_web(monitor.script)
    assert (result.result, result.output) == ("passed", "own\n")


@pytest.mark.parametrize(("step", "verdict"), [("it is wrong", "failed"), ("it throws", "error")])
async def test_after_hooks_clean_up_after_a_failure_that_keeps_its_step(run_on_web, web, step, verdict):
    feature = f"Scenario: A\nGiven an order\n@paid\nScenario: B\nThen {step}\nAnd an order\nScenario: C\nGiven an order"
    monitor = await compiled(feature, HOOKS)
    result = await run_on_web(monitor.script)
    assert (result.result, result.steps[-1].name) == (verdict, f"Then {step}")
    assert result.output.splitlines() == ["begin", "tidy A passed", "refund 7", "tidy B failed", "end"]
    assert [visit.path for visit in web.visits if visit.method == "POST"] == ["/refund"]
    assert f'Then("{step}"' in monitor.script.split("\n")[result.error.line - 1]


@pytest.mark.parametrize(
    ("feature", "steps", "cause"),
    [
        ("Scenario: A\nGiven a thing", "", "a.feature:3: no definition matches: a thing"),
        ("Scenario: A\nGiven x", 'Given("x", () => {});\nGiven(/x/, () => {});', "2 definitions match: x"),
        ("Scenario: A\nGiven x", "\nnope();", "steps.js:2: ReferenceError"),
        ("Scenario: A\n" + "Given I reload the page\n" * 513, "", "513 steps, but a monitor may have 512"),
        ("Scenario: A\nGiven x", f'Given("x", () => "{"x" * 270_000}");', "limit is 256 KiB"),
    ],
    ids=["undefined", "ambiguous", "broken", "steps", "size"],
)
async def test_what_cannot_be_a_monitor_is_refused_with_the_cause(feature, steps, cause):
    with pytest.raises(Refused, match=cause):
        await compiled(feature, steps)


async def test_a_rehearsal_lists_typed_values_writes_and_secrets(rehearsed, web, monkeypatch):
    monkeypatch.setenv("WAYLINE_SECRET_PIN", "hunter2000")
    monkeypatch.setenv("WAYLINE_SECRET_PIN_HOSTS", "127.0.0.1")
    fields = "<input aria-label=Name><input aria-label=Pin>"
    web.pages |= {
        "/": f"<form method=post action=/save?x>{fields}<button>Go</button></form>",
        "/save": (303, {"Location": "/done"}, ""),
    }
    web.pages["/done"] = lambda _: "Done" if web.visits[-2].path == "/save?x" else "Lost"
    feature = """Scenario: A
    Given seeds
    When I fill in "Name" with "Ann"
    And I fill in "Pin" with the secret "PIN"
    And I click "Go"
    Then I see "Done"
    """
    effects, _ = await rehearsed(feature, 'Given("seeds", () => [app.request("get", "/"), app.request("post", "/s")]);')
    assert [(it.step, it.value) for it in effects.typed_values] == [
        ('When I fill in "Name" with "Ann"', "Ann"),
        ('And I fill in "Pin" with the secret "PIN"', "«secret PIN»"),
    ]
    assert [(it.step, it.requests) for it in effects.writes] == [
        ("Given seeds", ["POST /s"]),
        ('And I click "Go"', ["POST /save"]),
    ]
    assert effects.secrets == ["PIN"]


async def test_a_test_that_passes_only_once_or_spends_a_monitors_bounds_fails_its_rehearsal(rehearsed, web):
    web.pages["/join"] = lambda _: "new" if sum(visit.path == "/join" for visit in web.visits) == 1 else "taken"
    join = 'When("I join", () => app.assert(app.request("POST", "/join").text === "new", "the name is taken"));'
    with pytest.raises(Refused, match=r"second pass failed at When I join: the name is taken.*app\.runId"):
        await rehearsed("Scenario: A\nWhen I join", join)
    with pytest.raises(Refused, match=r"first pass .* at When I dawdle: the timeout of 2s ran out"):
        await rehearsed("Scenario: A\nWhen I dawdle", 'When("I dawdle", () => app.wait(5000));', timeout=2)
