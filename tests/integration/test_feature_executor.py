import asyncio
import base64
import io
import json
import zipfile

import psutil
import pytest

from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.project.project_file import Target
from wayline.service.core.traces.archive import read_archive
from wayline.workers.engine_api import events
from wayline.workers.testing import local
from wayline.workers.testing.executor import execute

STEPS = "user-journey-tests/step_definitions/steps.js"
SUPPORT = "user-journey-tests/support/shared.js"


@pytest.fixture
def heard():
    return []


@pytest.fixture
def run(warm_browser, web, heard):
    web.pages["/reset"] = (204, {}, "")

    async def listen(event):
        heard.append(event)

    async def run(*features, steps="", support="", journey=True, **options):
        pickles = [
            pickle
            for number, text in enumerate(features)
            for pickle in compile_pickles(parse_feature(f"{number}.feature", f"Feature: F\n{text}"))
        ]
        target = Target.model_validate({"baseUrl": web.url, "reset": {"path": "/reset"}})
        sources = [(STEPS, steps), (SUPPORT, support)]
        return await execute(warm_browser, pickles, sources, target, journey=journey, listener=listen, **options)

    return run


def printed(result):
    return "".join(step.output for scenario in result.scenarios for step in scenario.steps).splitlines()


def statuses(result):
    return [scenario.status for scenario in result.scenarios]


def resets(web):
    return sum(visit.path == "/reset" for visit in web.visits)


async def test_a_journey_across_features_creates_finds_and_changes_a_record_in_djangos_admin(
    warm_browser, django_admin, tmp_path
):
    root = django_admin.working_copy(tmp_path)
    (batch,) = local.read_batches(root, [root / "features"], "")
    target = local.choose_target(root, None, None)
    result = (await execute(warm_browser, batch.pickles, [], target, journey=True)).result
    assert result.error is None
    assert statuses(result) == ["passed"] * 4
    assert len({scenario.path for scenario in result.scenarios}) == 4


async def test_a_scenario_whose_steps_are_read_as_its_description_is_no_pass(run):
    result = (await run('Scenario: A\nthen I see "it"\nScenario: B\nGiven I am on the home page', journey=False)).result
    assert (result.result, statuses(result)) == ("failed", ["failed", "passed"])
    assert str(result.error) == "0.feature:2: this scenario has no steps, so it would check nothing"


async def test_steps_get_typed_arguments_tables_doc_strings_and_outline_rows(run):
    feature = '''
      Scenario Outline: Rows
        Given <n> cats weigh 1.5 kg in "a \\"big\\" box" at noon
        Examples:
          | n  |
          | 1  |
          | -2 |
      Scenario: Rest
        Given the point 3,4 is étrange
        And a year of 2024
        And these people:
          | name | age |
          | Ann  | 7   |
        And this note:
          """
          "${x}"
          """
    '''
    steps = r"""
      Given("{int} cat(s) weigh/weighs {float} kg in {string} at {word}", (...all) => print(all));
      Given("the point {point} is {mood}", (point, mood) => print(point, mood));
      Given(/^a year of (?<year>\d+)$/g, async (year) => print([await twice(year)]));
      Given("these people:", (table) => print(table.hashes(), table.transpose().rowsHash()));
      Given("this note:", function (note) { print(note, this === world) });
      defineParameterType({ name: "mood", regexp: /\p{L}+/u });
    """
    support = r"""
      const twice = (text) => text + text;
      defineParameterType({ name: "point", regexp: /(\d+),(\d+)/, transformer: (x, y) => ({ x: +x, y: +y }) });
    """
    result = (await run(feature, steps=steps, support=support)).result
    assert printed(result) == [
        r'[1,1.5,"a \"big\" box","noon"]',
        r'[-2,1.5,"a \"big\" box","noon"]',
        '{"x":3,"y":4} étrange',
        '["20242024"]',
        '[{"name":"Ann","age":"7"}] {"name":"Ann","age":"7"}',
        '"${x}" true',
    ]


@pytest.mark.parametrize(
    ("journey", "lines", "reset_count"),
    [(True, ["set up", "1 /", "2 /next"], 1), (False, ["set up", "1 /", "set up", "1 /"], 2)],
)
async def test_only_a_journey_shares_page_world_and_background(run, web, journey, lines, reset_count):
    web.pages["/next"] = "next"
    feature = "Background:\nGiven set-up\nScenario: S\nWhen I move on"
    steps = """
      Given("set-up", () => print("set up"));
      When("I move on", () => {
        print((world.moves = (world.moves ?? 0) + 1), app.url().replace(/.*\\d/, ""));
        app.navigate("/next");
      });
    """
    assert printed((await run(feature, feature, steps=steps, journey=journey)).result) == lines
    assert resets(web) == reset_count


