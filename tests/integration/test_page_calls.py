"""The calls that set a visitor up or watch the network, and what a run says about its page."""

import base64
import io
import json
import zipfile
from urllib.parse import unquote

from wayline.service.core.monitors.emulation import Emulation
from wayline.service.core.traces.convert import convert
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import run_script

LOGIN = f"Basic {base64.b64encode(b'ann:open-sesame-1').decode()}"
WHO = """<meta name=viewport content="width=device-width"><p id=who></p><script>who.textContent = [navigator.language,
  new Date(0).getHours(), innerWidth, /Mobile/.test(navigator.userAgent), localStorage.cart, document.cookie];
  localStorage.cart = "tea"; document.cookie = "a=1"</script>"""


async def test_a_login_opens_a_locked_start_page_and_requests_but_goes_to_no_other_origin(visit, web, monkeypatch):
    monkeypatch.setenv("WAYLINE_SECRET_STAGING", "open-sesame-1")
    monkeypatch.setenv("WAYLINE_SECRET_STAGING_HOSTS", "127.0.0.1")
    refusal = (401, {"WWW-Authenticate": 'Basic realm="staging"'}, "Who?")
    web.pages["/"] = lambda request: "<h1>In</h1>" if request.headers.get("authorization") == LOGIN else refusal
    other = f"http://localhost:{web.server_port}/"
    script = f"""app.step("first"); app.authenticate("ann", app.secret("STAGING")); app.waitFor("h1");
      print(app.request("GET", "/").status, app.request("GET", "{other}").status);
      app.navigate("{other}"); app.authenticate("ann", app.secret("STAGING"))"""
    outcome = await visit(script, allow=["localhost"])
    assert (outcome.output, outcome.error.message) == ("200 401\n", "localhost is not in WAYLINE_SECRET_STAGING_HOSTS")
    assert not any("authorization" in it.headers for it in web.visits if it.headers["host"].startswith("localhost"))


async def test_a_monitor_and_its_script_choose_what_the_browser_pretends_to_be(warm_browser, web):
    web.pages["/"] = WHO
    site = Site(web.url, emulation=Emulation(locale="de-DE", timezone="Asia/Tokyo"))
    script = 'print(app.text("p")); app.emulate({ phone: true }); print(app.text("p")); app.emulate({ timezone: "X" })'
    result = (await run_script(warm_browser, site, script, evidence="none")).result
    assert result.output.split() == ["de-DE,9,1280,false,,", "de-DE,9,390,true,tea,a=1"]
    assert (result.result, "such as Europe/Berlin" in result.error.message) == ("error", True)
    assert web.visits[0].headers["accept-language"].startswith("de-DE")


async def test_a_check_on_a_response_sees_only_what_its_action_caused(visit, web):
    web.pages |= {"/save": (303, {"Location": "/saved"}, ""), "/saved": '{"id": 7}', "/pay": (500, {}, "no")}
    page = """<button id=a onclick="fetch('/save', { method: 'POST' })">a</button>
      <button id=b onclick="fetch('/pay')">b</button>"""
    script = """print(app.waitForResponse({ url: "/save", method: "post" }, () => app.click("#a")).json.id);
      print(app.waitForResponse({ url: /pay$/, status: 500 }, () => app.click("#b")).text);
      app.soft(() => app.waitForResponse("/pay", () => app.click("#b")));
      app.waitForResponse("/save", () => app.hover("#a"), { timeout: 0 })"""
    outcome = await visit(script, page)
    assert (outcome.result, outcome.output) == ("failed", "7\nno\n")
    assert outcome.error.message.startswith(f"GET {web.url}pay answered 500")
    assert outcome.error.message.endswith('for a response to "/save"; the page sent no such request')
    assert (outcome.activity.actions, outcome.activity.checks) == (4, 4)


async def test_a_response_has_its_body_though_playwright_has_yet_to_announce_it(visit, web, monkeypatch):
    monkeypatch.setattr("playwright._impl.browser_context.BrowserContext._on_response", lambda *_: None)
    web.pages["/saved"] = '{"id": 7}'
    script = 'print(app.waitForResponse("/saved", () => app.click("button")).text)'
    outcome = await visit(script, """<button onclick="fetch('/saved')">Save</button>""")
    assert (outcome.result, outcome.output) == ("passed", '{"id": 7}\n')


async def test_a_failed_run_names_the_status_failed_requests_and_uncaught_errors(run_on_web, web, monkeypatch):
    monkeypatch.setenv("WAYLINE_SECRET_KEY", "open-sesame-1")
    monkeypatch.setenv("WAYLINE_SECRET_KEY_HOSTS", "127.0.0.1")
    page = """<script src=/bundle.js></script><script src=//cdn.test/a.js></script>
      <script>console.warn("low open-sesame-1"); start()</script>"""
    result = await run_on_web('app.secret("KEY"); app.check("input", { timeout: 0 })', (500, {}, page))
    assert result.error.message.splitlines() == [
        'the page answered 500: nothing matched { css: "input" } within 0s',
        f"  failed request: 404 GET {web.url}bundle.js",
        f"  failed request: 500 GET {web.url}",
        "  failed request: blocked by allowHosts GET http://cdn.test/a.js",
        "  uncaught error: ReferenceError: start is not defined",
    ]
    assert (result.page.status, len(result.page.requests)) == (500, 3)
    assert "low ***" in [line.text for line in result.page.console]


async def test_a_script_that_trips_over_a_page_of_a_server_error_has_met_an_outage(run_on_web):
    run = await run_on_web('app.text("h1").match(/\\d+ items/)[0];', (503, {}, "<h1>Back soon</h1>"))
    assert (run.result, run.error.message.partition(":")[0]) == ("failed", "the page answered 503")


