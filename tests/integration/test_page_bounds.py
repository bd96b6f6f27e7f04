"""A page or an answer that is too large, or that stops, takes neither a runner nor a session with it."""

import asyncio
import gzip
import threading
import tracemalloc
from contextlib import closing

import psutil
import pytest

from wayline.service.core.errors import BadInput
from wayline.service.core.results.model import Activity
from wayline.workers.browser import reading
from wayline.workers.browser.app import App
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.memory import page_megabytes
from wayline.workers.browser.script_run import run_script
from wayline.workers.browser.session import Session
from wayline.workers.runner.open_page import OpenPage

MEBIBYTE = 1 << 20
# It stops at 450 MiB, so that a broken bound fails the test and spares the machine.
HOARDING = """<button onclick="kept = []; setInterval(() => {
  if (kept.length < 15) kept.push(new Uint8Array(30 << 20).fill(1)) }, 10)">Hoard</button>"""


async def test_a_page_that_passes_the_memory_bound_is_an_error_and_the_page_beside_it_lives(web, monkeypatch):
    monkeypatch.setenv("WAYLINE_PAGE_MEMORY_MB", "400")
    web.pages["/hoard"] = HOARDING
    script = 'app.click("button"); app.waitFor("nav", { state: "hidden", holdFor: 30000 })'
    async with Browser() as browser, Session(browser, Site(web.url)) as beside:
        await beside.run("")
        result = (await run_script(browser, Site(f"{web.url}hoard"), script)).result
        assert (await beside.run('print(app.text("h1"))')).output == "Home\n"
    assert result.result == "error"
    assert result.error.message == "the page took too much memory, and was ended; WAYLINE_PAGE_MEMORY_MB allows 400 MiB"


@pytest.mark.parametrize("value", ["1GB", "100"])
def test_a_memory_bound_that_no_browser_can_keep_is_refused(monkeypatch, value):
    monkeypatch.setenv("WAYLINE_PAGE_MEMORY_MB", value)
    with pytest.raises(BadInput, match=f"WAYLINE_PAGE_MEMORY_MB is '{value}', but it must be a whole number from 256"):
        page_megabytes()


async def test_a_page_too_large_for_a_snapshot_keeps_its_verdict_and_its_parts(warm_browser, web, monkeypatch):
    monkeypatch.setitem(reading.PAGE_LIMITS, "elements", 20)
    web.pages["/"] = "<h1>Long</h1>" + "<p>line" * 30
    run = await run_script(warm_browser, Site(web.url), 'print(app.snapshot("h1")); app.assert(false)')
    assert (run.result.result, run.result.output) == ("failed", 'heading "Long" level=1\n')
    assert "more than 20 elements" in run.evidence[0].evidence.snapshot
    assert run.evidence[0].evidence.screenshot


@pytest.mark.parametrize("packed", [False, True], ids=["plain", "a compression bomb"])
async def test_a_response_of_100_mib_is_refused_without_being_held(packed):
    head = b"HTTP/1.1 200 OK\r\n" + (b"Content-Encoding: gzip\r\n\r\n" if packed else b"\r\n")
    pieces = [gzip.compress(bytes(100 * MEBIBYTE), 1)] if packed else [bytes(MEBIBYTE)] * 100

    async def serve(reader, writer):
        with closing(writer):
            await reader.readuntil(b"\r\n\r\n")
            for piece in [head, *pieces]:
                if not writer.is_closing():
                    writer.write(piece)
                    await asyncio.gather(writer.drain(), return_exceptions=True)

    with closing(await asyncio.start_server(serve, "127.0.0.1")) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        tracemalloc.start()
        try:
            result = (await run_script(None, Site(url), 'app.request("GET", "/")')).result
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert (result.result, result.error.message) == ("error", f"{url} answered with more than 4 MiB")
    assert peak < 50 * MEBIBYTE


async def test_an_exploration_goes_on_after_its_page_froze_with_its_cookies_and_globals(warm_browser, web, monkeypatch):
    frozen, thaw = threading.Event(), threading.Event()
    web.pages["/hang"] = lambda _: frozen.set() or (thaw.wait(60) and "late")
    web.pages["/"] = lambda visit: (200, {"Set-Cookie": "a=1"}, f"<h1>{visit.headers.get('cookie')}</h1>")
    freeze = '() => { setTimeout(() => { const r = new XMLHttpRequest(); r.open("GET", "/hang", false); r.send() }) }'
    async with Session(warm_browser, Site(web.url), evidence=False) as session:
        page = OpenPage(session)
        await page.run("globalThis.kept = 7")
        await session.contexts.driver.tab.call(freeze)
        assert await asyncio.to_thread(frozen.wait, 30)
        with monkeypatch.context() as patch:
            patch.setattr("wayline.workers.browser.polling._READING_SECONDS", 0.1)
            stopped = await page.run('app.count("h1")')
        after = await page.run('print(kept, app.text("h1"))')
        thaw.set()
    assert (stopped.result, stopped.browser_lost) == ("failed", False)
    assert stopped.output == f"the page had stopped, so its tabs were closed and {web.url} was loaded again\n"
    assert (after.error, after.output) == (None, "7 a=1\n")


async def test_the_calls_that_playwright_gives_no_timeout_have_a_bound(warm_browser, web, monkeypatch):
    monkeypatch.setattr("wayline.workers.browser.app.ANSWER_SECONDS", 0.1)
    web.pages["/"] = "<a href=/ target=_blank>Open</a>"
    calls = [
        ("tab", [1], "did not respond"),
        ("authenticate", ["ann", "pass"], "did not take the login"),
        ("closePopup", [], "the pop-up did not close"),
    ]
    async with Session(warm_browser, Site(web.url), evidence=False) as session:
        assert (await session.run('app.click("a"); app.tab(1)')).error is None
        app = App(session.contexts, Budget(45, 0.1), Activity())
        listing = await session.contexts.driver.context.browser.new_browser_cdp_session()
        processes = (await listing.send("SystemInfo.getProcessInfo"))["processInfo"]
        browser = psutil.Process(next(process["id"] for process in processes if process["type"] == "browser"))
        browser.suspend()
        try:
            for name, arguments, says in calls:
                with pytest.raises(Failure, match=f"{says} within 0.1s"):
                    await asyncio.wait_for(app.dispatch(name, arguments), 30)
        finally:
            browser.resume()