async def test_a_failure_names_its_line_keeps_evidence_runs_after_hooks_and_skips_the_rest(run, web, heard):
    feature = '@shop\nScenario: One\nWhen it breaks\nThen I see "Home"\nScenario: Two\nThen I see "Home"'
    steps = 'When("it breaks", () => {\n world.id = 7;\n app.reload();\n app.assert(app.find("p"), "no p");\n});'
    support = """
      BeforeAll(() => print("first"));
      Before("@shop", ({ name }) => print("before", name));
      Before({ tags: "not @shop" }, () => print("never"));
      After(() => print("outer"));
      After(({ status }) => print(status, world.id));
      AfterAll(() => print("last"));
    """
    result = (await run(feature, steps=steps, support=support, reset_before=True)).result
    assert (result.result, statuses(result)) == ("failed", ["failed", "skipped"])
    assert str(result.error) == f"{STEPS}:4: no p"
    broken = next(event for event in heard if isinstance(event, events.StepFinished))
    assert broken.result.activity.model_dump() == {"actions": 1, "reads": 1, "checks": 1, "glances": 1}
    assert broken.result.error.cause == "check"
    assert broken.evidence.screenshot.startswith(b"\x89PNG")
    assert broken.evidence.snapshot == 'heading "Home" level=1'
    hooks = [event.result.output.strip() for event in heard if isinstance(event, events.HookFinished)]
    assert hooks == ["first", "before One", "failed 7", "outer", "last"]
    assert [len(scenario.steps) for scenario in heard[0].scenarios] == [2, 1]
    assert resets(web) == 2


async def test_an_undefined_step_fails_with_a_definition_that_can_be_pasted(run):
    feature = 'Scenario: S\nWhen I buy 3 of "tea" (or/and more)\n| a |\nThen I am happy'
    result = (await run(feature)).result
    snippets = [step.snippet for step in result.scenarios[0].steps]
    assert (result.result, statuses(result)) == ("failed", ["undefined"])
    assert "(int, string, table) =>" in snippets[0]
    again = (await run(feature, steps="\n".join(snippets))).result
    assert [step.status for step in again.scenarios[0].steps] == ["pending", "skipped"]
    assert again.result == "failed"


async def test_a_float_is_what_cucumber_and_the_check_take_for_one(run):
    feature = "Scenario: A\nGiven 1E5 kg\nScenario: B\nGiven 1e5 kg"
    result = (await run(feature, steps='Given("{float} kg", () => {});')).result
    assert statuses(result) == ["passed", "undefined"]


async def test_a_ready_made_step_that_fails_quotes_its_own_words(run, web):
    web.pages["/"] = "<button>Save (1)</button><button>save (1):</button>"
    result = (await run('Scenario: S\nWhen I click the "Save (1)" button')).result
    assert '{ role: "button", name: "Save (1)" } matches 2 elements' in result.error.message


async def test_a_projects_definition_wins_over_a_ready_made_one_but_not_over_another_of_its_own(run):
    steps = 'When("I click {string}", () => print("mine"));\nThen("twice", () => {});\nThen(/twice/, () => {});'
    result = (await run('Scenario: S\nWhen I click "Nothing"\nThen twice', steps=steps)).result
    assert (result.result, statuses(result), printed(result)) == ("error", ["ambiguous"], ["mine"])
    assert f"{STEPS}:2: twice\n  {STEPS}:3: /twice/" in result.error.message


@pytest.mark.parametrize(
    ("steps", "says"),
    [
        ("\nGiven(", "SyntaxError"),
        ('\nGiven("a {colour}", () => {})', "no parameter type {colour}"),
        ('\nGiven("a ()", () => {})', "optional"),
        ('\nBefore("@a and", () => {})', "not a tag expression"),
        ('\nrequire("x")', "no modules"),
        ('\nimport { Given } from "@cucumber/cucumber";', "no modules"),
        ('\napp.click("a")', "inside a step"),
    ],
)
async def test_a_broken_script_is_an_error_at_its_line_before_anything_runs(run, web, steps, says):
    result = (await run('Scenario: S\nThen I see "Home"', steps=steps)).result
    assert (result.result, statuses(result), web.visits) == ("error", ["skipped"], [])
    assert (result.error.path, result.error.line) == (STEPS, 2)
    assert says in result.error.message


async def test_bounds_apply_to_each_scenario_and_the_next_one_survives_an_endless_loop(run):
    feature = "Scenario: A\nWhen I talk\nScenario: B\nWhen I spin\nScenario: C\nWhen I talk"
    steps = 'When("I talk", () => print("x".repeat(40000))); When("I spin", () => { for (;;); }); After(() => print(1))'
    result = (await run(feature, steps=steps, journey=False, timeout=4)).result
    assert statuses(result) == ["passed", "failed", "passed"]
    assert result.error.cause == "timeout"
    assert result.scenarios[1].hooks[0].output == "1\n"


async def test_a_refused_reset_fails_the_execution(run, web):
    web.pages["/reset"] = (500, {}, "")
    result = (await run('Scenario: S\nThen I see "Home"', reset_before=True)).result
    assert (result.result, statuses(result)) == ("failed", ["skipped"])
    assert "answered 500" in result.error.message


