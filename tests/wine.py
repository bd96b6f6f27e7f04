"""Uses the commands with the Windows builds of Python, Node and every library, under Wine: `make wine`.

It needs `wine`, `micromamba` and `ld`, and keeps what it installs in build/wine. Chromium and the service run
on Linux.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.fixtures import pseudo_terminal
from tests.fixtures.command_line import CommandLine
from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import monitor_file
from tests.fixtures.suites import RUNNERS, write_suite
from tests.integration.test_suite_journeys import suite_monitor
from wayline.service.host.browser_path import find_browser

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "build/wine"
PYTHON = FOLDER / "python"
PACKAGES = PYTHON / "Lib/site-packages"
WAYLINE = PYTHON / "Scripts/wayline.exe"
NOT_IN_CP1252 = "借りる"
WINE = {
    "WINEPREFIX": str(FOLDER / "prefix"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=",
    # The newer Node that comes with Playwright does not start under Wine 8.
    "PLAYWRIGHT_NODEJS_PATH": f"Z:{PYTHON}/node.exe",
    "LC_ALL": "C.UTF-8",
    "PYTHONDONTWRITEBYTECODE": "",
}
# Libraries in Rust import this function, which Wine 8 has only under its older name.
RANDOM_NUMBERS = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
WRITE_LAUNCHERS = """
import sys
from distlib.scripts import ScriptMaker
programs = ["wayline = wayline.tui.cli.main:main", "behave = behave.__main__:main", "pytest = pytest:console_main"]
ScriptMaker(None, sys.prefix + "/Scripts").make_multiple(programs)
"""


def run(*command):
    """Through pipes, since Python under Wine cannot write to a file that Linux has opened."""
    done = subprocess.run(command, env=os.environ | WINE, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(scope="session")
def installed():
    if not PYTHON.exists():
        conda = ["--yes", "--quiet", "--prefix", PYTHON, "--platform", "win-64", "--channel", "conda-forge"]
        run("micromamba", "create", *conda, "python=3.11", "nodejs=20")
    # micromamba puts pip there, as on Linux, and Wine would take the folder for `Lib`.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    install = [Path(sys.executable).with_name("uv"), "pip", "install", "--quiet", "--python", sys.executable]
    install += ["--python-platform", "windows", "--target", PACKAGES, "--constraints", ROOT / "requirements.lock"]
    run(*install, "--reinstall-package", "wayline", f"{ROOT}[runner,check,tui]", "behave", "pytest-bdd", "distlib")
    (FOLDER / "random.def").write_text(RANDOM_NUMBERS)
    run("ld", "-m", "i386pep", "--shared", "--entry", "0", FOLDER / "random.def", "-o", PYTHON / "bcryptprimitives.dll")
    (FOLDER / "prefix").mkdir(exist_ok=True)
    # Wine would otherwise start anew for each command. The call fails if its server still runs.
    subprocess.run(["wineserver", "--persistent=30"], env=os.environ | WINE)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=os.environ | WINE, check=True)
    run("wine", PYTHON / "python.exe", "-c", WRITE_LAUNCHERS)


class Windows:
    """Runs wayline.exe in the folder and with the settings of a `CommandLine`."""

    def __init__(self, cli):
        self.cli = cli
        self.path = [PYTHON / "Scripts", PYTHON]
        self.settings = {}

    @property
    def environment(self):
        own = {"WINEPATH": ";".join(map(on_drive_z, self.path)), "WAYLINE_BROWSER": ""}
        return self.cli.environment | WINE | own | self.settings

    def start(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = ["wine", WAYLINE, *arguments]
        return subprocess.Popen(command, cwd=self.cli.cwd, env=self.environment, encoding="utf-8", **pipes)

    def __call__(self, *arguments, status=0):
        with self.start(*arguments) as process:
            out, errors = process.communicate("")
        assert process.returncode == status and "Traceback" not in errors, out + errors
        return out

    def json(self, *arguments, status=0):
        return json.loads(self(*arguments, "--json", status=status))

    def move_node_modules_out(self):
        """Wine has no junctions, so the packages lie outside the project, and each program gets a `.cmd` shim."""
        link = self.cli.cwd / "node_modules"
        modules = link.resolve()
        link.unlink()
        shims = self.cli.cwd.with_name("shims")
        shims.mkdir()
        for program in (modules / ".bin").iterdir():
            (shims / f"{program.name}.cmd").write_text(f'@node "{on_drive_z(program.resolve())}" %*\r\n')
        self.path.append(shims)
        self.settings["NODE_PATH"] = on_drive_z(modules)


@pytest.fixture
def windows(installed, cli):
    return Windows(cli)


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """The settings that lead Wayline under Wine to a Chromium on Linux."""
    profile = tmp_path_factory.mktemp("profile")
    options = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={profile}"]
    options += ["--no-sandbox"] if os.geteuid() == 0 else []
    with subprocess.Popen([find_browser(), *options], stderr=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            file = profile / "DevToolsActivePort"
            port = eventually(lambda: file.exists() and file.read_text().split())[0]
            yield {
                "PYTHONPATH": on_drive_z(ROOT / "tests/data/under_wine"),
                "CHROMIUM_ON_LINUX": f"http://127.0.0.1:{port}",
            }
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_suite_is_checked_and_proven(windows, cli, runner):
    write_suite(cli.cwd, runner, features=())
    if (cli.cwd / "node_modules").exists():
        windows.move_node_modules_out()
    else:
        (cli.cwd / ".venv").unlink()
    steps = 'Given I am a member\nWhen I borrow "Dune"\nThen my shelf should contain "Dune"'
    cli.write("features/loans.feature", f"Feature: Loans\nScenario: {NOT_IN_CP1252}\n{steps}".replace("\n", "\r\n"))
    (scenario,) = windows.json("prove")["scenarios"]
    assert (scenario["name"], scenario["verdict"]) == (NOT_IN_CP1252, "proven")
    cli.write("features/loans.feature", f"Feature: Loans\nScenario: Other\nWhen I {NOT_IN_CP1252}")
    assert NOT_IN_CP1252 in windows("check", status=1)


def test_a_tag_expression_passes_whole_through_a_cmd_shim(windows, cli):
    write_suite(cli.cwd, "playwright")
    windows.move_node_modules_out()
    cli.write("use.json", "{}")
    tests = [f"test('{tag}', {{ tag: '@{tag}' }}, () => test.step('step', () => 1));" for tag in ("smoke", "slow")]
    cli.write("tests/loans.spec.js", "\n".join(["const { test } = require('@playwright/test');", *tests]))
    cli.write("wayline.toml", '[suites.e2e]\nrunner = "playwright"\n')
    cli.write("monitors/smoke.toml", suite_monitor("smoke", 'suite = "e2e"\ntags = "@smoke or @fast"'))
    ran = windows.json("monitor", "run", "monitors/smoke.toml")
    assert ran["result"] == "passed"
    assert {step["name"].partition(":")[0] for step in ran["steps"]} == {"smoke"}


def test_a_feature_and_monitors_run_in_the_browser(windows, cli, chromium, web):
    windows.settings |= chromium
    cli.write("a.feature", f"Feature: A\nScenario: {NOT_IN_CP1252}\nWhen I reload the page")
    assert NOT_IN_CP1252 in windows("test", "a.feature", "--base-url", web.url)
    for script, status, result in [
        ("app.assert(false);", 1, "failed"),
        ("app.assert(true); [1].forEach(async () => nothing());", 3, "error"),
    ]:
        ((path, text),) = monitor_file("home", f'app.step("{NOT_IN_CP1252}"); {script}', url=web.url).items()
        cli.write(path, text)
        assert windows.json("monitor", "run", path, "--out", result, status=status)["result"] == result
    assert list((cli.cwd / "failed").glob(f"01-{NOT_IN_CP1252}*.png"))


def test_a_monitor_is_pushed_and_a_runner_runs_it(installed, project, chromium, web):
    windows = Windows(project.cli)
    ((path, text),) = monitor_file("home", url=web.url, interval="5s").items()
    project.cli.write(path, text)
    windows("push")
    pulled = project.cli.cwd.with_name("pulled")
    pulled.mkdir()
    Windows(CommandLine(pulled, project.cli.settings))("pull")
    assert (pulled / path).read_bytes() == text.encode()
    windows.settings |= chromium
    with windows.start("runner", "--name", "desk", "--label", "role=synthetic-runner") as runner:
        try:
            runs = eventually(lambda: runner.poll() is not None or project.cli.json("monitor", "runs", "home"))
        finally:
            runner.terminate()
        assert "Traceback" not in runner.communicate("", timeout=60)[1]
    assert runs[0]["result"] == "passed"


def test_the_tui_shows_a_monitor_and_takes_a_key(installed, project, monkeypatch):
    project.push(monitor_file("storefront"))
    monkeypatch.setattr(pseudo_terminal, "WAYLINE", "wine")
    settings = Windows(project.cli).environment
    pseudo_terminal.on_a_terminal(project.cli, WAYLINE, "tui", "monitors", quit_at="storefront", **settings)
