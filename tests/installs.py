"""Installs the last commit as users do, outside the checkout, and uses it: `make installs`.

It installs from a wheel that was built from the sdist, and from a git URL, with the newest dependencies that fit.
Run by root, it does all that again as `nobody`, with an empty cache and the system's Python.
Then it runs tests with the lowest versions that pyproject.toml allows. Arguments choose among users and `lowest`.
"""

import json
import os
import pwd
import shutil
import subprocess
import sys
import tempfile
import tomllib
from contextlib import contextmanager
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import monitor_file
from tests.fixtures.web_pages import serve_pages

ROOT = Path(__file__).parents[1]
UV = Path(sys.executable).with_name("uv")
NEEDS = {
    ("serve",): "server",
    ("worker",): "server",
    ("up",): "server",
    ("demo", "--headless"): "server",
    ("check",): "check",
    ("runner",): "runner",
    ("test", "a.feature", "--base-url", "URL"): "runner",
    ("monitor", "check", "monitors/home.toml"): "runner",
    ("monitor", "run", "monitors/home.toml"): "runner",
}
# With the demo, these reach the libraries that Wayline depends on.
TESTS_OF_LIBRARIES = [
    "tests/unit",
    "tests/integration/test_channels.py",
    "tests/integration/test_command_line.py",
    "tests/integration/test_hangs.py",
    "tests/integration/test_mcp.py",
    "tests/integration/test_migrations.py",
    "tests/integration/test_model_conversations.py",
    "tests/integration/test_private_certificates.py",
    "tests/integration/test_size_limits.py",
    "tests/tui/test_colours.py",
    "tests/tui/test_evidence.py",
    "tests/tui/test_odd_terminals.py",
]


class User:
    """With a home that holds nothing but uv and a clone."""

    def __init__(self, name, home):
        self.name, self.home = name, home
        entry = pwd.getpwnam(name)
        is_other = entry.pw_uid != os.geteuid()
        self.python = shutil.which("python3", path=os.defpath) if is_other else sys._base_executable
        self._identity = {"user": entry.pw_uid, "group": entry.pw_gid, "extra_groups": []} if is_other else {}
        own = ("WAYLINE_", "XDG_", "VIRTUAL_ENV", "PYTHON")
        self._environment = {key: value for key, value in os.environ.items() if not key.startswith(own)}
        self._environment |= {"HOME": str(home), "PATH": os.defpath, "WAYLINE_PORT": "0"}
        (home / "work").mkdir(parents=True)
        shutil.copy(UV, home)
        subprocess.run(["git", "clone", "--quiet", "--no-hardlinks", ROOT, home / "source"], check=True)
        subprocess.run(["chown", "-R", f"{entry.pw_uid}:{entry.pw_gid}", home], check=True)

    def start(self, *command, cwd="work", **settings):
        options = {"cwd": self.home / cwd, "env": self._environment | settings, "text": True, **self._identity}
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, **options, **pipes)

    def run(self, *command, status=0, **settings):
        process = self.start(*command, **settings)
        out, errors = process.communicate()
        assert process.returncode == status, f"{command} ended with {process.returncode}:\n{out}{errors}"
        return errors if status else out

    def install(self, name, *requirements):
        """Gives its `wayline`."""
        self.run(self.home / "uv", "venv", "--python", self.python, self.home / name)
        self.run(self.home / "uv", "pip", "install", "--python", self.home / name, *requirements)
        return self.home / name / "bin" / "wayline"

    def passed(self, what):
        print(f"ok  as {self.name}: {what}", flush=True)


