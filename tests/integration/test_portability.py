"""The commands that run on Windows, without what Windows lacks and with its encoding. See also tests/wine.py."""

import sys
from pathlib import Path

import pytest

from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import RunnerProcess, monitor_file
from tests.fixtures.pseudo_terminal import on_a_terminal
from tests.fixtures.suites import write_suite
from wayline.service.core.errors import BadFiles
from wayline.service.core.reports.fields import feature_path
from wayline.service.host import file_names, system
from wayline.service.host.browser_path import find_browser
from wayline.workers.suites import programs

AS_ON_WINDOWS = {
    "PYTHONPATH": str(Path(__file__).parents[1] / "data/as_on_windows"),
    "PYTHONIOENCODING": "cp1252",
    "PYTHONWARNDEFAULTENCODING": "1",
}
NOT_IN_CP1252 = "借りる"


@pytest.fixture
def windows(tmp_path):
    return AS_ON_WINDOWS | {"LOCALAPPDATA": str(tmp_path / "local"), "WAYLINE_BROWSER": str(find_browser())}


@pytest.fixture
def on_windows(monkeypatch):
    for module in (system, file_names, programs):
        monkeypatch.setattr(module, "sys", type("sys", (), {"platform": "win32"}))


def test_a_suite_is_checked_and_proven(cli, windows):
    write_suite(cli.cwd, "behave", features=())
    (cli.cwd / ".venv").unlink()
    cli.write(".venv/pyvenv.cfg", "")
    cli.write(".venv/Scripts/behave", "what npm leaves for Git Bash").chmod(0o755)
    (cli.cwd / ".venv/Scripts/behave.exe").symlink_to(Path(sys.executable).with_name("behave"))
    steps = 'Given I am a member\nWhen I borrow "Dune"\nThen my shelf should contain "Dune"'
    cli.write(f"features/{NOT_IN_CP1252}.feature", f"Feature: Loans\nScenario: {NOT_IN_CP1252}\n{steps}")
    (scenario,) = cli.json("prove", **windows)["scenarios"]
    assert (scenario["name"], scenario["verdict"]) == (NOT_IN_CP1252, "proven")
    cli.write("features/other.feature", f"Feature: Other\nScenario: Other\nWhen I {NOT_IN_CP1252}")
    assert NOT_IN_CP1252 in cli("check", status=1, **windows).stdout


def test_a_feature_and_a_monitor_run_in_the_browser(cli, web, windows):
    cli.write("a.feature", f"Feature: A\nScenario: {NOT_IN_CP1252}\nWhen I reload the page")
    assert NOT_IN_CP1252 in cli("test", "a.feature", "--base-url", web.url, **windows).stdout
    ((path, text),) = monitor_file("home", f'app.step("{NOT_IN_CP1252}"); app.assert(false);', url=web.url).items()
    cli.write(path, text)
    assert NOT_IN_CP1252 in cli("monitor", "run", path, "--out", "run", status=1, **windows).stderr
    assert list((cli.cwd / "run").glob(f"01-{NOT_IN_CP1252}*.png"))


def test_the_runner_and_the_tui_work_with_a_service_elsewhere(project, web, windows):
    project.push(monitor_file("home", 'app.step("home"); app.assert(true);', url=web.url, interval="5s"))
    with RunnerProcess(project, "desk", **windows) as runner:
        runs = eventually(lambda: project.cli.json("monitor", "runs", "home"))
    assert (runs[0]["result"], runner.process.returncode) == ("passed", 0)
    project.cli("pull", **windows)
    # The console of Windows takes any character.
    on_a_terminal(project.cli, "tui", "monitors", quit_at="home", **windows | {"PYTHONIOENCODING": "utf-8"})


@pytest.mark.parametrize("command", ["up", "down", "serve", "worker", "demo"])
def test_the_service_says_in_one_line_that_it_does_not_run_there(cli, command):
    (line,) = cli(command, status=3, **AS_ON_WINDOWS).stderr.splitlines()
    assert line.startswith("the service does not run on Windows; start it in WSL")


def test_the_doctor_looks_for_no_servers(cli, windows):
    assert [check["name"] for check in cli.json("doctor", **windows)["checks"]] == ["browser", "sandbox", "home"]


@pytest.mark.parametrize(
    "path", ["a:b.feature", "C:b.feature", "a/what?.feature", "a/nul.feature", ".git./a.feature", "GIT~1/a.feature"]
)
def test_a_pull_refuses_a_name_that_would_lead_elsewhere(on_windows, path):
    file_names.check_writable(["a/b.c/console.feature", "null.feature"])
    with pytest.raises(BadFiles, match="Windows allows no"):
        file_names.check_writable([path])


def test_a_pull_refuses_names_that_differ_only_in_case(on_windows):
    with pytest.raises(BadFiles, match=r"a\.feature: this system takes it for A\.feature"):
        file_names.check_writable(["a.feature", "A.feature"])


def test_words_keep_their_backslashes_and_reach_no_shell(on_windows):
    assert system.shell_words(r'--dir="C:\My Files" C:\new') == [r"--dir=C:\My Files", r"C:\new"]
    words = [r"C:\plain", r"C:\R&D\a.txt", 'say "a|b"', "C:\\My Files\\", ""]
    assert system.shell_line(words) == r'C:\plain "C:\R&D\a.txt" "say ""a|b""" "C:\My Files\\" ""'


def test_a_cmd_shim_gets_its_arguments_in_quotes(on_windows):
    assert programs.through_cmd(["behave.exe", "a|b"]) == (["behave.exe", "a|b"], {})
    command, variables = programs.through_cmd([r"C:\bin\playwright.CMD", "--grep", "^(?:a|b)"])
    assert (command[-2], variables[command[-1].strip("%")]) == ("/c", r'C:\bin\playwright.CMD --grep "^(?:a|b)"')


def test_a_report_from_windows_names_its_feature_by_drive():
    assert (
        feature_path("file:///C:/shop/a%20b.feature") == feature_path(r"C:\shop\a b.feature") == "C:/shop/a b.feature"
    )
