"""The siblings of the cases in `tests/cases/pages`. The pages of a kind share one context, to save CPU."""

import asyncio
import threading

import pytest

from wayline.workers.browser.budget import Budget
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.session import Session

SAME = "const same = (got, want) => app.assert(JSON.stringify(got) === JSON.stringify(want), [got]);"
NOTE = "<meta charset=utf-8><p id=out>-</p><script>note = (text) => out.append(text)</script>"
HIT = "onclick=\"note('hit')\""
WAS_HIT = 'app.waitFor("#out", { text: /^-hit$/ })'


def shadow(inside, slotted="", tag="x-part", attributes=""):
    return f"<{tag} {attributes}><template shadowrootmode=open>{inside}</template>{slotted}</{tag}>"


def frame(inside, attributes=""):
    return f"""<iframe {attributes} srcdoc="{inside.replace("&", "&amp;").replace('"', "&quot;")}"></iframe>"""


def fails(selector, expectation=""):
    return f"app.waitFor({selector}, {{ {expectation}{', ' * bool(expectation)}timeout: 0 }})"


# Each entry is a page, a script, and None if that must pass or else a part of its error.
STATES = [
    ("<button disabled><span>Pay</span></button>", fails('{ text: "Pay" }', 'state: "enabled"'), "to be enabled"),
    ("<fieldset disabled><label>Town <input></label>", 'app.waitFor({ text: "Town" }, { state: "disabled" })', None),
    ("<div role=button aria-disabled=true><b>Go</b></div>", fails('"b"', 'state: "enabled"'), "to be enabled"),
    ("<p>Not a box</p>", fails('{ text: "box" }', 'state: "unchecked"'), "to be unchecked"),
    ("<i role=checkbox aria-checked=mixed>All</i>", fails('"i"', 'state: "unchecked"'), "to be unchecked"),
    (
        "<b id=l>News</b><button role=switch aria-checked=true aria-labelledby=l>.</button>",
        'same(app.find({ text: "News" }).checked, true)',
        None,
    ),
    (
        shadow("<label><input type=checkbox checked disabled><slot></slot></label>", "Gift", attributes="id=host"),
        """for (const it of ["#host", { text: "Gift" }]) for (const state of ["checked", "disabled"])
             app.waitFor(it, { state })""",
        None,
    ),
    ("<label>Town <input value=Rome></label>", 'same(app.value({ text: "Town" }), "Rome")', None),
    (
        "<x-own id=own>.</x-own><script>own.value = 'kept'; own.checked = true</script>",
        'app.waitFor("#own", { value: "kept", state: "checked" })',
        None,
    ),
]
TEXT = [
    (shadow("Total: <slot></slot> €", "<b>42</b>"), 'app.waitFor({ text: "Total: 42 €" })', None),
    (shadow("Shown", "Unslotted"), fails('{ text: "Unslotted" }'), "to be visible"),
    (shadow("<p>Failed</p>", attributes="id=a"), fails('"#a"', 'text: "Failed", state: "hidden"'), "to be hidden"),
    (shadow("Sum <slot></slot>", "3", attributes="id=a"), 'same(app.text("#a"), "Sum 3")', None),
    ("<p>Order <span hidden>not</span> sent</p>", 'app.waitFor({ text: "Order sent" })', None),
    ("<p>Order <span hidden>lost</span></p>", fails('{ css: "p", hasText: "lost" }'), "to be visible"),
    ("<table><tr><td>1<td>2</table>", fails('{ text: "12" }'), "to be visible"),
    ("<p style='display:flex'><b>3</b><b>.99</b></p>", 'app.waitFor({ text: "3.99" })', None),
    (
        "<li>Total\n   12&nbsp;€ <label>Your&nbsp;\n name <input></label>",
        'app.waitFor({ text: /Total 12 €/ }); app.waitFor({ css: "li", hasText: /l 12 €/ });'
        "app.waitFor({ label: /^Your name$/ })",
        None,
    ),
    ("<div style='opacity:0'><h1>Saved</h1></div>", fails('{ role: "heading" }'), "but transparent"),
    ("<div id=a>Cart <b style='opacity:0'>saved</b></div>", fails('"#a"', 'text: "saved"'), "with text"),
    ("<p style='color:transparent'>Saved</p>", fails('{ text: "Saved" }'), "to be visible"),
    (
        "<p style='color:transparent;background:red;background-clip:text'>Sale</p>",
        'app.waitFor({ text: "Sale" })',
        None,
    ),
    ("<p style='opacity:0'>Error</p>", 'app.waitFor({ text: "Error" }, { state: "hidden" })', None),
    (
        "<input aria-label=Code style='opacity:0'>",
        'app.fill({ label: "Code" }, "12"); app.waitFor({ label: "Code" }, { value: "12" })',
        None,
    ),
    (
        "<div style='height:3000px'></div><p id=a style='opacity:0'>Prices</p><script>"
        "new IntersectionObserver(([it]) => it.isIntersecting && (a.style.opacity = 1)).observe(a)</script>",
        'app.waitFor({ text: "Prices" })',
        None,
    ),
    (
        "<h1>Shop</h1><div style='opacity:0'><h2>Saved</h2>Undo it</div><button>Go<i style='opacity:0'></i></button>",
        r"""same(app.snapshot().split("\n").slice(1), ['heading "Shop" level=1', 'button "Go"'])""",
        None,
    ),
]
FRAMES = [
    (frame("Advert") + frame("Declined"), fails('{ text: "Declined", frame: "iframe" }', 'state: "hidden"'), "hidden"),
    (
        frame("<li>a") + frame("<li>b<li>c"),
        'same([app.count({ css: "li", frame: "iframe" }), app.text({ css: "li", frame: "iframe", nth: 1 })], [3, "b"])',
        None,
    ),
    (
        frame("Advert") + frame(frame("<input><button onclick=\"top.note('hit')\">Pay</button>")),
        f"""const frame = {{ css: "iframe", frame: "iframe" }};
            app.fill({{ css: "input", frame }}, "4242"); app.click({{ name: "Pay", frame }}); {WAS_HIT};
            app.assert(app.snapshot().includes('    textbox value="4242"'), app.snapshot())""",
        None,
    ),
    (
        frame("<button>Pay</button>") + "<div style='position:fixed;inset:0'></div>",
        'app.click({ name: "Pay", frame: "iframe" }, { timeout: 0 })',
        "intercepts pointer events",
    ),
    (
        frame("<h1>Unlisted</h1>", "aria-hidden=true") + frame("<h1>Listed</h1>", "id=f"),
        r"""same(app.snapshot().includes("Unlisted"), false);
            same(app.snapshot("#f"), 'iframe\n  heading "Listed" level=1')""",
        None,
    ),
    (
        "<button onclick=\"f.src = '/stuck'\">Pay</button>" + "<iframe id=f src=/pop></iframe>",
        'app.click("button"); app.waitFor("#f", { holdFor: 200 });'
        + fails('{ text: "Declined", frame: "#f" }', 'state: "hidden"'),
        "still loading",
    ),
    (
        "<button onclick=\"f.src = '/stuck'\">Pay</button><iframe id=f hidden></iframe>",
        'app.click("button"); app.waitFor("#f", { state: "hidden", holdFor: 200 });'
        + fails('{ text: "Declined", frame: "#f" }', 'state: "hidden"'),
        "still loading",
    ),
]
LASTING = [
    (
        "<button onclick=\"setTimeout(() => { note('Error'); "
        'setTimeout(() => out.remove(), 1500) }, 1500)">Go</button>',
        'app.click("button"); app.waitFor({ text: "Error" }, { state: "hidden", holdFor: 9000 })',
        "had to be hidden for 9s",
    ),
    ("<h1>Up</h1>", 'app.waitFor("h1", { holdFor: 300 }); app.waitFor({ url: "/kind" }, { holdFor: 100 })', None),
    (
        "<button onclick=\"setTimeout(() => history.pushState(0, '', '/login'), 1500)\">Go</button>",
        'app.click("button"); app.waitFor({ url: "/kind" }, { holdFor: 9000 })',
        "/login",
    ),
]
ACTIONS = [
    (f"<main inert><button>Go</button></main><button {HIT}>Go</button>", f'app.click("button"); {WAS_HIT}', None),
    (
        "<input><div role=dialog aria-modal=true><input oninput=\"note('hit')\"></div>",
        f'app.fill("input", "x"); {WAS_HIT}',
        None,
    ),
    (
        "<input><dialog id=d>Wait</dialog><script>d.showModal()</script>",
        'app.fill("input", "x", { timeout: 0 })',
        "inert",
    ),
    (
        f"<button id=b {HIT} style='padding:20px;position:relative'>Go</button><script>"
        "(function sway(time) { b.style.left = `${4 * Math.sin(time / 90)}px`;"
        "requestAnimationFrame(sway) })(0)</script>",
        f'app.click("button"); {WAS_HIT}',
        None,
    ),
    (
        f"<style>li button{{opacity:0}}li:hover button{{opacity:1}}</style><li>Tea <button {HIT}>Drop</button>",
        f'app.click({{ name: "Drop" }}); {WAS_HIT}',
        None,
    ),
    ("<button style='opacity:0'>Go</button>", 'app.click("button", { timeout: 0 })', "transparent"),
    (
        f"<div style='height:2000px'></div><button {HIT}>Go</button><div style='height:2000px'></div>"
        "<div style='position:fixed;inset:30% 0 0'></div>",
        f'app.click("button"); {WAS_HIT}',
        None,
    ),
    (
        "<label><input type=checkbox hidden onchange=\"note('hit')\">"
        "I <a href=/terms>accept these long terms</a></label>",
        f'app.check({{ role: "checkbox", name: /^I accept/ }}); {WAS_HIT}',
        None,
    ),
    (
        "<input id=r type=radio style='position:absolute;left:-999px' onchange=\"note('hit')\">"
        "<label for=r>Post</label>",
        f'app.check({{ label: "Post" }}); app.check({{ text: "Post" }}); {WAS_HIT}',
        None,
    ),
    ("<input type=checkbox onclick='return false'>", 'app.check("input", { timeout: 0 })', "did not change its state"),
    ("<input type=checkbox onchange='this.remove()'>", 'app.check("input")', None),
    (
        "<form action=/next onchange='requestSubmit()'><input type=checkbox name=a></form>"
        "<script>navigation.onnavigate = (event) => event.formData === null && event.destination.url.includes('next')"
        " && event.preventDefault()</script>",
        'app.check("input"); app.press("input", "Enter")',
        None,
    ),
    (
        "<button onclick=\"window.open('/pop')\">Go</button>",
        """app.click("button"); app.tab({ url: "/kind" }); app.waitFor("#out"); app.tab(-1);
           app.click({ name: "Close" }); app.waitFor("#out"); app.tab(1, { timeout: 0 })""",
        "there is no tab 1, only 1 tab",
    ),
    (
        shadow("<div role=dialog><slot></slot></div>", f"<button {HIT}>Go</button>") + "<button>Go</button>",
        f'app.click({{ name: "Go", within: {{ role: "dialog" }} }}); {WAS_HIT}',
        None,
    ),
]
LIST = """<ul id=l role=listbox hidden onclick="note(event.target.textContent); hidden = true">{}</ul>""".format
FIELDS = [
    ("<label>Day <input type=date></label>", 'app.fill({ text: "Day" }, "31.12.2030")', "2030-12-31"),
    (shadow("<input type=time>", attributes="id=a"), 'app.fill("#a", "5pm")', "23:59"),
    (
        """<textarea id=a>old</textarea><script>let doc = "old";
           a.oninput = (event) => (a.value = doc = (event.data ?? "") + doc)</script>""",
        'app.fill("#a", "new")',
        "kept its old text",
    ),
    (
        "<div contenteditable><p>one</p><p>two</p></div>",
        'app.fill("div", "one more"); same(app.value("div").trim(), "one more")',
        None,
    ),
    (
        "<input value=ab onkeydown='note(event.code)'>",
        'app.type("input", "C1 é");'
        'same([app.value("input"), app.text("#out")], ["abC1 é", "-ControlLeftEndKeyCDigit1Space"])',
        None,
    ),
    (
        "<p>" + "<input maxlength=1 oninput='nextElementSibling?.focus()'>" * 3,
        'app.type({ css: "input", nth: 0 }, 123); same(app.value({ css: "input", nth: 2 }), "3")',
        None,
    ),
    (
        "<button role=combobox aria-expanded=false onclick='setTimeout(() => l.hidden = false, 200)'>Size</button>"
        + LIST("<li role=option>hit me<li role=option data-value=h>hit"),
        f'app.select("button", "h"); {WAS_HIT}',
        None,
    ),
    (
        "<input role=combobox aria-controls=l oninput=\"l.hidden = value != 'hit'\">" + LIST("<li role=option>hit"),
        f'app.select("input", "hit"); {WAS_HIT}',
        None,
    ),
    (
        "<input role=combobox readonly aria-controls=l onclick='l.hidden = false'>" + LIST("<li role=option>Small"),
        'app.select("input", "Large", { timeout: 0 })',
        'there are "Small"',
    ),
    (
        "<label>Photo <input type=file hidden onchange='note(files[0].name)'></label>",
        'app.upload({ text: "Photo" }, { name: "hit" });' + WAS_HIT,
        None,
    ),
    ("<button>Add</button>", 'app.upload("button", { name: "a" }, { timeout: 0 })', "opened no file chooser"),
    (
        "<a href=/file target=_blank>Get</a><button>Dead</button>",
        """const file = app.download("a"); same([file.name, file.size, file.base64], ["a.txt", 2, "aGk="]);
           app.download("button", { timeout: 0 })""",
        "started no download",
    ),
    (
        "<div style='height:3000px'></div><script>onscroll = () => scrollY > 1500 && note('End')</script>",
        'app.scroll({ by: 100 }); app.scroll({ until: { text: "End" } }); app.scroll({ until: "h1", timeout: 0 })',
        'but nothing matched { css: "h1" }',
    ),
]
KINDS = {"states": STATES, "text": TEXT, "frames": FRAMES, "lasting": LASTING, "actions": ACTIONS, "fields": FIELDS}


