"""No evidence of a run lets anybody read a secret, or what was typed into a password field."""

import base64
import io
import zipfile
from urllib.parse import quote

import pytest
from PIL import Image

from tests.fixtures.suites import write_suite
from wayline.service.core.monitors.model import Spec
from wayline.service.core.monitors.selector import LOCAL_RUNNER
from wayline.service.core.traces.archive import read_archive
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import run_script
from wayline.workers.browser.session import Session
from wayline.workers.engine_api.monitors import RunOptions
from wayline.workers.engines.suite import SuiteEngine

SECRET = "Tr0ub4dor&3 x@y/z'Q"
WAYS_TO_SHOW = {
    "list": "<select style=width:200px><option>KEY</select>",
    "list's label": "<select size=2 style=width:200px><optgroup label=KEY></select>",
    "placeholder": "<input type=password placeholder=KEY>",
    "alt text": "<img src=/gone alt=KEY>",
    "generated text": "<style>#g::after { content: 'KEY' }</style><p id=g></p>",
    "generated from an attribute": "<style>#a::before { content: attr(data-k) }</style><p id=a data-k=KEY></p>",
    "linked style sheet": "<link rel=stylesheet href=/sheet.css><p id=s></p>",
    "spread over elements": "<p><b>FIRST</b>REST</p>",
    "beyond its box": "<p style='width:9px;white-space:nowrap'>KEY</p>",
    "frame": "<iframe height=50 srcdoc='<input placeholder=KEY>'></iframe>",
    "shadow root": "<div><template shadowrootmode=open><input placeholder=KEY></template></div>",
}


@pytest.fixture
def set_secret(monkeypatch):
    monkeypatch.setenv("WAYLINE_SECRET_KEY_HOSTS", "127.0.0.1")
    return lambda value: monkeypatch.setenv("WAYLINE_SECRET_KEY", value)


def show(web, markup, value):
    web.pages["/sheet.css"] = (200, {"Content-Type": "text/css"}, f"#s::after {{ content: '{value}' }}")
    markup = markup.replace("KEY", value).replace("FIRST", value[:4]).replace("REST", value[4:])
    web.pages["/"] = f"<body style=font-family:monospace><h1>Shop</h1>{markup}"


def texts_of(trace, only=""):
    with zipfile.ZipFile(io.BytesIO(trace.archive)) as files:
        return b"".join(files.read(name) for name in files.namelist() if name.startswith(only))


async def test_an_echo_in_any_escaping_is_masked_in_all_that_a_run_leaves(warm_browser, web, set_secret):
    set_secret(SECRET)
    web.pages["/echo"] = lambda visit: (500, {}, visit.body.replace("&", "\\u0026").replace("/", "\\/"))
    web.pages["/"] = """<input><p id=out></p><script>document.querySelector("input").oninput = ({ target }) => {
      const key = target.value;
      out.textContent = [encodeURI(key), escape(key), CSS.escape(key), key.replace("'", "&#039;"), btoa("a:" + key)];
      console.log(out.textContent, { long: "x".repeat(40) + key + "x".repeat(99) });
      fetch("/gone/" + encodeURIComponent(encodeURIComponent(key)));
      throw new Error(out.textContent) }</script>"""
    script = """const key = app.secret("KEY");
      app.waitForResponse({ url: "/gone", status: 404 }, () => app.fill("input", key));
      print(app.text("p"), app.request("POST", "/echo", { body: key }).text);
      app.waitFor("p", { text: "other", timeout: 0 })"""
    run = await run_script(warm_browser, Site(web.url), script, trace=True)
    assert run.result.output == "***,***,***,***,YT*** ***\n"
    left = repr([run.result, run.evidence[0].evidence.snapshot]).encode() + texts_of(run.traces[0])
    assert b"ub4dor" not in left
    assert base64.b64encode(SECRET[1:10].encode()) not in left


async def test_a_text_that_is_cut_keeps_no_part_of_a_secret(visit, web, set_secret, monkeypatch):
    set_secret("tiger-lily")
    monkeypatch.setattr("wayline.workers.browser.documents.LONGEST_TEXT", 8)
    monkeypatch.setattr("wayline.workers.browser.transfers.MAX_RESPONSE_BYTES", 8)
    web.pages["/file"] = (200, {"Content-Disposition": "attachment"}, "is tiger-lily now")
    web.pages["/hop"] = (302, {"Location": f"http://[{'x' * 187}tiger-lily"}, "")
    script = 'app.secret("KEY"); print(app.text("a"), app.download("a").text); app.request("GET", "/hop")'
    outcome = await visit(script, "<a href=/file>is tiger-lily now</a>")
    assert outcome.output == "is *** is ***\n"
    assert "x***, which is not an address" in outcome.error.message


