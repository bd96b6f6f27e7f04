from contextlib import nullcontext

import pytest

from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.project.project_file import Target
from wayline.workers.engine_api.scenarios import ExecutionOptions, Scenarios
from wayline.workers.engines.browser import BrowserEngine
from wayline.workers.testing import verdicts
from wayline.workers.testing.binding import bind
from wayline.workers.testing.proof import NO_RESET, prove

PATH = "user-journey-tests/step_definitions/steps.js"
PAGE = """<h1>Lamp</h1><button onclick="document.querySelector('p').textContent = 'lit'">Switch</button><p>dark</p>"""
STEPS = """
const lamp = () => app.text("p");
Given("I note {word}", (word) => void app.request("POST", `/note/${word}`));
When("I switch", () => { app.click("button"); world.switched = { at: 1 }; });
Then("it is lit", () => app.assert(lamp() === "lit", "still dark"));
Then("it is lit at last", () => app.waitFor("p", { text: "lit", timeout: 50000 }));
Then("nothing is asserted", () => void lamp());
Then("only world is asserted", () => app.assert(world.switched));
Then("true is asserted", () => app.assert(true));
Then("there is a lamp", () => app.waitFor("h1"));
Then("world comes first", () => { app.assert(world.switched); app.waitFor("h1"); });
Then("the script needs the When", () => app.assert(lamp() && world.switched.at));
Then("it is not dark", () => { app.hover("h1"); app.assert(!app.find({ text: "dark" })); });
"""


def pickles_of(text):
    return compile_pickles(parse_feature("lamp.feature", f"Feature: F\n{text}"))


@pytest.fixture
def proof_of(warm_browser, web):
    web.pages |= {"/": PAGE, "/reset": (204, {}, "")}

    async def proof_of(text, *, steps=STEPS, journey=False, reset=True, **options):
        target = Target.model_validate({"baseUrl": web.url, "reset": {"path": "/reset"} if reset else None})
        engine = BrowserEngine(lambda _: nullcontext(warm_browser))
        scenarios = Scenarios(pickles_of(text), [(PATH, steps)], target, journey)
        passing = await engine.execute(scenarios, ExecutionOptions(watch=True))
        assert passing.result.error is None
        web.visits.clear()
        return await prove(engine, scenarios, passing, **options)

    return proof_of


def posts(web):
    return [visit.path.rpartition("/")[2] for visit in web.visits if visit.method == "POST"]


@pytest.mark.parametrize(
    ("steps", "verdict", "thens"),
    [
        ("When I switch\nThen it is lit\nAnd there is a lamp\nBut it is lit", "proven", "noticed blind noticed"),
        (
            "When I switch\nThen it is lit\nAnd nothing is asserted\nAnd only world is asserted\nAnd true is asserted",
            "unproven",
            "noticed hollow hollow hollow",
        ),
        ("When I switch\nAnd I switch\nThen there is a lamp", "unproven", "blind"),
        ("When I switch", "unproven", ""),
        ("* I switch\n* nothing is asserted", "unproven", ""),
        ("When I switch\nThen world comes first", "inconclusive", "inconclusive"),
        ("When I switch\nThen the script needs the When\nAnd it is lit", "inconclusive", "inconclusive inconclusive"),
        ("Then there is a lamp\nWhen I switch\nThen it is lit", "proven", "not applicable noticed"),
        ("Then there is a lamp", "not applicable", "not applicable"),
        ("Then true is asserted", "unproven", "hollow"),
    ],
)
async def test_each_then_is_judged_by_itself_and_decides_the_scenario(proof_of, steps, verdict, thens):
    proof = await proof_of(f"Scenario: S\n{steps}")
    [scenario] = proof.scenarios
    assert (scenario.verdict, " ".join(then.verdict for then in scenario.thens)) == (verdict, thens)
    assert proof.holds == (verdict in {"proven", "not applicable"})


async def test_it_warns_of_a_then_that_acts_or_does_not_wait_and_of_a_target_with_no_reset(proof_of):
    proof = await proof_of("Scenario: S\nWhen I switch\nThen it is not dark\nAnd it is lit", reset=False)
    assert [then.warnings for then in proof.scenarios[0].thens] == [[verdicts.ACTS, verdicts.GLANCES], []]
    assert (proof.holds, proof.warnings) == (True, [NO_RESET])


