import json
import signal
import subprocess
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

import psutil
import psycopg
import pytest

from tests.fixtures.command_line import WAYLINE
from wayline.service.stack import postgres
from wayline.service.stack.parts import is_healthy
from wayline.service.stack.processes import ProcessId, wait_until
from wayline.service.stack.state import load_state


@pytest.fixture
def home(cli, tmp_path):
    cli.settings |= {"WAYLINE_HOME": str(tmp_path / "my home"), "WAYLINE_PORT": "0"}
    yield Path(cli.settings["WAYLINE_HOME"])
    cli("down")


def every_process(home):
    supervisor = load_state(home).supervisor
    found = [supervisor, *load_state(home).children.values()]
    for process in supervisor.find().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found.append(ProcessId.of(process.pid))
    return found


def database_answers(home):
    try:
        psycopg.connect(postgres.url(home)).close()
    except psycopg.OperationalError:
        return False
    return True


def test_a_stack_heals_stops_wholly_and_comes_back_with_its_data(cli, home):
    first = cli.json("up", "--detach")
    assert (home / "url").read_text() == first["url"]
    assert is_healthy(first["url"])
    assert cli.json("up") == first | {"alreadyRunning": True}

    killed = load_state(home).children
    assert {"postgres", "valkey", "service", "worker"} <= set(killed)
    for process in killed.values():
        process.find().kill()
    assert wait_until(lambda: not set(killed.values()) & set(load_state(home).children.values()), 30)
    assert wait_until(lambda: is_healthy(first["url"]) and database_answers(home), 60)

    started = every_process(home)
    assert cli.json("down") == {"stopped": True}
    assert not any(process.find() for process in started)
    assert not (home / "url").exists()

    with subprocess.Popen([WAYLINE, "up", "--json"], env=cli.environment, stdout=subprocess.PIPE, text=True) as up:
        try:
            second = json.loads("".join(takewhile(lambda line: line != "}\n", up.stdout)) + "}")
            started = every_process(home)
        finally:
            up.send_signal(signal.SIGTERM)
    assert up.returncode == 0
    assert second["token"] == first["token"]
    assert not any(process.find() for process in started)
