"""The probes that leave out the last action and lose the writes, on a small application that keeps notes."""

import json
from contextlib import nullcontext
from urllib.parse import parse_qs

import pytest

from wayline.service.core.errors import Refused
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.project.project_file import Target
from wayline.workers.browser.contexts import Site
from wayline.workers.engine_api.scenarios import ExecutionOptions, Scenarios
from wayline.workers.engines.browser import BrowserEngine
from wayline.workers.testing.promotion.compile import compile_monitor
from wayline.workers.testing.promotion.rehearse import Rehearsal
from wayline.workers.testing.proof import prove
from wayline.workers.testing.reset import reset_target

FORM = """<form method=post action=/notes><input aria-label=Note name=note oninput="draft.textContent = value">
<button>Save</button><button type=button>Dead</button><button type=button onclick="send()">Send</button>
<button type=button onclick="fetch('/keep', {method: 'POST'}).then(() => location = '/')">Keep</button></form>
<p id=draft></p><a href=/list>All</a><script>
const send = async () => {
  const answer = await fetch("/api", { method: "POST", body: document.forms[0].note.value });
  document.body.append(`Sent ${(await answer.json()).note}`);
};</script>"""
SIGN_IN = "<form method=post action=/enter><input aria-label=Word name=password><button>Enter</button></form>"
# A live region that stays empty, and a button that loads a frame before it writes.
BUSY = """<div role=status></div><button onclick="frame()">Frame</button><script>
const frame = () => {
  const onload = () => fetch("/api", { method: "POST" }).then(() => document.body.append("Framed"));
  document.body.append(Object.assign(document.createElement("iframe"), { src: "/list", onload }));
};</script>"""
STEPS = [
    (
        "user-journey-tests/step_definitions/notes.js",
        """When("I post {string}", (body) => { world.answer = app.request("POST", "/api", { body }); });
        Then("the answer is good", () => { app.url(); app.assert(world.answer?.ok); });""",
    )
]
FILL = 'When I fill in "Note" with "Tea {runId}"\n'
SAVE = f'{FILL}And I click "Save"\n'
ENTER = 'When I go to "/door"\nAnd I fill in "Word" with "open"\nAnd I click "Enter"\n'


class Notes:
    def __init__(self, web):
        self.notes = []
        self.status = ""
        self.target = Target.model_validate({"baseUrl": web.url, "reset": {"path": "/reset"}})
        web.pages |= {
            "/": self.home,
            "/list": lambda _: f"<h1>Notes</h1>{self.notes}",
            "/notes": self.save,
            "/api": lambda visit: self.notes.append(visit.body) or json.dumps({"note": visit.body}),
            "/keep": (200, {"Set-Cookie": "kept=yes"}, ""),
            "/door": SIGN_IN,
            "/publish": (200, {}, "Out now"),
            "/once": self.save_once,
            "/single": "<form method=post action=/once><button>Claim</button></form>",
            "/enter": (303, {"Location": "/", "Set-Cookie": "member=ann"}, ""),
            "/reset": lambda _: self.notes.clear() or (204, {}, ""),
        }

    def home(self, visit):
        cookies = visit.headers.get("cookie", "")
        said = {"banner=1": "Well done", "kept=yes": "In the jar", "member=ann": "Hello Ann"}
        shown = [text for cookie, text in said.items() if cookie in cookies]
        status, self.status = self.status, ""
        publish = "<form method=post action=/publish><button>Publish</button></form>" if self.notes else ""
        return 200, {"Set-Cookie": "banner=; Max-Age=0"}, f"{BUSY}{status}{shown}{self.notes}{FORM}{publish}"

    def save_once(self, _):
        if self.notes:
            return 409, {}, "<a href=/list>All</a>"
        self.notes.append("Claimed")
        return "<a href=/list>All</a>"

    def save(self, visit):
        if not (given := parse_qs(visit.body).get("note")):
            return "<p class=errornote>Say something</p>"
        self.notes += given
        self.status = "<p role=status>Noted</p>"
        return 303, {"Location": "/", "Set-Cookie": "banner=1"}, ""


@pytest.fixture
def notes(web):
    return Notes(web)


def pickles_of(steps):
    return compile_pickles(parse_feature("notes.feature", f"Feature: F\nScenario: S\n{steps}"))


@pytest.fixture
def judged(warm_browser, notes):
    async def judged(steps):
        engine = BrowserEngine(lambda _: nullcontext(warm_browser))
        scenarios = Scenarios(pickles_of(steps), STEPS, notes.target, journey=False)
        passing = await engine.execute(scenarios, ExecutionOptions(watch=True))
        assert passing.result.error is None
        proof = await prove(engine, scenarios, passing)
        assert (proof.holds, proof.holds_strictly) == (True, not proof.scenarios[0].gaps)
        return proof.scenarios[0]

    return judged


@pytest.mark.parametrize(
    ("steps", "missed"),
    [
        (f'{FILL}And I click "Dead"\nThen I see "Tea"', 'without its last action, click({"name": "Dead"})'),
        (f'{SAVE}Then I see "Well done"', "never gets POST /notes"),
        (f'{SAVE}Then I see "Noted"', "never gets POST /notes"),
        (f'{FILL}And I click "Send"\nThen I see "Sent Tea {{runId}}"', "never gets POST /api"),
        ('When I post "Tea"\nThen the answer is good', "never gets POST /api"),
        (f'{ENTER}And I fill in "Note" with "Tea"\nAnd I click "Save"\nThen I see "Well done"', "gets POST /notes"),
        (f'{SAVE}And I click "Publish"\nThen I see "Out now"', "never gets POST /publish"),
        ('When I click the "Frame" button\nThen I see "Framed"', "never gets POST /api"),
    ],
    ids=[
        "typed text",
        "banner in a cookie",
        "banner in the session",
        "echo",
        "status",
        "banner after signing in",
        "banner after a second write",
        "write after a frame",
    ],
)
async def test_a_weak_scenario_has_a_gap_with_advice(judged, steps, missed):
    [gap] = (await judged(steps)).gaps
    assert gap.missed.startswith("it still passes") and gap.missed.endswith(missed)
    assert gap.advice.startswith(("Check something", "Load the page again"))


