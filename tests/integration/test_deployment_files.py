"""The files in docs/deploy, as far as they can be tried with no container engine and no systemd running."""

import json
import os
import re
import shlex
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.fixtures.command_line import WAYLINE, CommandLine
from tests.fixtures.deployment import eventually, new_database
from tests.fixtures.forks import start_wayline
from wayline.service.stack import ports, valkey
from wayline.service.stack.conda_forge import Package

DOCS = Path(__file__).parents[2] / "docs"
MAKE_SECRETS, START = re.findall(r"```sh\n(.*?)```", (DOCS / "deploy.md").read_text(), re.DOTALL)


@pytest.fixture
def folder(tmp_path):
    """A copy of docs/deploy, with the secrets that the manual makes."""
    shutil.copytree(DOCS / "deploy", tmp_path / "docs/deploy", ignore=shutil.ignore_patterns("*.env"))
    subprocess.run(["sh", "-ec", MAKE_SECRETS], cwd=tmp_path, check=True)
    return tmp_path / "docs/deploy"


def compose_config(folder):
    package = Package("docker-compose", 5)
    package.install(print)
    command = [package.programs() / "docker-compose", "config", "--format", "json"]
    return subprocess.run(command, cwd=folder, env={"HOME": str(folder)}, capture_output=True, text=True)


def test_compose_has_no_default_for_a_secret(folder):
    secrets = (folder / ".env").read_text().splitlines()
    assert len(secrets) == 3
    for left_out in secrets:
        (folder / ".env").write_text("\n".join(line for line in secrets if line != left_out))
        assert f"{left_out.partition('=')[0]} is missing a value" in compose_config(folder).stderr


def test_composes_commands_and_settings_give_a_healthy_installation(folder, postgres, tmp_path):
    """Each container is a plain process. Only addresses and volumes are changed, and PostgreSQL is the tests' own."""
    port, valkey_port = ports.free_port(), ports.free_port()
    local = {
        "postgresql://wayline@postgres:5432/wayline": new_database(postgres.url),
        "valkey:6379": f"127.0.0.1:{valkey_port}",
        "service:8470": f"127.0.0.1:{port}",
        "0.0.0.0": "127.0.0.1",
        "6379": str(valkey_port),
        "8470": str(port),
        "/evidence": str(tmp_path / "evidence"),
    }
    valkey.install(print)
    programs = {"valkey-server": valkey.require()}
    programs["valkey-cli"] = valkey.require().with_name(valkey.require().name.replace("server", "cli"))

    def read_services():
        done = compose_config(folder)
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)["services"]

    def here(name, text):
        places = local | {"/data": str(tmp_path / name)}
        return re.sub("|".join(map(re.escape, places)), lambda found: places[found[0]], text)

    def inside(name):
        (tmp_path / name).mkdir(exist_ok=True)
        settings = {key: here(name, value) for key, value in services[name]["environment"].items()}
        path = f"{Path(WAYLINE).parent}:{os.environ['PATH']}"
        return CommandLine(tmp_path / name, settings | {"WAYLINE_HOME": str(tmp_path / name), "PATH": path})

    def run_as(name, words):
        return [programs.get(word) or here(name, word) for word in words]

    def is_healthy(name):
        kind, *words = services[name]["healthcheck"]["test"]
        if words[0] == "wayline":
            return inside(name)(*words[1:], status=None).status == 0
        command = run_as(name, ["sh", "-c", *words] if kind == "CMD-SHELL" else words)
        return subprocess.run(command, env=inside(name).environment, capture_output=True).returncode == 0

    def start(name):
        assert not is_healthy(name)
        command, cli = run_as(name, services[name]["command"]), inside(name)
        if name == "valkey":
            process = subprocess.Popen([*command, "--bind", "127.0.0.1"], cwd=cli.cwd, env={"LC_ALL": "C"})
        else:
            process = start_wayline(command, cli.environment, cli.cwd, running.enter_context(log.open("a")))
        running.enter_context(process)
        running.callback(process.terminate)
        eventually(lambda: process.poll() is not None or is_healthy(name))
        assert process.poll() is None, log.read_text()
        return process

    log = tmp_path / "log"
    log.touch()
    services = read_services()
    assert set(services) == {"service", "worker", "runner", "postgres", "valkey"}
    assert services["service"]["environment"]["PGPASSWORD"] == services["postgres"]["environment"]["POSTGRES_PASSWORD"]
    assert not set(services["runner"]["networks"]) & set(services["postgres"]["networks"])
    assert (DOCS.parent / services["service"]["build"]["dockerfile"]).is_file()
    with ExitStack() as running:
        for name in ("valkey", "service", "worker"):
            start(name)
        assert "set WAYLINE_TOKEN" in inside("runner")("runner", status=2).stderr
        setting, issue = re.search(r'"(\w+)=\$\(docker compose exec -T service wayline (.*)\)"', START).groups()
        with (folder / ".env").open("a") as settings:
            settings.write(f"{setting}={inside('service')(*issue.split()).stdout}")
        services = read_services()
        runner = start("runner")
        assert [it["name"] for it in inside("service").json("runner", "list")] == ["main"]
        runner.terminate()
        runner.wait()
        assert not is_healthy("runner")
    assert "Redis" not in log.read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units(tmp_path):
    for unit in (DOCS / "deploy").glob("wayline-*"):
        (tmp_path / unit.name).write_text(unit.read_text().replace("/opt/wayline/bin/wayline", WAYLINE))
    command = ["systemd-analyze", "verify", *tmp_path.glob("wayline-*")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (len(command), done.returncode) == (7, 0)
    assert "wayline" not in done.stdout + done.stderr  # It only warns of a key that it does not know.


def test_the_nightly_backup_keeps_two_weeks(tmp_path):
    unit = (DOCS / "deploy/wayline-backup.service").read_text()
    prune = shlex.split(re.search("ExecStartPost=(.*)", unit)[1])
    ages = {"wayline-backup-old": 15, ".wayline-backup-x.unfinished": 15, "wayline-backup-young": 13, "other": 15}
    for name, days in ages.items():
        (tmp_path / name).mkdir()
        os.utime(tmp_path / name, (0, tmp_path.stat().st_mtime - days * 86400))
    subprocess.run(prune, cwd=tmp_path, check=True)
    assert {path.name for path in tmp_path.iterdir()} == {"wayline-backup-young", "other"}
