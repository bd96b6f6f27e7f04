import re
import time
from pathlib import Path

import pytest

from wayline.workers import browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import run_script
from wayline.workers.browser.session import Session

SAME = "const same = (got, want) => app.assert(JSON.stringify(got) === JSON.stringify(want), got ?? 'null');"


@pytest.mark.quick
async def test_the_declarations_and_the_api_have_the_same_calls(run_on_web):
    declared = Path(browser.__file__).with_name("api.d.ts").read_text().partition("interface App {")[2]
    names = set(re.findall(r"^  (?:readonly )?(\w+)[(:<]", declared.partition("\n}")[0], re.MULTILINE))
    assert set((await run_on_web("print(...Object.keys(app))")).output.split()) == names


async def test_selectors_match_visible_elements_by_whole_name_or_part_of_text(run_on_web):
    page = """<h1>Say "hi" >> it's \\ é</h1><button>Save</button><button>Save all</button><button hidden>Save</button>
      <ul><li>Tea <a href=/t>Buy</a><li data-testid=jam>Jam <a href=/j>Buy</a></ul>
      <label>Town <input value=Rome></label>
      <iframe id=f srcdoc="<p><a href=#>Inner</a>"></iframe>"""
    script = r"""
      same(app.count({ role: "heading", name: `Say "hi" >> it's \\ é` }), 1);
      same(app.count({ role: "heading", name: /"(?<w>hi)" >> it's \\ \p{L}/u }), 1);
      same(app.count({ text: /"hi" >> it's/ }), 1);
      const saves = [{ name: "Save" }, { name: /^save/i }, { role: "button" }, { text: "save A" }];
      same(saves.map((selector) => app.count(selector)), [1, 2, 2, 1]);
      same(app.attribute({ name: "Buy", within: { role: "listitem", hasText: "Jam" } }, "href"), "/j");
      same(app.attribute({ role: "link", name: "Buy", nth: 0 }, "href"), "/t");
      same([app.text({ testId: "jam" }), app.text({ xpath: "//li[1]" })], ["Jam Buy", "Tea Buy"]);
      same(app.value({ label: "Town" }), "Rome");
      same([app.find({ label: "Tow" }), app.find({ name: "Inner" }), app.find("input").value], [null, null, "Rome"]);
      app.waitFor({ name: "Inner", within: "p", frame: "#f" });
    """
    assert (await run_on_web(SAME + script, page)).error is None


async def test_a_label_around_a_list_or_a_text_area_is_only_its_own_words(run_on_web):
    page = """<form><label>Shelf <select><option>One</select></label><label>Notes <textarea>old</textarea></label>
      <label>Tags <select multiple><option>a</select></label></form><textarea placeholder=Notes></textarea>"""
    script = """
      const labels = ["Shelf", "Notes", /^tags$/i, "Shel"];
      same(labels.map((label) => app.count({ label })), [1, 1, 1, 0]);
      same(app.value({ label: "Notes", within: "form" }), "old");
    """
    assert (await run_on_web(SAME + script, page)).error is None


async def test_a_wait_judges_every_match_of_a_long_list(run_on_web):
    page = "<li>Straße" * 149 + "<li>Error"
    script = """app.waitFor("li", { text: "STRASSE", count: 149, timeout: 0 }); app.waitFor("li", { text: /^Err/ });
      app.waitFor("li", { text: "error", state: "hidden", timeout: 0 });"""
    result = await run_on_web(script, page)
    assert (result.result, result.error.line) == ("failed", 2)


async def test_addresses_and_answers_are_read_as_a_browser_shows_them(run_on_web, web):
    web.pages["/latin"] = (200, {"Content-Type": "text/plain; charset=ISO-8859-1"}, "é")
    web.pages["/marked"] = "\ufeff[1]"
    script = """
      same([app.request("GET", "/latin").text, app.request("GET", "/marked").json], ["Ã©", [1]]);
      app.navigate("/café au lait/a%2Fb");
      for (const url of ["/café au lait", "/caf%c3%a9%20au%20lait/a%2Fb", "é au"]) app.waitFor({ url, timeout: 0 });
      app.waitFor({ url: "/café au lait/a", timeout: 0 });
    """
    assert (await run_on_web(SAME + script)).error.line == 5