async def test_each_step_has_the_vitals_of_what_it_loaded_and_moved(run_on_web, web):
    web.pages["/next"] = "<h1>Next</h1>"
    page = """<div id=ad></div><h1 style="height:400px">Shop</h1><a href=/next>Next</a><p id=done hidden>Done</p>
      <b onmouseover="ad.style.height = '200px';
        requestAnimationFrame(() => setTimeout(() => done.hidden = false, 50))">
      Hover</b>"""
    script = """app.step("home"); app.waitFor("h1"); app.step("shift"); app.hover("b"); app.waitFor("#done");
      app.step("next"); app.click("a")"""
    result = await run_on_web(script, page)
    home, shift, following = result.steps
    assert (result.error, result.page, home.cls, following.cls) == (None, None, 0, 0)
    assert 0 < home.ttfb_ms <= home.lcp_ms and following.ttfb_ms > 0
    assert (shift.ttfb_ms, shift.lcp_ms, shift.cls > 0.05) == (None, None, True)


async def test_a_replay_shows_requests_and_assertions_and_flags_no_working_shared_worker(warm_browser, web):
    web.pages["/worker.js"] = (200, {"Content-Type": "text/javascript"}, "onconnect = (e) => e.ports[0].postMessage(1)")
    web.pages["/"] = "<script>new SharedWorker('/worker.js').port.onmessage = () => document.write('<h1>Up')</script>"
    script = 'app.step("a"); app.waitFor("h1"); app.step("b"); app.assert(app.request("GET", "/gone").ok, "it is gone")'
    run = await run_script(warm_browser, Site(web.url), script, trace=True)
    replay = convert((trace.context, trace.archive) for trace in run.traces)
    assert [(step.title, action.title, action.troubles) for step, action in replay.actions] == [
        ("a", f"navigate {web.url}", []),
        ("a", "look for h1", []),
        ("b", f"request GET {web.url}gone", [f"404 GET {web.url}gone"]),
        ("b", "assert it is gone", ["it is gone"]),
    ], json.dumps(replay.model_dump(include={"steps"}))


async def test_a_typed_secret_leaves_no_key_in_a_trace(warm_browser, web, monkeypatch):
    monkeypatch.setenv("WAYLINE_SECRET_PIN", "жщф-ъюя")
    monkeypatch.setenv("WAYLINE_SECRET_PIN_HOSTS", "127.0.0.1")
    web.pages["/"] = "<div style='height:3000px'></div><form action=/in><input name=pin type=password><button>Go"
    script = 'app.emulate({ phone: true }); app.type("input", app.secret("PIN")); app.click("button")'
    run = await run_script(warm_browser, Site(web.url), script, trace=True)
    assert (run.result.error, unquote(web.visits[-1].path)) == (None, "/in?pin=жщф-ъюя")
    with zipfile.ZipFile(io.BytesIO(run.traces[-1].archive)) as files:
        contents = [files.read(name) for name in files.namelist() if not name.endswith((".jpeg", ".png", ".webp"))]
    assert not [form for form in ("ж".encode(), b"\\u0436") for content in contents if form in content]


async def test_eventually_does_not_excuse_a_start_page_that_did_not_load(run_on_web):
    result = await run_on_web('app.eventually(() => app.count(".error") === 0)', (302, {"Location": "/"}, ""))
    assert (result.result, "did not load" in result.error.message) == ("failed", True)


async def test_nothing_is_absent_from_a_frame_that_failed_to_load(visit, web):
    web.pages["/loop"] = (302, {"Location": "/loop"}, "")
    script = """app.eventually(() => app.waitFor({ text: "Declined", frame: "iframe" }, { state: "hidden" }));
      app.waitFor({ text: "Declined", frame: "#pay" }, { state: "hidden", timeout: 0 })"""
    outcome = await visit(script, "<iframe id=pay src=/loop></iframe><iframe srcdoc=Hello></iframe>")
    assert (outcome.error.line, "its page or frame did not load" in outcome.error.message) == (2, True)


async def test_a_secret_shows_neither_in_a_downloads_base64_nor_in_a_logged_address(run_on_web, web, monkeypatch):
    for name, value in {"PIN": "4711", "KEY": "it's (a)@sesame"}.items():
        monkeypatch.setenv(f"WAYLINE_SECRET_{name}", value)
        monkeypatch.setenv(f"WAYLINE_SECRET_{name}_HOSTS", "127.0.0.1")
    web.pages["/file"] = (200, {"Content-Disposition": "attachment; filename=a.txt"}, "pin=4711")
    page = """<a href=/file>Get</a><input oninput="for (const write of [String, encodeURI, encodeURIComponent])
      for (const start of ['/a/', '/a?']) fetch(start + write(value))">"""
    script = """app.secret("PIN");
      app.waitForResponse({ url: "/a", status: 404 }, () => app.fill("input", app.secret("KEY")));
      print(app.download("a").base64); app.assert(false)"""
    result = await run_on_web(script, page)
    assert base64.b64decode(result.output) == b"pin=***"
    assert {it.url.removeprefix(web.url) for it in result.page.requests if it.status == 404} == {"a/***", "a?***"}


async def test_a_preflights_answer_does_not_pass_for_the_response(visit, web):
    allowing = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*"}
    web.pages["/pay"] = lambda it: (204 if it.method == "OPTIONS" else 500, allowing, "")
    url = f"http://localhost:{web.server_port}/pay"
    page = f"""<button onclick="fetch('{url}', {{ method: 'POST', headers: {{ 'x-cart': '1' }} }})">Pay</button>"""
    script = 'app.authenticate("ann", "open"); app.waitForResponse("/pay", () => app.click("button"))'
    assert (await visit(script, page, allow=["localhost"])).error.message.startswith(f"POST {url} answered 500")