async def test_cancelling_leaves_no_sandbox_and_a_browser_that_still_works(run, heard):
    running = asyncio.create_task(
        run("Scenario: S\nWhen I spin", steps='When("I spin", () => { app.url(); for (;;); })')
    )
    while not any(isinstance(event, events.StepStarted) for event in heard):
        await asyncio.sleep(0.01)
    running.cancel()
    with pytest.raises(asyncio.CancelledError):
        await running
    assert not [child for child in psutil.Process().children() if "child.py" in " ".join(child.cmdline())]
    assert (await run('Scenario: S\nThen I see "Home"')).result.result == "passed"


async def test_a_trace_groups_actions_by_step_and_holds_no_secret(run, web, monkeypatch):
    monkeypatch.setenv("WAYLINE_SECRET_PIN", 'tiger "lily" & 9')
    monkeypatch.setenv("WAYLINE_SECRET_PIN_HOSTS", "127.0.0.1")
    web.pages["/"] = "<form method=post action=/in><label>PIN <input name=p></label><button>Go</button></form>"
    web.pages["/in"] = lambda visit: f"Sent {visit.body}"
    feature = 'Scenario: S\nWhen I fill in "PIN" with the secret "pin"\nAnd I click "Go"\nThen I post it'
    steps = 'Then("I post it", () => app.request("POST", "/in", { json: app.secret("pin") }))'
    execution = await run(feature, steps=steps, trace=True)
    assert execution.result.result == "passed"
    assert "p=tiger+%22lily%22+%26+9" in [visit.body for visit in web.visits]
    archive = zipfile.ZipFile(io.BytesIO(execution.traces[0].archive))
    for spelling in (b"tiger", base64.b64encode(b'"tiger').rstrip(b"=")):
        assert [name for name in archive.namelist() if spelling in archive.read(name)] == []
    titles = [json.loads(line).get("title") for line in archive.read("trace.trace").splitlines()]
    assert {'When I fill in "PIN" with the secret "pin"', 'And I click "Go"'} <= set(titles)


@pytest.mark.parametrize(
    ("shown", "pictured"),
    [
        ("<input type=hidden value=tiger-lily>", True),
        ("<p>Your PIN is tiger-lily", False),
        ("<input value=tiger-lily>", False),
        ("<textarea>tiger-lily</textarea>", False),
        ("<iframe srcdoc='<p>tiger-lily'></iframe>", False),
        ("<div><template shadowrootmode=open><p>tiger-lily</p></template></div>", False),
    ],
)
async def test_a_trace_has_pictures_unless_a_page_showed_a_secret(run, web, monkeypatch, shown, pictured):
    monkeypatch.setenv("WAYLINE_SECRET_PIN", "tiger-lily")
    monkeypatch.setenv("WAYLINE_SECRET_PIN_HOSTS", "127.0.0.1")
    web.pages["/"] = f"<label>PIN <input type=password></label><button>Go</button>{shown}"
    execution = await run('Scenario: S\nWhen I fill in "PIN" with the secret "pin"\nAnd I click "Go"', trace=True)
    assert execution.result.result == "passed"
    archive = read_archive(execution.traces[0].archive)
    assert archive.calls
    assert bool(archive.frames) == any(name.endswith(".jpeg") for name in archive.files.namelist()) == pictured


async def test_ready_made_steps_work_a_plain_form(run, web):
    web.pages["/"] = """<form action=/sent><label>Full name: * <input name=n value=x></label>
      <label>Notes <textarea name=t></textarea></label>
      <label>Size <select name=s><option>S<option value=l>Large</select></label>
      <label><input type=radio name=r value=post> Post</label><label><input type=checkbox name=g> Gift</label>
      <label><input type=checkbox name=m checked> Mail</label><label>Photo <input type=file name=f></label>
      <table><tr><td>Tea<td>2.00<td><button name=b value=tea>Buy</button>
      <tr><td>Jam<td>3.00<td><button name=b value=jam>Buy</button></table></form>"""
    web.pages["/sent"] = "<h1>Thanks</h1><a href=/>Back</a>"
    feature = '''Scenario: S
      When I clear "full name"
      And I fill in "Full name" with "Ann {runId}"
      And I fill in "Notes" with:
        """
        hi
        """
      And I choose "Large" from "Size"
      And I choose "Post"
      And I check "Gift"
      And I uncheck "Mail"
      And I attach "a.txt" to "Photo" with:
        """
        a
        """
      Then "Gift" should be checked
      And "Mail" should not be checked
      And the "Notes" field should contain "hi"
      And I see "3.00" in the "Jam" row
      When I click "Buy" in the "Jam" row
      Then I should be on "/sent"
      And I do not see "Jam"
      When I click the text "Back"
      Then I should see "Thanks"
    '''
    result = (await run(feature, run_id="r1", wait_timeout=1)).result
    assert "/sent?n=Ann+r1&t=hi&s=l&r=post&g=on&f=a.txt&b=jam" in [visit.path for visit in web.visits], result.error
    assert (result.error.path, result.error.line) == ("0.feature", 25)