@pytest.mark.quick
async def test_input_reaches_the_page(run_on_web):
    page = """<script>log = []; note = (text) => { log.push(text); out.textContent = log.join() }</script><p id=out></p>
      <input id=a onkeydown="event.key == 'Escape' && note('key')"><b onmouseover="note('hover')">b</b>
      <i ondblclick="note('twice')">i</i><u draggable=true>u</u>
      <s ondragover="event.preventDefault()" ondrop="note('drop')">s</s>
      <input type=file hidden onchange="files[0].text().then(note)">
      <div style="position:fixed;left:500px;top:500px;width:20px;height:20px" onclick="note('at')"></div>
      <button onclick="note(prompt('Name?'))">Ask</button>"""
    script = """
      app.fill("#a", 42); same(app.value("#a"), "42"); app.clear("#a"); app.waitFor("#a", { value: "" });
      app.press("#a", "Escape"); app.press("Escape"); app.hover("b"); app.click("i", { count: 2 });
      app.drag("u", "s");
      app.clickAt(510, 510); app.answerDialogs({ text: "Ann" }); app.click("button"); same(app.dialogs(), ["Name?"]);
      app.upload("[type=file]", { name: "a.txt", content: "file" });
      app.waitFor("#out", { text: /^key,key,hover,twice,drop,at,Ann,file$/, timeout: 3000 });
    """
    assert (await run_on_web(SAME + script, page)).error is None


@pytest.mark.parametrize(
    "action",
    ['app.click("a")', 'app.select("select", "b")', 'app.press("input", "Enter")', 'app.click("a", { timeout: 0 })'],
)
async def test_an_action_returns_after_the_navigation_it_started(run_on_web, web, action):
    web.pages["/slow"] = lambda _: time.sleep(2.5 if "timeout" in action else 0.4) or "<h1>Slow</h1>"
    page = "<a href=/slow>go</a><form action=/slow><input><select onchange=form.submit()><option>a<option>b</select>"
    assert (await run_on_web(f'{action}; app.assert(app.find("h1"), app.url())', page)).error is None


async def test_waits_retry_and_follow_a_pop_up_until_it_closes(run_on_web, web):
    web.pages["/pop"] = "<button onclick='opener.later(); window.close()'>Done</button>"
    page = """<a href=/pop target=_blank rel=opener>Open</a><p>Busy</p>
      <script>later = () => setTimeout(() => document.querySelector("p").outerHTML = "<li>1<li>2", 200)</script>"""
    script = """
      app.click("a"); app.waitFor({ url: "/pop" }); app.click({ name: "Done" });
      app.waitFor("li", { count: 2 }); app.waitFor({ text: "Busy" }, { state: "hidden" }); app.waitFor({ url: "/" });
    """
    assert (await run_on_web(script, page)).error is None


async def test_requests_share_the_cookies_of_their_own_context(run_on_web, web):
    web.pages["/in"] = (303, {"Set-Cookie": "who=ann", "Location": "/who"}, "")
    web.pages["/who"] = lambda visit: f'"{visit.headers.get("cookie")}"'
    script = """
      same(app.request("POST", "/in", { form: { a: "x y", n: 1 } }).json, "who=ann");
      app.as("other"); app.navigate("/who"); app.waitFor({ text: "None" });
      app.as("default"); app.navigate("/who"); app.waitFor({ text: "who=ann" });
      const missing = app.request("post", "/none", { json: { a: [1] }, headers: { "X-A": "b" } });
      same([missing.status, missing.ok], [404, false]);
    """
    assert (await run_on_web(SAME + script)).error is None
    assert [visit.body for visit in web.visits if visit.method == "POST"] == ["a=x+y&n=1", '{"a": [1]}']


