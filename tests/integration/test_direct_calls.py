"""A session without a trace counts, clicks and fills directly; one with a trace leaves all to Playwright."""

import time

import pytest
from playwright.async_api import Locator

from wayline.workers.browser.budget import Budget
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.session import Session

NOTE = "<p id=out>-</p><script>note = (text) => out.append(text)</script>"
COVER = "<div id=cover style='position:fixed;inset:0' onclick=\"note('cover')\" hidden></div>"
BUTTON = "<button onclick=\"note('hit')\""
CLICKS = {
    "below the fold": f"<div style='height:3000px'></div>{BUTTON}>Go</button>",
    "larger than the window": f"{BUTTON} style='width:3000px;height:3000px'>Go</button>",
    "in a shadow root": f"<div><template shadowrootmode=open>{BUTTON}>Go</button></template></div>",
    "enabled later": f"{BUTTON} id=b disabled>Go</button><script>setTimeout(() => b.disabled = false, 400)</script>",
    "covered as the mouse comes": f"""{COVER}{BUTTON} id=b>Go</button><script>b.addEventListener("mouseover", () => {{
        cover.hidden = false; setTimeout(() => cover.remove(), 300) }}, {{ once: true }})</script>""",
    "a download": "<a href=/file onclick=\"note('hit')\">Go</a>",
    "a download in a new tab": "<a href=/file target=_blank onclick=\"note('hit')\">Go</a>",
    "an empty answer": "<a href=/empty onclick=\"note('hit')\">Go</a>",
    "a fragment": "<a href=#out onclick=\"note('hit')\">Go</a>",
    "a script address": "<a href=\"javascript:note('hit')\">Go</a>",
    "a mail address": "<a href=mailto:ann@shop.test onclick=\"note('hit')\">Go</a>",
    "a routed link": """<a href=/next>Go</a>
        <script>navigation.onnavigate = (event) => { event.intercept(); note("hit") }</script>""",
    "a cancelled link": """<a href=/next>Go</a>
        <script>navigation.onnavigate = (event) => { event.preventDefault(); note("hit") }</script>""",
    "a stopped link": "<a href=/next onclick=\"location = href; stop(); note('hit'); return false\">Go</a>",
}


@pytest.fixture(params=[False, True], ids=["direct", "traced"])
def run_either_way(request, warm_browser, web):
    async def run(script, page):
        web.pages["/"] = NOTE + page
        async with Session(warm_browser, Site(web.url), trace=request.param, evidence=False) as session:
            return await session.run(script, Budget(15))

    return run


@pytest.mark.parametrize("case", CLICKS)
async def test_a_click_lands_once_on_its_element_and_returns(run_either_way, web, case):
    web.pages["/file"] = (200, {"Content-Disposition": "attachment"}, "text")
    web.pages["/empty"] = (204, {}, "")
    script = 'app.click({ name: "Go" }); app.waitFor("#out", { text: /^-hit$/, timeout: 2000 })'
    assert (await run_either_way(script, CLICKS[case])).error is None


async def test_a_click_returns_after_the_pop_up_that_it_opened_has_loaded(run_either_way, web):
    web.pages["/slow"] = lambda _: time.sleep(0.4) or "<h1>Slow</h1>"
    outcome = await run_either_way('app.click("a"); print(app.count("h1"))', "<a href=/slow target=_blank>Go</a>")
    assert outcome.output == "1\n"


async def test_a_blank_pop_up_that_its_opener_writes_takes_over(run_either_way):
    page = """<button onclick="window.open().document.body.innerHTML = '<h1>Written</h1>'">Go</button>"""
    assert (await run_either_way('app.click("button"); print(app.text("h1"))', page)).output == "Written\n"


async def test_a_fill_replaces_the_value_of_each_kind_of_field(run_either_way):
    page = """<input id=a value=old oninput="note(value)"><input id=b type=date onchange="note(value)">
      <div id=c contenteditable>old</div><textarea id=d>old</textarea><input id=e readonly>"""
    script = r"""app.fill("#a", "é'\""); app.fill("#b", "2030-01-02"); app.fill("#c", "new"); app.clear("#d");
      print(app.text("#out"), app.value("#c"), app.value("#d").length); app.fill("#e", "x", { timeout: 0 })"""
    outcome = await run_either_way(script, page)
    assert outcome.output == "-é'\"2030-01-02 new 0\n"
    assert (outcome.result, outcome.error.message) == ("failed", '{ css: "#e" }: element is not editable')


async def test_plain_calls_stay_direct_across_sites_and_under_a_strict_content_policy(run_on_web, web, monkeypatch):
    for method in ("count", "evaluate_all"):
        monkeypatch.delattr(Locator, method)
    web.pages["/form"] = (200, {"Content-Security-Policy": "default-src 'none'"}, "<form action=/><input><button>")
    page = f"<a href=http://localhost:{web.server_port}/form>Go</a>"
    script = 'app.click("a"); app.fill("input", "x"); app.click("button"); print(app.count("a"))'
    result = await run_on_web(script, page, allow=["localhost"])
    assert (result.error, result.output) == (None, "1\n")
