import asyncio
from contextlib import suppress

import psutil
import pytest

from tests.fixtures.waiting import pauses
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import run_script


def children():
    return set(psutil.Process().children())


def started_since(others):
    """New children with their families. The shared servers are older, and start processes of their own at any time."""
    return {process for child in children() - others for process in (child, *child.children(recursive=True))}


async def all_gone(processes):
    for process in processes:
        waits = pauses(30)
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                pause = next(waits, None)
                assert pause, f"{process.cmdline()} is left"
                await asyncio.sleep(pause)


@pytest.mark.parametrize(
    ("script", "verdict", "says"),
    [
        ('for (;;) try { print("x".repeat(999)) } catch {}', "error", "64 KiB"),
        ("for (;;) try { app.url() } catch {}", "error", "512 actions"),
        ('for (;;) app.step("again")', "error", "512 steps"),
        ("try { app.wait(10001) } catch {}", "error", "10s in all"),
        ("const a = []; for (;;) a.push('x'.repeat(1e6))", "error", "out of memory"),
    ],
)
async def test_a_spent_bound_ends_the_run_whatever_the_script_catches(run_on_web, script, verdict, says):
    result = await run_on_web(script)
    assert result.result == verdict
    assert says in result.error.message
    assert len(result.output) <= 64 * 1024


async def test_an_endless_loop_and_a_frozen_page_time_out_while_another_run_passes(warm_browser, web):
    web.pages["/frozen"] = "<button onclick='for (;;);'>Freeze</button>"
    loop, frozen, healthy = await asyncio.gather(
        run_script(warm_browser, Site(web.url), "for (;;);", timeout=2),
        run_script(warm_browser, Site(f"{web.url}frozen"), 'app.click("button")', timeout=4),
        run_script(warm_browser, Site(web.url), 'app.waitFor("h1")'),
    )
    assert [run.result.result for run in (loop, frozen, healthy)] == ["failed", "failed", "passed"]
    assert "timeout of 2s" in loop.result.error.message
    assert "timeout of 4s" in frozen.result.error.message


@pytest.mark.parametrize(
    ("victim", "signal"), [("--wayline-instance", "kill"), ("run-driver", "kill"), ("--wayline-instance", "suspend")]
)
async def test_a_dead_or_stuck_browser_is_an_error_is_replaced_and_leaves_no_process(web, victim, signal):
    others, own = children(), set()

    async def strike(event):
        if (event.name, event.status) == ("b", "started"):
            # A script's process stays warm until the browser is closed.
            own.update(it for it in started_since(others) if "sandbox/child" not in " ".join(it.cmdline()))
            for process in [process for process in own if victim in " ".join(process.cmdline())]:
                getattr(process, signal)()

    async with Browser() as browser:
        script = 'app.step("a"); app.step("b"); app.waitFor("nav")'
        run = await run_script(browser, Site(web.url), script, timeout=3, evidence="none", on_step=strike)
        assert run.result.result == "error", run.result.error
        assert own
        await all_gone(own)
        assert (await run_script(browser, Site(web.url), "")).result.result == "passed"
        own = started_since(others)
    await all_gone(own)


async def test_a_worn_browser_is_replaced_and_no_run_sees_anothers_cookies(web):
    others = children()
    web.pages["/"] = lambda visit: (200, {"Set-Cookie": "a=1"}, f"<p>{visit.headers.get('cookie')}")
    async with Browser(recycle_after=2) as browser:
        await browser.start()
        first = started_since(others)
        for _ in range(3):
            assert (await run_script(browser, Site(web.url), 'print(app.text("p"))')).result.output == "None\n"
        await all_gone(first)