async def test_a_replay_waits_by_what_the_passing_run_needed_whatever_timeout_the_step_names(proof_of):
    proof = await proof_of('Scenario: S\nWhen I switch\nThen it is lit at last\nAnd I see "lit"')
    waited = [float(then.detail.split()[1].removesuffix("s")) for then in proof.scenarios[0].thens]
    assert max(waited) < 10


async def test_what_was_loading_during_the_when_gets_as_long_in_the_replay(proof_of, web):
    web.pages["/"] = f"{PAGE}<script>setTimeout(() => document.body.append('late'), 1000)</script>"
    steps = 'When("I idle", () => app.wait(1100));'
    proof = await proof_of('Scenario: S\nWhen I idle\nThen I see "late"', steps=steps)
    assert proof.scenarios[0].verdict == "unproven"


JOURNEY = """
Scenario: A\nGiven I note a\nWhen I switch\nThen it is lit
Scenario: B\nGiven I note b\nWhen I switch\nThen it is lit at last
"""


async def test_a_journey_replays_from_a_reset_up_to_each_scenario_and_keeps_verdicts_until_inputs_change(proof_of, web):
    first = await proof_of(JOURNEY, journey=True)
    assert [scenario.verdict for scenario in first.scenarios] == ["proven", "unproven"]
    assert posts(web) == ["a", "reset", "a", "b", "reset"]
    kept = {scenario.inputs: scenario for scenario in first.scenarios}

    again = await proof_of(f"# moved down\n{JOURNEY}", journey=True, kept=kept, steps=STEPS.replace("50000", "40000"))
    assert [scenario.kept for scenario in again.scenarios] == [True, False]
    assert again.scenarios[0].thens[0].line == first.scenarios[0].thens[0].line + 1
    assert posts(web) == ["a", "b", "reset"]

    earlier_changed = await proof_of(JOURNEY.replace("note a", "note c"), journey=True, kept=kept)
    assert [scenario.kept for scenario in earlier_changed.scenarios] == [False, False]


@pytest.mark.parametrize(
    ("steps", "same"),
    [
        (STEPS.replace("\n", "\r\n"), True),
        (STEPS + 'Then("another", () => {\n  app.waitFor("h2");\n});\n', True),
        (STEPS.replace("app.assert(true)", "app.assert(1)"), True),
        (STEPS.replace("still dark", "dark"), False),
        (STEPS.replace('app.text("p")', '"lit"'), False),
        (STEPS + "Before(() => {});", False),
    ],
)
async def test_a_fingerprint_follows_a_scenarios_own_definitions_and_their_helpers(steps, same):
    pickles = pickles_of("Scenario: S\nWhen I switch\nThen it is lit")
    before, after = [(await bind(pickles, [(PATH, text)])).scenarios[0].fingerprint for text in (STEPS, steps)]
    assert (before == after) == same


def test_the_command_exits_1_until_a_person_waives_and_again_when_the_waiver_lapses(cli, web):
    web.pages["/"] = PAGE
    cli.write("wayline.toml", f'[target]\nbaseUrl = "{web.url}"')
    cli.write("user-journey-tests/features/a.feature", "Feature: F\nScenario: Lit\nWhen I switch\nThen there is a lamp")
    cli.write(PATH, STEPS)
    said = cli("test", "--prove", status=1).stdout
    assert "unproven: Lit" in said
    assert "has no reset" in said
    assert 'did you mean "Lit"' in cli("waive", "Lot", "--reason", "x", status=2).stderr
    cli("waive", "Lit", "--reason", "Seen by eye")
    [scenario] = cli.json("test", "--prove")["proof"]["scenarios"]
    assert (scenario["verdict"], scenario["kept"], scenario["waiver"]) == ("unproven", True, "Seen by eye")
    cli.write(PATH, STEPS.replace('app.waitFor("h1"));', 'app.waitFor("p"));'))
    assert "waiver has lapsed" in cli("test", "--prove", status=1).stdout
