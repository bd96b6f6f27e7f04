"""Monitors with `spec.http`, on a machine that has no browser."""

import asyncio
import gzip
import json
import socket
from contextlib import closing

import pytest

from tests.fixtures.web_pages import serve_pages
from wayline.service.core.monitors.model import Spec
from wayline.workers.engine_api.monitors import RunOptions
from wayline.workers.engines.choice import Engines
from wayline.workers.engines.retries import run_with_retries


@pytest.fixture
async def check(web, monkeypatch):
    """`await check(script, **spec)` gives the run of a monitor that is aimed at `web`."""
    monkeypatch.setenv("WAYLINE_BROWSER", "/no/such/browser")

    async def run(script="", *, url=web.url, http=(), **settings):
        given = {"interval": "1m", "selector": {}, "http": {"baseUrl": url, **dict(http)}, "script": script}
        return await run_with_retries(engines, Spec.model_validate(given | settings), RunOptions(run_id="abc"))

    async with Engines() as engines:
        yield run


@pytest.mark.parametrize(("status", "result"), [(200, "passed"), (399, "passed"), (400, "failed"), (503, "failed")])
async def test_without_a_script_it_is_a_get_that_must_answer_below_400(check, web, status, result):
    web.pages["/"] = (302, {"Location": "/health"}, "")
    web.pages["/health"] = (status, {"Set-Cookie": "session=private"}, "the database is away")

    run = await check()

    assert run.result.result == result
    if result == "failed":
        assert run.result.error.message == f"{web.url}health answered {status}"
        assert "the database is away" in run.evidence[0].evidence.snapshot
        assert "private" not in run.evidence[0].evidence.snapshot


@pytest.mark.parametrize(("status", "result"), [(502, "failed"), (404, "error"), (200, "error")])
async def test_a_script_that_trips_over_a_server_error_has_met_an_outage(check, web, status, result):
    web.pages["/orders"] = (status, {}, "<h1>No JSON</h1>")
    ask = 'const orders = app.request("GET", "/orders");'
    run = (await check(f"{ask} app.assert(orders.json.length > 0, 'none');")).result
    assert run.result == result
    assert run.error.message.startswith(f"{web.url}orders answered {status}: ") == (result == "failed")
    assert (await check(f"{ask} app.step('next'); misspelt();")).result.result == "error"


async def test_a_script_that_is_commented_out_leaves_the_get(check, web):
    web.pages["/"] = (503, {}, "")
    assert (await check('// app.request("GET", "/");\n/* later\n */')).result.result == "failed"


@pytest.mark.parametrize("script", ["", 'app.request("GET", "/")'])
async def test_the_guard_stops_a_redirect_to_another_host(check, web, script):
    with serve_pages("127.0.0.2") as outside:
        web.pages["/"] = (302, {"Location": outside.url}, "")
        refused = (await check(script)).result
        assert (refused.result, refused.blocked, outside.connections) == ("error", ["127.0.0.2"], 0)
        assert (await check(script, http={"allowHosts": ["127.0.0.2"]})).result.result == "passed"


async def test_a_script_has_requests_with_cookies_steps_and_variables_but_no_page(check, web):
    web.pages["/in"] = (303, {"Set-Cookie": "who=ann; Path=/", "Location": "/who"}, "")
    web.pages["/out"] = (200, {"Set-Cookie": "who=; Max-Age=0"}, "")
    web.pages["/who"] = lambda visit: json.dumps(visit.headers.get("cookie"))
    script = """app.step("in");
      const { json, bytes, certificateDaysLeft, timings } = app.request("POST", "/in", { json: [app.env("USER")] });
      print(json, bytes, certificateDaysLeft, timings.totalMs >= timings.firstByteMs);
      app.as("other"); print(app.request("GET", "/who").json);
      app.as("default"); app.request("GET", "/out"); print(app.request("GET", "/who").json);
      app.step("page");
      app.click("button");"""

    result = (await check(script, env={"USER": "Ann"})).result

    assert result.output == "who=ann 9 null true\nnull\nnull\n"
    assert (web.visits[0].path, web.visits[0].body) == ("/in", '["Ann"]')
    assert (result.result, result.error.line, [step.name for step in result.steps]) == ("error", 7, ["in", "page"])
    assert "app.click needs a page" in result.error.message


async def test_a_script_finds_nothing_of_the_one_before_even_if_that_was_cut_short(check):
    spoil = "globalThis.left = 1; Array.prototype.left = 1;"
    clean = 'app.assert(!globalThis.left && ![].left);\nPromise.reject(new Error("lost")); 1'
    for earlier, result in ((spoil, "passed"), (f"{spoil} for (;;);", "failed")):
        assert (await check(earlier, timeout="2s")).result.result == result
        error = (await check(clean)).result.error
        assert (error.message, error.line) == ("Error: lost", 2)


async def test_a_run_that_never_passes_uses_every_retry_with_a_run_id_of_its_own(check, web):
    result = (await check('app.assert(app.request("GET", `/${app.runId}`).ok)', retries=2)).result
    assert (result.result, result.flaky, len(result.earlier_attempts)) == ("failed", False, 2)
    assert [visit.path for visit in web.visits] == ["/abc", "/abc2", "/abc3"]


