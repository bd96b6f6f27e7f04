"""`app.eventually`, `app.soft` and one-time codes, which need no page, and so are tried without a browser."""

import itertools

import pyotp
import pytest

from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import run_script

SEED = "JBSWY3DPEHPK3PXP" * 2


@pytest.fixture
def run(web):
    """`/job` is done from its third answer on."""
    asked = itertools.count(1)
    web.pages["/job"] = lambda _: '{"job": {"done": true}}' if next(asked) > 2 else (503, {}, "busy")

    async def run_(script, **options):
        return (
            await run_script(None, Site(web.url), f'const job = () => app.request("GET", "/job"); {script}', **options)
        ).result

    return run_


@pytest.mark.parametrize(
    "check", ["app.assert(job().ok)", "job().ok", "job()", "job().json.job.done", "app.soft(() => job().ok)"]
)
async def test_eventually_tries_again_until_its_function_holds(run, web, check):
    result = await run(f"app.eventually(() => {check}, {{ interval: 0 }})")
    assert (result.error, len(web.visits)) == (None, 3)


@pytest.mark.parametrize(
    ("script", "verdict", "says"),
    [
        ('app.eventually(() => app.assert(0, "never"), { timeout: 50 })', "failed", "never (tried"),
        ("try { app.eventually(() => false, { timeout: 0 }) } catch {}", "failed", "returned false"),
        ("app.eventually(() => { try { app.assert(0) } catch {} return true }, { timeout: 0 })", "failed", "assertion"),
        ("app.eventually(() => { app.assert(1); return job().json }, { timeout: 0 })", "failed", "false or null"),
        ("app.eventually(() => { job() }, { timeout: 0 })", "failed", "made no check"),
        ("app.eventually(() => Promise.resolve(0), { timeout: 0 })", "failed", "made no check"),
        ("app.eventually(() => nothing(), { timeout: 0 })", "error", "ReferenceError"),
        ("app.eventually(async () => true)", "error", "not async"),
        ("app.eventually(() => true, { timout: 1 })", "error", "no option timout"),
        ('app.eventually(() => app.request("GET", "http://elsewhere.test/"))', "error", "allowHosts"),
        ("app.soft(true)", "error", "takes a function"),
        ("app.soft(() => nothing())", "error", "ReferenceError"),
        ("app.soft(() => job().ok)", "failed", "returned false"),
        ("app.soft(() => app.eventually(() => 0, { timeout: 0 })); app.assert(1)", "failed", "tried 1 time "),
        ("throw null", "error", "the script threw null; throw new Error"),
    ],
)
async def test_no_failure_inside_a_lenient_call_is_lost(run, script, verdict, says):
    result = await run(script)
    assert (result.result, says in result.error.message) == (verdict, True), result.error


async def test_a_run_goes_on_after_soft_checks_and_fails_at_the_first(run):
    heard = []

    async def hear(event):
        heard.append(event.status)

    script = """app.step("a"); print(app.soft(() => app.assert(true)), app.soft(() => app.assert(0, "no price")));
      app.step("b"); app.soft(() => app.assert(0, "no logo"));
      app.step("c"); print("end")"""
    result = await run(script, on_step=hear)
    assert (result.result, result.output, result.failed_step) == ("failed", "true false\nend\n", "a")
    assert (result.error.line, result.error.message) == (1, "no price\nalso, on line 2: no logo")
    assert heard[1::2] == ["failed", "failed", "passed"]


@pytest.mark.parametrize("seed", [SEED, "jbsw y3dp ehpk 3pxp " * 2, f"otpauth://totp/Shop:ann?secret={SEED}"])
async def test_a_one_time_code_goes_only_to_its_seeds_hosts_and_is_masked(run, web, monkeypatch, seed):
    monkeypatch.setenv("WAYLINE_SECRET_MFA", seed)
    monkeypatch.setenv("WAYLINE_SECRET_MFA_HOSTS", "127.0.0.1")
    web.pages["/code"] = lambda visit: visit.body
    script = 'print(app.request("POST", "/code", { body: app.oneTimeCode("MFA") }).text)'
    assert (await run(script)).output == "***\n"
    assert pyotp.TOTP(SEED).verify(web.visits[-1].body, valid_window=1)
    monkeypatch.setenv("WAYLINE_SECRET_MFA_HOSTS", "shop.test")
    assert "is not in WAYLINE_SECRET_MFA_HOSTS" in (await run(script)).error.message
    monkeypatch.setenv("WAYLINE_SECRET_MFA", "not a seed!")
    assert "must hold a seed" in (await run(script)).error.message