@pytest.fixture
def stuck(web):
    """The page `/stuck` never answers."""
    over = threading.Event()
    web.pages["/stuck"] = lambda _: over.wait() and ""
    yield
    over.set()


@pytest.mark.parametrize("kind", KINDS)
async def test_each_page_of_a_kind_gets_the_right_verdict(kind, either_path, warm_browser, web, stuck):
    web.pages["/pop"] = "<button onclick='window.close()'>Close</button>"
    web.pages["/file"] = (200, {"Content-Disposition": "attachment; filename=a.txt"}, "hi")
    wrong = []
    async with Session(warm_browser, Site(web.url), evidence=False) as session:
        for number, (page, script, says) in enumerate(KINDS[kind]):
            web.pages["/kind"] = NOTE + page
            error = (await session.run(f'{SAME} app.navigate("/kind?{number}"); {script}', Budget(40, 5))).error
            if (says is None) != (error is None) or (error and says not in error.message):
                wrong.append(f"{page}\n  {script}\n  gave {error and error.message}")
    assert not wrong, "\n".join(wrong)


async def test_no_call_waits_for_the_runs_timeout_on_a_server_that_never_answers(visit, web, stuck, monkeypatch):
    monkeypatch.setattr("wayline.workers.browser.target._LEAST_NAVIGATION_SECONDS", 2)
    page = "<a href=/stuck>Go</a><form action=/stuck onchange=submit()><input type=checkbox></form><img src=/stuck?ad>"
    scripts = {
        'app.click("a", { timeout: 0 })': "did not answer within 2s",
        'app.check("input", { timeout: 0 })': "did not answer within 2s",
        'app.navigate("/stuck", { timeout: 500 })': "did not answer within 0.5s",
        'app.request("GET", "/stuck", { timeout: 500 })': "did not answer within 0.5s",
    }
    outcomes = await asyncio.gather(*(visit(script, page) for script in scripts))
    for outcome, says in zip(outcomes, scripts.values(), strict=True):
        assert (outcome.error.cause, says in outcome.error.message) == ("action", True), outcome.error
        assert f"failed request: no answer GET {web.url}stuck" in outcome.error.message