async def test_a_secret_has_a_value_for_each_set_of_hosts_and_all_are_masked(check, web, monkeypatch):
    for key, value, hosts in (("TOKEN", "live-value", "127.0.0.1"), ("TOKEN__STAGING", "test-value", "127.0.0.2")):
        monkeypatch.setenv(f"WAYLINE_SECRET_{key}", value)
        monkeypatch.setenv(f"WAYLINE_SECRET_{key}_HOSTS", hosts)
    script = 'print(app.request("GET", "/", { auth: { username: "ann", password: app.secret("token") } }).text)'
    with serve_pages("127.0.0.2") as staging, serve_pages("127.0.0.3") as other:
        for site in (web, staging):
            site.pages["/"] = lambda visit: f"{visit.headers['authorization']} live-value test-value"
            assert (await check(script, url=site.url)).result.output == "Basic *** *** ***\n"
        refused = (await check(script, url=other.url)).result

    logins = [site.visits[0].headers["authorization"] for site in (web, staging)]
    assert logins == ["Basic YW5uOmxpdmUtdmFsdWU=", "Basic YW5uOnRlc3QtdmFsdWU="]
    assert (refused.result, other.connections) == ("error", 0)
    assert "not in WAYLINE_SECRET_TOKEN_HOSTS or WAYLINE_SECRET_TOKEN__STAGING_HOSTS" in refused.error.message


async def test_a_redirect_carries_a_secret_in_the_address_only_to_its_hosts(check, web, monkeypatch):
    monkeypatch.setenv("WAYLINE_SECRET_KEY", "live-value")
    monkeypatch.setenv("WAYLINE_SECRET_KEY_HOSTS", "127.0.0.1")
    script = 'app.assert(app.request("GET", `/old?key=${app.secret("KEY")}`).ok)'
    with serve_pages("127.0.0.2") as other:
        other.pages["/"] = ""
        web.pages["/old"] = (302, {"Location": "/new?key=live-value"}, "")
        web.pages["/new"] = (302, {"Location": f"{other.url}?key=live-value"}, "")
        refused = (await check(script, http={"allowHosts": ["127.0.0.2"]})).result
        assert (refused.result, other.connections) == ("error", 0)
        assert "127.0.0.2 is not in WAYLINE_SECRET_KEY_HOSTS" in refused.error.message
        web.pages["/new"] = (302, {"Location": other.url}, "")
        assert (await check(script, http={"allowHosts": ["127.0.0.2"]})).result.result == "passed"


async def test_a_certificate_that_runs_out_soon_degrades_and_one_that_is_not_trusted_fails(
    check, certificate, monkeypatch
):
    with serve_pages(certificate=certificate) as site:
        url = site.url.replace("http:", "https:")
        untrusted = (await check(url=url)).result
        monkeypatch.setenv("WAYLINE_CA_FILE", str(certificate))
        fine = (await check(url=url, http={"minCertificateDays": 29})).result
        soon = (await check('app.request("GET", "/")', url=url, http={"minCertificateDays": 31})).result

    assert (untrusted.result, "certificate is not valid" in untrusted.error.message) == ("failed", True)
    assert (fine.result, fine.degraded, round(fine.certificate_days_left)) == ("passed", None, 30)
    assert soon.degraded == "its certificate has 30.0 days left, below minCertificateDays of 31"


OK = b"HTTP/1.1 200 OK\r\n"
PACKED = OK + b"Content-Encoding: gzip\r\n\r\n"


@pytest.mark.parametrize(
    ("answer", "result", "says"),
    [
        (PACKED + gzip.compress(b"tea"), "passed", "tea"),
        (
            b"HTTP/1.1 103 Early Hints\r\n\r\n" + OK + b"Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n",
            "passed",
            "a",
        ),
        (OK + b"Content-Length: 9\r\n\r\nhalf", "failed", "broke off"),
        (PACKED + gzip.compress(b"tea" * 99)[:-12], "failed", "broke off"),
        (b"", "failed", "without an answer"),
        (b"SSH-2.0\r\n\r\n", "failed", "is not HTTP"),
        (PACKED + gzip.compress(bytes(5 << 20)), "error", "more than 4 MiB"),
        (None, "error", "more than 4 MiB"),
    ],
    ids=[
        "packed",
        "chunked",
        "cut short",
        "packed and cut short",
        "silent",
        "not HTTP",
        "large when unpacked",
        "endless",
    ],
)
async def test_an_odd_answer_gets_its_verdict(check, answer, result, says):
    async def serve(reader, writer):
        with closing(writer):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(OK + b"\r\n" if answer is None else answer)
            while answer is None and not writer.is_closing():
                writer.write(bytes(1 << 16))
                await asyncio.gather(writer.drain(), return_exceptions=True)

    with closing(await asyncio.start_server(serve, "127.0.0.1")) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        run = (await check('print(app.request("GET", "/").text)', url=url)).result

    assert run.result == result
    assert says in (run.error.message if run.error else run.output)


@pytest.mark.parametrize("script", ["", 'app.request("GET", "/")'])
async def test_a_server_that_refuses_or_never_answers_fails_the_run(check, script):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{server.getsockname()[1]}/"
        refused = (await check(script, url=url)).result
        server.listen()
        silent = (await check(script, url=url, timeout="300ms")).result

    assert (refused.result, silent.result) == ("failed", "failed")
    assert "refused the connection" in refused.error.message
    assert "timeout of 0.3s ran out" in silent.error.message