async def test_a_screenshot_is_the_same_whatever_the_secret_and_leaves_the_page_as_it_was(
    warm_browser, web, set_secret
):
    async def picture(value):
        set_secret(value)
        show(web, "<br>".join(WAYS_TO_SHOW.values()), value)
        async with Session(warm_browser, Site(web.url)) as session:
            await session.run('app.secret("KEY")')
            seen = await session.capture()
            assert seen.snapshot == (await session.capture(screenshot=False)).snapshot
            return Image.open(io.BytesIO(seen.screenshot)).convert("RGB")

    one, other = await picture("tiger-lily"), await picture("wombat-007")
    same = one.tobytes() == other.tobytes()
    assert same
    assert one.getpixel((1000, 790)) == (255, 255, 255)


@pytest.mark.parametrize(("inside", "pictured"), [("<p>KEY</p>", False), ("<p>Hello</p>", True)])
async def test_a_secret_in_a_closed_shadow_root_leaves_no_screenshot(warm_browser, web, set_secret, inside, pictured):
    set_secret("tiger-lily")
    show(web, f"<div><template shadowrootmode=closed>{inside}</template></div>", "tiger-lily")
    run = await run_script(warm_browser, Site(web.url), 'app.secret("KEY"); app.assert(false)')
    assert bool(run.evidence[0].evidence.screenshot) == pictured


@pytest.mark.parametrize("way", ["placeholder", "linked style sheet", "spread over elements"])
async def test_a_trace_has_no_pictures_of_a_page_that_draws_a_secret(warm_browser, web, set_secret, way):
    set_secret("tiger-lily")
    show(web, WAYS_TO_SHOW[way], "tiger-lily")
    run = await run_script(warm_browser, Site(web.url), 'app.secret("KEY"); app.click("h1")', trace=True)
    archive = read_archive(run.traces[0].archive)
    assert archive.calls
    assert not archive.frames


async def test_what_a_password_field_holds_is_in_no_snapshot(warm_browser, web):
    web.pages["/"] = """<table><tr><td><input id=a type=password oninput="setAttribute('value', value)"></table>
      <label><input type=checkbox> Use <input type=password value=hunter-preset></label>
      <input id=b type=password><button onclick="b.type = 'text'">Show</button><input id=c aria-label=Town>
      <iframe srcdoc="<input type=password>"></iframe>"""
    script = """app.fill("#a", "hunter  two"); app.type("#b", "hunter3"); app.click("button"); app.fill("#c", "Rome");
      app.fill({ css: "input", frame: "iframe" }, "hunter4");
      print(app.snapshot(), app.value("#b") === "hunter3"); app.waitFor("#a", { state: "hidden", timeout: 0 })"""
    run = await run_script(warm_browser, Site(web.url), script, trace=True)
    assert "hunter" not in repr([run.result, run.evidence[0].evidence.snapshot, run.evidence[0].evidence.tree])
    assert run.result.output.count('value="***"') == 4
    assert 'textbox "Town" value="Rome"' in run.result.output
    assert run.result.output.endswith("true\n")
    trees = texts_of(run.traces[0], "aria/")
    assert b"Rome" in trees
    assert b"hunter" not in trees
    assert not [
        line for line in texts_of(run.traces[0]).splitlines() if b"frame-snapshot" in line and b"hunter " in line
    ]


async def test_an_echo_is_masked_in_an_http_monitors_run(web, set_secret):
    set_secret(SECRET)
    web.pages["/"] = lambda visit: (500, {"X-Echo": quote(visit.body)}, visit.body.replace("'", "&#039;"))
    script = """const echo = app.request("POST", "/", { body: app.secret("KEY") });
      print(echo.headers["x-echo"]); app.assert(echo.ok, echo.text)"""
    run = await run_script(None, Site(web.url), script)
    assert (run.result.output, run.result.error.message) == ("***\n", "***")
    assert "x-echo: ***\n" in run.evidence[0].evidence.snapshot
    assert run.evidence[0].evidence.snapshot.endswith("\n\n***")


LEAKING_STEP = """
import base64, os, sys, urllib.parse

@given("I am a member")
def leak(context):
    key = os.environ["SHOP_KEY"]
    print("sent", base64.b64encode(key.encode()).decode(), file=sys.__stdout__)
    context.attach("text/html", f"<p>{key}</p>".replace("&", "&amp;").encode())
    context.attach("image/png", b"\\x89PNG of that page")
    assert False, f"refused {urllib.parse.quote(key)}"
"""


async def test_a_hosts_secret_is_masked_in_a_suites_run(tmp_path, monkeypatch):
    for name in ("SHOP_KEY", "WAYLINE_SECRET_SHOP_KEY"):
        monkeypatch.setenv(name, SECRET)
    steps = write_suite(tmp_path, "behave") / "features/steps/library.py"
    steps.write_text(steps.read_text().replace("I am a member", "unused") + LEAKING_STEP)
    run = await SuiteEngine("library", tmp_path).run(
        Spec(interval="1m", selector=LOCAL_RUNNER, suite="library", tags="@smoke"), RunOptions()
    )
    assert run.result.result == "failed"
    assert "refused ***" in run.result.error.message
    assert "sent ***==" in run.result.output
    evidence = run.evidence[0].evidence
    assert (evidence.snapshot, evidence.screenshot) == ("attachment.html:\n<p>***</p>", None)
    assert "ub4dor" not in repr(run)