async def test_an_overlay_is_dismissed_each_time_it_comes_also_in_a_frame(either_path, visit):
    wall = frame("<button onclick='frameElement.hidden = true'>No</button>", "id=w style='position:fixed;inset:0'")
    page = f"{NOTE}<button onclick=\"note('.'); w.hidden = false\">Add</button>{wall}"
    script = """app.dismiss({ name: "No", frame: "#w" }); app.click({ name: "Add" }); app.click({ name: "Add" });
      app.waitFor("#out", { text: /^-\\.\\.$/ })"""
    assert (await visit(script, page)).error is None


@pytest.mark.parametrize("bundle", [None, "const rewritten = 1;"], ids=["moved", "rewritten"])
async def test_without_playwrights_page_script_all_goes_through_playwright_with_a_warning(
    visit, monkeypatch, caplog, tmp_path, bundle
):
    from wayline.workers.browser import direct

    monkeypatch.setattr(direct, "_BUNDLE", tmp_path / "bundle.js")
    if bundle:
        direct._BUNDLE.write_text(bundle)
    monkeypatch.setattr(direct, "page_script", direct.page_script.__wrapped__)
    assert (await visit(f'app.click("button"); {WAS_HIT}', f"{NOTE}<button {HIT}>Go</button>")).error is None
    assert "every call goes through Playwright" in caplog.text
