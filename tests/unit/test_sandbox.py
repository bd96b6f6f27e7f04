import asyncio
import subprocess
import sys

import psutil
import pytest

from wayline.service.sandbox.protocol import Source, child_command
from wayline.service.sandbox.sandbox import Place, Sandbox, ScriptError
from wayline.service.sandbox.syntax import check_syntax


@pytest.fixture
async def sandbox():
    started = await Sandbox.start()
    yield started
    await started.close()


def test_the_syntax_check_gives_each_files_line_and_runs_nothing():
    problems = check_syntax(
        [
            ("loop", "const a = 1; for (;;);"),
            ("again", "const a = '\0\ud800'; // no line end"),
            ("crlf", "a;\r\nb c"),
            ("open", "a;\nif (a) {\n\n"),
            ("escape", "}); for (;;); (function () {"),
        ]
    )
    assert [(problem.path, problem.line) for problem in problems] == [("crlf", 2), ("open", 2), ("escape", 1)]


def test_an_await_outside_a_function_is_explained():
    (problem,) = check_syntax([("a", 'app.step("a");\nawait app.click("a");')])
    assert (problem.line, "leave out await" in problem.message) == (2, True)


async def test_an_error_names_the_file_and_line_that_threw(sandbox):
    await sandbox.run(Source("a.js", "// one\r\nfunction boom() {\r\n  null.x;\r\n}"), shared=True)
    with pytest.raises(ScriptError, match="TypeError") as raised:
        await sandbox.run(Source("b.js", "boom()"))
    assert raised.value.place == Place("a.js", 3)


async def test_a_script_has_no_modules_files_timers_or_environment(sandbox):
    names = ["require", "std", "os", "process", "fetch", "setTimeout"]
    assert await sandbox.call("((names) => names.filter((name) => name in globalThis))", names) == []
    (child,) = (child for child in psutil.Process().children() if "child.py" in " ".join(child.cmdline()))
    assert child.environ() == {}


async def test_a_deadline_stops_even_a_native_search(sandbox):
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(sandbox.run(Source("a.js", "'a'.repeat(5e7).indexOf('a'.repeat(1e6) + 'b')")), 0.3)
    assert not sandbox.alive


@pytest.mark.parametrize(
    ("script", "says"),
    [
        ("const a = []; for (;;) a.push({ b: [1] })", "out of memory"),
        ("const a = []; for (;;) a.push('x'.repeat(1e6))", "out of memory"),
        ("(function f() { f() })()", "call stack"),
        ("__host('print', 'x'.repeat(9e6))", "more than 8 MiB"),
        (r"throw new Error('a\ud800b')", "Error: a"),
        ("throw null", "^the script threw null; throw new Error"),
        ("throw { status: 500 }", "throw new Error"),
        ("throw 'plain'", "^plain$"),
        ("async function main() { await 1; nothing() }\nmain();", "nothing is not defined"),
    ],
)
async def test_a_runaway_script_ends_with_its_cause(sandbox, script, says):
    with pytest.raises(ScriptError, match=says):
        await sandbox.run(Source("a.js", script))


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize(
    "script",
    [
        "(async () => { nothing() })();",
        "(async () => { await 1; nothing() })();",
        "[1, 2].forEach(async () => nothing());",
        "Promise.resolve().then(() => nothing());",
    ],
)
async def test_an_error_in_a_promise_that_nobody_awaits_is_raised_once(sandbox, script, shared):
    with pytest.raises(ScriptError, match="nothing is not defined") as raised:
        await sandbox.run(Source("a.js", f"1;\n{script}\n2;"), shared=shared)
    assert raised.value.place == Place("a.js", 2)
    assert await sandbox.call("String", 1) == "1"


async def test_a_lost_error_is_raised_too_where_the_binding_exports_nothing_as_on_windows(monkeypatch):
    python, *options, child, library, parent = child_command()
    hiding = "import ctypes, runpy, sys; ctypes.PyDLL = str; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    command = [python, *options, "-c", hiding, child, library, parent]
    monkeypatch.setattr("wayline.service.sandbox.sandbox.child_command", lambda: command)
    sandbox = await Sandbox.start()
    try:
        for script in ("(async () => { nothing() })();", "[1, 2].forEach(async () => { await 1; nothing() });"):
            with pytest.raises(ScriptError, match="a promise failed, and nothing handled it"):
                await sandbox.run(Source("a.js", f"{script} 2;"))
        with pytest.raises(ScriptError, match="nothing is not defined"):
            await sandbox.run(Source("a.js", "(async () => { nothing() })();"))
        await sandbox.run(Source("a.js", "Promise.reject(1).catch(() => {});"))
    finally:
        await sandbox.close()


async def test_an_error_in_a_promise_that_is_handled_later_is_not_raised(sandbox):
    script = """const bad = async () => nothing();
      async function main() {
        const early = bad(); await 1; await Promise.allSettled([bad()]);
        try { await early } catch { return "caught" }
      }"""
    await sandbox.run(Source("a.js", script), shared=True)
    assert await sandbox.call("main") == "caught"


def test_a_looping_child_dies_with_its_parent():
    program = """
import asyncio
from wayline.service.sandbox.sandbox import Sandbox, Source
async def host(call):
    asyncio.get_running_loop().call_soon(lambda: print(flush=True))
async def main():
    await (await Sandbox.start()).run(Source("a", "__host('go'); for (;;);"), host)
asyncio.run(main())
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        (child,) = psutil.Process(parent.pid).children()
        parent.kill()
    for _ in range(100):
        if not psutil.wait_procs([child], timeout=0.1)[1] or child.status() == psutil.STATUS_ZOMBIE:
            return
    child.kill()
    pytest.fail("the child outlived its parent")
