"""The terminal UI on a large project, beside the same on the demo's.

The large project has ten copies of Sylius (23,000 scenarios), 1,000 journeys, 60 proposals, and 2,000 monitors with 20
runs each on 10 runners. Each project has its own service and database. At 120x36, a time runs from a key until both
list and preview have been read and drawn:

- opening: the view's number, in an application that has not shown it yet;
- moving: `j` or `k`, where the demo has two rows to move between;
- filtering: each letter of a word after `/` that both projects hold, the letters taken together.

The two projects take turns, and figures are medians. The tail is of a job that writes 100,000 lines as fast as the
database takes them, while `k` is pressed in it; the baseline is that key in the same log before the flood. Memory is
the peak of a real `wayline tui` on a pseudo-terminal that opens every view, goes down 5,000 rows in each, and then
follows such a log.
"""

import asyncio
import gc
import io
import os
import pty
import subprocess
import termios
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from statistics import mean, median

import psutil

from tests.benchmarks.large_project import demo_and_large
from tests.benchmarks.report import at_most, compare, figure, under
from tests.fixtures.command_line import WAYLINE
from tests.fixtures.deployment import eventually
from tests.fixtures.jobs import running_job
from tests.fixtures.terminal import terminal
from wayline.service.core.errors import Broken
from wayline.tui import screens
from wayline.tui.widgets.tail import LogLines
from wayline.tui.widgets.view import VIEWS

ROUNDS, LINES = 15, 100_000
WORDS = {
    "monitors": "search",
    "runs": "search",
    "runners": "local",
    "jobs": "align",
    "inbox": "search",
    "proposals": "product",
}


async def timed(tui, key, done):
    began = time.perf_counter()
    tui.send(key)
    while not done():
        assert time.perf_counter() - began < 60, f"{key} had no effect:\n{tui.text}"
        await asyncio.sleep(0.002)
    await tui.view.settled()
    await tui.view.idle()
    drawn = asyncio.Event()
    tui.app.screen.call_after_refresh(drawn.set)
    await drawn.wait()
    return (time.perf_counter() - began) * 1000


async def use(tui, scope, times):
    times["opening"].append(await timed(tui, VIEWS[scope].key, lambda: tui.view.scope == scope))
    rows = tui.view.rows
    for key in "jkjk" * (len(rows.rows) > 1):
        times["moving"].append(await timed(tui, key, lambda at=rows.index: rows.index != at))
    await timed(tui, "/", lambda: not rows.has_focus)
    word = WORDS.get(scope, "order")
    letters = [await timed(tui, it, lambda n=n: tui.view.search == word[:n]) for n, it in enumerate(word, 1)]
    times["filtering"].append(mean(letters))
    await timed(tui, "enter", lambda: rows.has_focus)


async def compare_views(projects, scopes, rounds=ROUNDS):
    times = {scope: [defaultdict(list) for _ in projects] for scope in scopes}
    for _ in range(rounds):
        for side, project in enumerate(projects):
            for first, others in ((scopes[0], scopes[1:]), (scopes[-1], scopes[:1])):
                async with terminal(project, first) as tui:
                    await tui.until(lambda: tui.view and tui.view.listed)
                    await tui.view.idle()
                    for scope in others:
                        await use(tui, scope, times[scope][side])
    for scope, (demo, large) in times.items():
        for what in demo:
            compare(f"{scope}, {what}, large beside demo", median(large[what]), median(demo[what]), "ms", at_most(2))


def write_log(deployment, project, started, go):
    """In a thread, so that the writer does not share the application's event loop."""

    async def write():
        database = deployment.database()
        attempt = await running_job(database, project, "Flood")
        await attempt.log("\n".join(f"before the flood {n}" for n in range(1000)))
        started.set()
        await asyncio.to_thread(go.wait)
        for start in range(0, LINES, 1000):
            await attempt.log("\n".join(f"line {n} {'of the log ' * 8}" for n in range(start + 1, start + 1001)))
        await attempt.fail(Broken("it is over"))
        await database.close()

    asyncio.run(write())


async def compare_tail(deployment, project):
    started, go = threading.Event(), threading.Event()
    with ThreadPoolExecutor() as pool:
        writer = pool.submit(write_log, deployment, project, started, go)
        started.wait()
        async with terminal(project, "jobs") as tui:
            await tui.sees("before the flood 999")
            await tui.press("enter")
            log = await tui.until(lambda: isinstance(tui.app.focused, LogLines) and tui.app.focused)

            async def scroll_and_resume():
                took = await timed(tui, "k", lambda: not log.following)
                await timed(tui, "G", lambda: log.following)
                return took

            quiet, flooded = [await scroll_and_resume() for _ in range(20)], []
            go.set()
            while log.earlier + len(log.lines) < LINES:
                flooded.append(await scroll_and_resume())
            after = [await scroll_and_resume() for _ in range(20)]
        writer.result()
    compare(f"a key as {LINES:,} lines come in, beside a quiet log", median(flooded), median(quiet), "ms")
    figure("the slowest of those keys", max(flooded), "ms", under(250))
    compare("a key after them, beside a short log", median(after), median(quiet), "ms", at_most(2))


def peak_memory(deployment, project):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (36, 120))
    environment = project.cli.environment | {"TERM": "xterm-256color"}
    process = subprocess.Popen([WAYLINE, "tui"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    os.set_blocking(ours, False)
    watched, peak, screen = psutil.Process(process.pid), 0, io.FileIO(ours)

    def output():
        nonlocal peak
        peak = max(peak, watched.memory_info().rss)
        return screen.readall() or b""

    def press(keys, until=b""):
        """Waits for `until` on the screen, or else for the application to rest."""
        os.write(ours, keys.encode())
        watched.cpu_percent()
        eventually(lambda: until in output(), 120)
        while not until and (output() or watched.cpu_percent(0.15)):
            pass

    press("", b"live")
    for number in "1234567890":
        for key in number + "G" * 5:
            press(key)
    started, go = threading.Event(), threading.Event()
    with ThreadPoolExecutor() as pool:
        pool.submit(write_log, deployment, project, started, go)
        started.wait()
        press("8g")
        press("g", b"")
        go.set()
        press("", f"line {LINES} ".encode())
    process.terminate()
    process.wait()
    figure("peak memory of the TUI", peak / 1e6, "MB", under(200))


def main():
    gc.set_threshold(50_000)  # as the `wayline` command does
    screens.load()
    with demo_and_large() as (demo, large):
        asyncio.run(compare_views([demo[1], large[1]], [scope for scope, it in VIEWS.items() if it.key]))
        asyncio.run(compare_tail(*large))
        peak_memory(*large)


if __name__ == "__main__":
    main()