def check(user, web):
    user.run(user.home / "uv", "build", "--python", user.python, "--out-dir", user.home / "dist", user.home / "source")
    (wheel,) = (user.home / "dist").glob("*.whl")
    sources = {"a git URL": f"git+{(user.home / 'source').as_uri()}", "a wheel": wheel.as_uri()}
    whole = {name: user.install(name, f"wayline[all] @ {url}") for name, url in sources.items()}
    shutil.rmtree(user.home / "source")
    for name, wayline in whole.items():
        user.run(wayline, "doctor", "--fix")
        demo = user.run(wayline, "demo", "--headless", "--json", WAYLINE_HOME=str(user.home / f"data of {name}"))
        assert json.loads(demo)["result"] == "passed", demo
        user.passed(f"the demo passes from {name}")

    files = monitor_file("home", url=web.url, interval="5s", selector='{ matchLabels = { zone = "far" } }')
    for path, text in (files | {"a.feature": "Feature: A\nScenario: B\nWhen I reload the page"}).items():
        (user.home / "work" / path).parent.mkdir(exist_ok=True)
        (user.home / "work" / path).write_text(text)
    bare = user.install("bare", f"wayline @ {wheel.as_uri()}")
    for command, extra in NEEDS.items():
        said = user.run(bare, *(it.replace("URL", web.url) for it in command), status=3)
        assert f"[{extra}] extra" in said, (command, said)
    user.passed("a bare install says which extra each command needs")

    runner = user.install("runner", f"wayline[runner] @ {wheel.as_uri()}")
    assert "[server] extra" in user.run(runner, "up", status=3)
    user.run(runner, "doctor", "--fix")
    assert json.loads(user.run(runner, "monitor", "run", "monitors/home.toml", "--json"))["result"] == "passed"
    with service(user, whole["a wheel"]) as settings:
        user.run(bare, "push", **settings)
        listing = (bare, "monitor", "runs", "home", "--json")
        with user.start(runner, "runner", "--name", "far", "--label", "zone=far", **settings) as process:
            try:
                runs = eventually(lambda: json.loads(user.run(*listing, **settings)), 300)
            finally:
                process.terminate()
    assert runs[0]["result"] == "passed", runs
    user.passed("the runner extra alone runs a monitor, by itself and for a service")


def check_lowest(user):
    source = user.home / "source"
    lowest = user.home / "lowest.txt"
    resolve = ["pip", "compile", "--python", user.python, "--extra", "all", "--resolution", "lowest-direct"]
    lowest.write_text(user.run(user.home / "uv", *resolve, "--no-header", "--no-annotate", source / "pyproject.toml"))
    check_bounds_are_reached(source / "pyproject.toml", lowest)
    user.passed("every lower bound can be installed")
    wayline = user.install("source/.venv", "--constraints", lowest, "--editable", f"{source}[dev]", "uv")
    user.run(wayline, "doctor", "--fix")
    assert json.loads(user.run(wayline, "demo", "--headless", "--json"))["result"] == "passed"
    user.passed("the demo passes with the lowest versions")
    tests = user.run(wayline.with_name("pytest"), "--quiet", "--tb=short", *TESTS_OF_LIBRARIES, cwd=source)
    user.passed(f"with the lowest versions, {tests.splitlines()[-1]}")


def check_bounds_are_reached(pyproject, lowest):
    """A bound is false, and would go untried, if another library asks for more."""
    project = tomllib.loads(pyproject.read_text())["project"]
    extras = [lines for extra, lines in project["optional-dependencies"].items() if extra != "dev"]
    tried = dict(line.split("==") for line in lowest.read_text().splitlines())
    bounded = set()
    declared = [Requirement(line) for lines in (project["dependencies"], *extras) for line in lines]
    for requirement in (requirement for requirement in declared if requirement.name in tried):
        for bound in requirement.specifier:
            if bound.operator in {">=", "=="}:
                bounded.add(requirement.name)
                version = tried[requirement.name]
                assert Version(version) == Version(bound.version), f"{requirement} gives {version} at the lowest"
    unbounded = {requirement.name for requirement in declared} & tried.keys() - bounded
    assert not unbounded, f"{unbounded} need a lower bound"


@contextmanager
def service(user, wayline):
    ready = json.loads(user.run(wayline, "up", "--detach", "--json"))
    try:
        yield {"WAYLINE_URL": ready["url"], "WAYLINE_TOKEN": ready["token"], "WAYLINE_HOME": str(user.home / "far")}
    finally:
        user.run(wayline, "down")


if __name__ == "__main__":
    me = pwd.getpwuid(os.geteuid()).pw_name
    with tempfile.TemporaryDirectory() as folder, serve_pages() as web:
        Path(folder).chmod(0o755)
        for name in sys.argv[1:] or [me, *(["nobody"] if os.geteuid() == 0 else []), "lowest"]:
            if name == "lowest":
                check_lowest(User(me, Path(folder, name)))
            else:
                check(User(name, Path(folder, name)), web)