@pytest.mark.parametrize(
    ("script", "verdict", "says"),
    [
        ('app.click({ name: "Svae" }, { timeout: 50 })', "failed", 'nearest: button "Save"'),
        ('app.click({ name: "Off" }, { timeout: 50 })', "failed", "not enabled"),
        ('app.waitFor("p", { text: "three", timeout: 50 })', "failed", '<p> "one"'),
        ('app.navigate("/p/12"); app.waitFor({ url: "/p/1", timeout: 50 })', "failed", "/p/12"),
        ('try { app.assert(false, "no\\0\\ud800") } catch {}', "failed", "no\ufffd\ufffd"),
        ('app.click("p", { timeout: 0 })', "error", 'nth: 1  <p> "two"'),
        ('app.click({ rol: "link" })', "error", "no option rol"),
        ('app.waitFor("a[[")', "error", "css selector"),
        ('app.fill("input", "2030-01-02"); app.clear("input"); app.fill("input", "1/2/30")', "error", "2030-12-31"),
        ('app.waitFor("p", 500)', "error", "argument 2 must be an object in braces, not 500"),
        ('app.fill("p")', "error", "app.fill"),
        ("app.assert(() => false)", "error", "always pass"),
        ('app.waitFor({ role: "buton" }, { state: "hidden" })', "error", "did you mean button?"),
        ('app.waitFor({ url: "" })', "error", "every address"),
        ('app.waitFor({ url: "/" }, { state: "hidden" })', "error", "no option state"),
        ('app.click(app.find("p"))', "error", "give the selector again"),
        ('app.clik("p")', "error", "there is no app.clik"),
        ('app.request("GET", "/", { headers: { "a b": "c" } })', "error", "Header name"),
        ("(async () => nothing())(); app.url()", "error", "ReferenceError"),
        ("nothing()", "error", "ReferenceError"),
    ],
)
async def test_a_failure_has_the_right_verdict_cause_and_line(run_on_web, script, verdict, says):
    page = "<p>one</p><p>two</p><button>Save</button><button disabled>Off</button><input type=date>"
    result = await run_on_web(f'app.step("only");\n{script}', page)
    assert (result.result, result.error.line, [step.name for step in result.steps]) == (verdict, 2, ["only"])
    assert says in result.error.message


async def test_a_finally_block_cleans_up_without_changing_the_verdict_or_the_evidence(warm_browser, web):
    script = 'app.step("a"); try { app.assert(0, "first") } finally { app.step("b"); app.navigate("/clean"); null.x }'
    run = await run_script(warm_browser, Site(web.url), script)
    assert (run.result.result, run.result.error.message, web.visits[-1].path) == ("failed", "first", "/clean")
    assert [(kept.name, kept.evidence.url) for kept in run.evidence] == [("a", web.url)]


async def test_steps_are_streamed_captured_and_can_stop_the_run(warm_browser, web):
    heard = []

    async def hear(event):
        heard.append((event.number, event.name, event.status))

    script = 'app.step("a"); app.screenshot("x"); app.step("b"); app.step("c"); app.assert(false)'
    run = await run_script(warm_browser, Site(web.url), script, evidence="steps", stop_after="b", on_step=hear)
    assert run.result.result == "passed"
    assert heard == [(1, "a", "started"), (1, "a", "passed"), (2, "b", "started"), (2, "b", "passed")]
    assert [(kept.number, kept.label) for kept in run.evidence] == [(1, "x"), (1, None), (2, None)]


async def test_a_session_keeps_its_page_between_fragments_and_snapshots_count_ambiguous_names(warm_browser, web):
    web.pages["/"] = """<a href=/a>Buy</a><a href=/b>Buy</a><label>Town <input></label>
      <input type=checkbox checked aria-label='Say "yes"'><iframe srcdoc="<a href=/c>Buy</a>"></iframe>"""
    async with Session(warm_browser, Site(web.url)) as session:
        assert (await session.run('const a = 1; app.fill({ label: "Town" }, "Rome"); app.assert(0)')).result == "failed"
        assert (await session.run("const a = 2; print(a)")).output == "2\n"
        assert (await session.capture(screenshot=False)).snapshot.splitlines() == [
            'link "Buy" url="/a" (2 matches)',
            'link "Buy" url="/b" (2 matches)',
            'text="Town"',
            'textbox "Town" value="Rome"',
            r'checkbox "Say \"yes\"" checked',
            "iframe",
            '  link "Buy" url="/c"',
        ]