@pytest.mark.parametrize(
    ("steps", "lost"),
    [
        (f'{SAVE}Then I click "All"\nAnd I see "Tea {{runId}}"', "it fails when the server never gets POST /notes"),
        (f'{FILL}And I click "Send"\nAnd I see "Sent"\nAnd I reload the page\nThen I see "Tea"', "it fails when"),
        (f'{SAVE}Then I see "Noted"\nAnd I see "Tea"', "it fails when"),
        ('When I click "Keep"\nThen I see "In the jar"', "it fails when"),
        ('When I click "Save"\nThen I see "Say something"', "about a refusal"),
        (f'{ENTER}Then I see "Hello Ann"', "only sign in"),
    ],
    ids=[
        "a Then loads the list",
        "a When reloads",
        "the page after the write",
        "saved in a cookie",
        "refusal",
        "sign-in",
    ],
)
async def test_a_sound_scenario_has_no_gap_and_no_warning(judged, steps, lost):
    scenario = await judged(steps)
    assert (scenario.verdict, scenario.gaps) == ("proven", [])
    assert not any(then.warnings for then in scenario.thens)
    assert lost in scenario.probes[1].detail


GERMAN_FORM = """<p class=error>Wartung am Freitag</p>{message}<form method=post action=/notiz>
<input aria-label=Notiz name=notiz value="{value}"><button>Los</button></form>
<form method=post action=/zugang><input aria-label=Kennwort name=kw type=password><button>Hinein</button></form>"""
NOTE = 'When I fill in "Notiz" with "Tee"\nAnd I click "Los"'


@pytest.mark.parametrize(
    ("steps", "message", "value", "lost"),
    [
        (NOTE, "<p role=alert>Antwort</p>", "Tee", "sends its form back, with an alert"),
        (NOTE, '<p style="color: #c00">Antwort</p>', "Tee", "with a message in red"),
        (NOTE, "<p role=alert>Antwort</p>", "", "still passes"),
        ('When I fill in "Kennwort" with "offen"\nAnd I click "Hinein"', "<p>Antwort</p>", "", "only sign in"),
    ],
    ids=["an alert", "red", "a success beside a standing error", "a sign-in"],
)
async def test_the_page_shows_what_a_write_was_in_any_language(judged, web, steps, message, value, lost):
    answer = GERMAN_FORM.format(message=message, value=value)
    web.pages |= {"/": GERMAN_FORM.format(message="", value=""), "/notiz": answer, "/zugang": answer}
    assert lost in (await judged(f'{steps}\nThen I see "Antwort"')).probes[1].detail


async def test_a_lost_write_never_reaches_the_server(judged, web):
    await judged(f'{SAVE}Then I see "Well done"')
    assert [visit.path for visit in web.visits if visit.method == "POST"] == ["/notes", "/reset", "/reset", "/reset"]


async def test_a_monitor_that_only_sees_an_earlier_passs_data_fails_its_rehearsal(warm_browser, notes):
    async def rehearse(note):
        steps = f'When I fill in "Note" with "{note}"\nAnd I click "Save"\nThen I click "All"\nAnd I see "{note}"'
        compiled = await compile_monitor(pickles_of(steps), ["id"], {})
        site = Site(notes.target.base_url)
        await Rehearsal(warm_browser, site, compiled, 30, say, lambda: reset_target(notes.target)).run()

    async def say(line):
        said.append(line)

    said = []
    await rehearse("Tea {runId}")
    assert said[-1] == "✓ S: on a later pass, it fails when the server never gets POST /notes"
    with pytest.raises(Refused, match=r"on the data of an earlier pass, 'S' cannot fail.*app\.runId"):
        await rehearse("Milk")


async def test_a_monitor_whose_write_is_refused_on_a_later_pass_fails_its_rehearsal(warm_browser, notes, judged):
    async def say(_):
        pass

    steps = 'Given I am on "/single"\nWhen I click "Claim"\nThen I click "All"\nAnd I see "Claimed"'
    scenario = await judged(steps)
    assert (scenario.verdict, scenario.gaps) == ("proven", [])
    compiled = await compile_monitor(pickles_of(steps), ["id"], {})
    with pytest.raises(Refused, match=r"'S' saves from a reset, but passes a second time without saving.*409"):
        await Rehearsal(warm_browser, Site(notes.target.base_url), compiled, 30, say).run([scenario])


def test_a_gap_changes_the_exit_status_only_with_strict_and_until_it_is_waived(cli, notes):
    cli.write("wayline.toml", f'[target]\nbaseUrl = "{notes.target.base_url}"\nreset = {{ path = "/reset" }}')
    cli.write("user-journey-tests/features/a.feature", f'Feature: F\nScenario: S\n{SAVE}Then I see "Well done"')
    [gap] = cli.json("test", "--prove")["proof"]["scenarios"][0]["gaps"]
    assert sorted(gap) == ["advice", "missed", "probe"]
    said = cli("test", "--prove", "--strict", status=1).stdout
    assert "has a gap: S" in said and gap["advice"] in said and "proven" not in said
    cli("waive", "S", "--reason", "The list is another team's")
    cli("test", "--prove", "--strict")
