import io
import json
import zipfile

import pytest
from PIL import Image

from tests.fixtures.web_pages import serve_pages
from wayline.service.core.errors import BadInput
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.project.project_file import Target
from wayline.service.core.traces.convert import convert
from wayline.service.core.traces.model import Replay
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.session import Session
from wayline.workers.testing.executor import execute

FORM = """<form method=post action=/saved><label>Name <input name=n></label>
<select aria-label=Size><option>S<option>L</select><button>Save</button></form>"""
SAVED = """<body style="background: #f00"><h1>Saved "it"</h1><a href=/>Back</a><a href=/>Back</a><p>One</p><p>Two</p>
<script>console.warn("low stock"); fetch("/gone"); null.x</script>"""
FEATURE = """Feature: F
Scenario: Save
When I save
Then I see the heading 'Saved "it"'
When I act as "other"
And I reload the page
And I reload the page
Then I see "never"
"""
STEPS = """When("I save", () => {
  app.fill({ label: "Name" }, "Ann");
  app.select({ role: "combobox" }, "L");
  app.click({ role: "button", name: "Save" });
});"""


@pytest.fixture(scope="module")
def site():
    with serve_pages() as server:
        server.pages |= {"/": FORM, "/saved": SAVED}
        yield server


@pytest.fixture(scope="module")
async def traces(warm_browser, site):
    pickles = compile_pickles(parse_feature("a.feature", FEATURE))
    sources = [("user-journey-tests/step_definitions/a.js", STEPS)]
    done = await execute(
        warm_browser, pickles, sources, Target(base_url=site.url), journey=True, trace=True, wait_timeout=2
    )
    return [(trace.context, trace.archive) for trace in done.traces]


@pytest.fixture(scope="module")
def replay(traces):
    return Replay.model_validate_json(convert(traces).model_dump_json())


def test_actions_stand_under_their_steps_across_contexts_and_each_wait_is_one_action(replay, site):
    assert [(step.title, [(it.context, it.verb) for it in step.actions]) for step in replay.steps] == [
        ("When I save", [("default", verb) for verb in ("navigate", "fill", "select", "click")]),
        ("Then I see the heading 'Saved \"it\"'", [("default", "look for")]),
        ('When I act as "other"', [("other", "navigate")]),
        ("And I reload the page", [("other", "reload")]),
        ("And I reload the page", [("other", "reload")]),
        ('Then I see "never"', [("other", "look for")]),
    ]
    assert [action.title for action in replay.steps[0].actions] == [
        f"navigate {site.url}",
        'fill label "Name" ← "Ann"',
        'select combobox ← "L"',
        'click button "Save"',
    ]
    assert replay.steps[1].actions[0].title == r'look for heading "Saved \"it\""'


def test_an_action_has_the_screenshot_console_and_requests_that_followed_it(replay, site):
    typing, saving = replay.steps[0].actions[1], [*replay.steps[0].actions[3:], *replay.steps[1].actions]
    before, after = (Image.open(io.BytesIO(replay.screenshots[it.screenshot])) for it in (typing, saving[-1]))
    assert before.getpixel((600, 400))[1] > 200 and after.getpixel((600, 400))[1] < 50
    assert [replay.pages[it.page].url for it in (typing, saving[0])] == [site.url, f"{site.url}saved"]
    messages = {message.level: message.text for action in saving for message in action.console}
    assert messages["warning"] == "low stock" and "null" in messages["uncaught"]
    assert [(it.method, it.url, it.status) for action in saving for it in action.network] == [
        ("POST", f"{site.url}saved", 200),
        ("GET", f"{site.url}gone", 404),
    ]


async def test_each_elements_selector_finds_exactly_that_element(replay, site, warm_browser):
    page = replay.pages[replay.steps[1].actions[0].page]
    assert page.url == f"{site.url}saved" and len({element.selector for element in page.elements}) == 5
    async with Session(warm_browser, Site(page.url)) as session:
        for element in page.elements:
            assert (await session.run(f"print(app.text({element.selector}))")).output == (
                f"{element.name or element.text}\n"
            )


def test_another_format_version_is_refused_by_name(traces):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(traces[0][1])) as source, zipfile.ZipFile(changed, "w") as copy:
        header = json.loads(source.read("trace.trace").splitlines()[0])
        copy.writestr("trace.trace", json.dumps(header | {"version": 99}))
    with pytest.raises(BadInput, match="trace format 99, but Wayline reads format 10"):
        convert([("default", changed.getvalue())])


def test_a_trace_that_was_cut_short_is_refused(traces):
    with pytest.raises(BadInput, match="not a whole Playwright trace"):
        convert([("default", traces[0][1][:5000])])
