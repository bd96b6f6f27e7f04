"""The ready-made steps for parts of a page and for the later calls, as a test and as the monitor promoted from it."""

import base64

import pyotp
import pytest

from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.monitors.abilities import needs_of
from wayline.service.core.monitors.model import Spec
from wayline.service.core.project.project_file import Target
from wayline.workers.testing.executor import execute
from wayline.workers.testing.promotion.compile import compile_monitor

PARTS = """<main><h1>Account</h1>
  <h2>Billing</h2><label>Town <input></label><p>Unpaid</p>
  <h2>Shipping</h2><label>Town <input></label><button onclick="d.show()">Edit</button>
  <div><header><h2>Gifts</h2></header><div><button>Edit</button></div></div>
  <table><tr><td>Tea<td><input type=checkbox aria-label=Keep>
  <tr><td>Jam<td><input type=checkbox aria-label=Keep></table>
  <dialog id=d><h2>Really?</h2><button onclick="d.close()">Edit</button></dialog></main>"""
SCOPED = """Scenario: Parts
  When I fill in "Town" with "Rome" in the "Shipping" section
  And I check "Keep" in the "Jam" row
  And I click "Edit" in the "Shipping" section
  Then I see "Edit" in the "Really?" dialog
  When I click the "Edit" button in the dialog
  Then the "Town" field in the "Shipping" section should contain "Rome"
  And the "Town" field in the "Billing" section should contain ""
  And "Keep" in the "Jam" row should be checked
  And "Keep" in the "Tea" row should not be checked
  And I see "Unpaid" in the "Billing" section
  And I see "Edit" in the "Gifts" section
  And I should not see "Unpaid" in the "Shipping" section
"""
SHOP = """<p id=out></p><script>out.append(navigator.language, " ", innerWidth)</script>
  <meta name=viewport content="width=device-width"><label>Code <input></label><a href=/file>Export</a>
  <a href=/other>Other</a><a href=/other target=_blank>Help</a><button onclick="fetch('/other')">Save</button>
  <button onclick="pick.click()">Photo</button><input id=pick type=file hidden onchange="out.append(files[0].name)">
  <div style="height:2000px"></div><script>onscroll = () => out.append(" Footer")</script>
  <div style="position:fixed;inset:0"><button onclick="this.parentNode.remove()">Accept</button></div>"""
LATER_CALLS = '''Scenario: Calls
  Given my locale is "de-DE"
  And I dismiss "Accept" whenever it shows
  When I type "12" into "Code"
  And I download "Export"
  And I click "Save" and the request to "/other" succeeds
  And I attach "cat.txt" through "Photo" with:
    """
    meow
    """
  Then I should keep seeing "de-DE 1280cat.txt" for 0.1 seconds
  And the download should be named "a.csv"
  And the download should contain "tea,3"
  When I click "Other"
  And I go back
  And I click "Help"
  And I switch to the first tab
  And I scroll to "Footer"
  Then "/other" should eventually answer with "Elsewhere"
  And I should not see "Elsewhere" for 0.1 seconds
'''


def pickles_of(scenario):
    return compile_pickles(parse_feature("a.feature", f"Feature: F\n{scenario}"))


@pytest.fixture
def statuses(warm_browser, web):
    """Executes a scenario, and gives each step's error, or else its status."""

    async def run(scenario, **options):
        done = await execute(warm_browser, pickles_of(scenario), [], Target(base_url=web.url), journey=True, **options)
        return [step.error.message if step.error else step.status for step in done.result.scenarios[0].steps]

    return run


async def test_steps_keep_to_their_dialog_row_or_section_in_a_test_and_in_its_monitor(statuses, run_on_web, web):
    web.pages["/"] = PARTS
    assert set(await statuses(SCOPED)) == {"passed"}
    monitor = await compile_monitor(pickles_of(SCOPED), ["id"], {})
    assert (await run_on_web(monitor.script)).error is None


async def test_a_soft_step_lets_its_scenario_go_on_and_nothing_is_absent_from_a_missing_part(statuses, web):
    web.pages["/"] = PARTS
    scenario = """Scenario: S
      Then I should see "Paid in full", but go on if not
      And I see "Unpaid"
      And I should not see "Error" in the "Payment" dialog
      And I see "Unpaid"
    """
    soft, following, missing, last = await statuses(scenario, wait_timeout=0.1)
    assert ("Paid in full" in soft, following, "Payment" in missing, last) == (True, "passed", True, "skipped")


async def test_a_dialog_that_is_named_by_its_first_heading_holds_what_follows_its_second(statuses, web):
    web.pages["/"] = "<div role=dialog><h2>Payment</h2><p>Card</p><h2>Result</h2><p>Error</p></div>"
    scenario = """Scenario: S
      Then I see "Error" in the "Payment" dialog
      And I should not see "Error" in the "Payment" dialog
    """
    present, absent = await statuses(scenario, wait_timeout=0.5)
    assert (present, "Error" in absent) == ("passed", True)


async def test_the_later_calls_have_steps(statuses, web):
    web.pages |= {"/": SHOP, "/other": "<h1>Elsewhere</h1>"}
    web.pages["/file"] = (200, {"Content-Disposition": "attachment; filename=a.csv"}, "tea,3")
    assert set(await statuses(LATER_CALLS)) == {"passed"}


@pytest.mark.parametrize(
    ("scenario", "needs"),
    [('Scenario: S\nThen I see "x" in the "Tea" row', []), (SCOPED, ["later-calls"]), (LATER_CALLS, ["later-calls"])],
)
async def test_a_promoted_monitor_needs_a_newer_runner_only_if_its_own_steps_do(scenario, needs):
    script = (await compile_monitor(pickles_of(scenario), ["id"], {})).script
    assert needs_of(Spec(interval="5m", selector={}, browser={"startUrl": "http://shop.test/"}, script=script)) == needs


VISITOR = """Scenario: Visitor
  Given my locale is "de-DE"
  And I use a phone
  And my time zone is "Asia/Tokyo"
  Then I see "de-DE,390,9"
  Given I authenticate as "ann" with the secret "STAGING"
  When I go to "/locked"
  And I fill in "Code" with a one-time code from "MFA"
  And I click "Send"
  And I click "Help"
  And I switch to the first tab
  And I switch to the tab at "/help"
  And I switch to the first tab
  And I switch to the last tab
  Then I see "Ask us"
  When I close the pop-up
  And I type "12" into "Note" in the "Jam" row
  And I type "34" into "Note" in the "Tea" row
  And I clear "Note" in the "Tea" row
  And I select "Large" from "Size" in the "Gifts" section
  And I choose "Post" in the "Gifts" section
  And I uncheck "Wrap" in the "Gifts" section
  Then the "Note" field in the "Jam" row should contain "12"
  And the "Note" field in the "Tea" row should contain ""
  And the "Size" field in the "Gifts" section should contain "Large"
  And the "Size" field in the "Books" section should contain "Small"
  And "Post" in the "Gifts" section should be checked
  And "Wrap" in the "Gifts" section should not be checked
  And "Wrap" in the "Books" section should be checked
  And I should not see "More" in the "Tea" row
  When I click the "More" link in the "Jam" row
  Then I should be on "/help"
"""
CHOICES = """<select aria-label=Size><option>Small<option>Large</select>
  <label><input type=radio> Post</label><label><input type=checkbox checked> Wrap</label>"""
ORDER = f"""<main><a href=/help target=_blank>Help</a><h2>Books</h2>{CHOICES}<h2>Gifts</h2>{CHOICES}<h2>Food</h2>
  <table><tr><td>Tea<td><input aria-label=Note><tr><td>Jam<td><input aria-label=Note><a href=/help>More</a></table>"""


async def test_the_visitor_tabs_and_parts_have_steps_in_a_test_and_its_monitor(statuses, run_on_web, web, monkeypatch):
    seed = "JBSWY3DPEHPK3PXP" * 2
    for name, value in {"STAGING": "open-sesame-1", "MFA": seed}.items():
        monkeypatch.setenv(f"WAYLINE_SECRET_{name}", value)
        monkeypatch.setenv(f"WAYLINE_SECRET_{name}_HOSTS", "127.0.0.1")
    login = f"Basic {base64.b64encode(b'ann:open-sesame-1').decode()}"
    form = "<form action=/order><input name=code aria-label=Code><button>Send</button></form>"
    refusal = (401, {"WWW-Authenticate": "Basic"}, "Who?")
    web.pages |= {
        # The start page sends each visitor on for good, so it must meet the emulated one.
        "/": lambda it: (302, {"Location": "/mobile" if "Mobile" in it.headers["user-agent"] else "/help"}, ""),
        "/mobile": """<meta name=viewport content="width=device-width"><p id=who></p>
          <script>who.append([navigator.language, innerWidth, new Date(0).getHours()])</script>""",
        "/locked": lambda it: form if it.headers.get("authorization") == login else refusal,
        "/order": lambda it: ORDER if pyotp.TOTP(seed).verify(it.path[-6:], valid_window=1) else "Wrong code",
        "/help": "<h1>Ask us</h1>",
    }
    assert set(await statuses(VISITOR)) == {"passed"}
    monitor = await compile_monitor(pickles_of(VISITOR), ["id"], {})
    assert (await run_on_web(monitor.script, timeout=120)).error is None
