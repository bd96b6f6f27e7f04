"""The supervisor by itself: its service is the demo shop, which starts fast, and its servers are external."""

import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from wayline.service.core.errors import Broken
from wayline.service.host import settings
from wayline.service.stack import control, logs, ports
from wayline.service.stack.parts import is_healthy
from wayline.service.stack.processes import ProcessId, wait_until
from wayline.service.stack.state import Program, load_state


@pytest.fixture
def home(tmp_path, monkeypatch):
    def programs(url):
        return [Program("shop", "wayline.service.demo", [str(urlsplit(url).port)], url)]

    monkeypatch.setattr(control, "wayline_programs", programs)
    monkeypatch.setenv("WAYLINE_PORT", "0")
    monkeypatch.setenv("WAYLINE_DATABASE_URL", "postgresql:///unused")
    monkeypatch.setenv("WAYLINE_REDIS_URL", "unix:///unused")
    (tmp_path / "home").mkdir()
    yield tmp_path / "home"
    control.stop(tmp_path / "home")


def script(home, source):
    (home / "extra.py").write_text(source)
    return [Program("extra", "extra", [])]


def processes(home):
    state = load_state(home)
    return [state.supervisor, *state.children.values()]


def test_a_part_that_keeps_dying_waits_longer_each_time_and_its_log_is_trimmed(home):
    source = "import os, sys, time\nif os.path.exists('break'): sys.exit('x' * 3_000_000 + 'end')\ntime.sleep(600)"
    stack = control.start(home, extra=script(home, source))
    assert not (home / "servers").exists()
    (home / "break").touch()
    stack.state.children["extra"].find().kill()

    assert wait_until(lambda: "restart in 0.5 s" in (home / "logs/supervisor.log").read_text(), 30)
    assert (home / "logs/extra.log.1").stat().st_size == logs.LARGEST_LOG
    assert (home / "logs/extra.log.1").read_text().endswith("end\n")
    assert is_healthy(stack.url)


def test_a_part_that_cannot_start_is_reported_with_its_log_and_the_others_are_stopped(home, monkeypatch):
    port = ports.free_port()
    monkeypatch.setenv("WAYLINE_PORT", str(port))
    with pytest.raises(Broken, match=r"extra could not start \(exit status 1\). The end of .*extra.log:\nno luck"):
        control.start(home, extra=script(home, "raise SystemExit('no luck')"))
    assert ports.free_port(port) == port
    assert not (home / "url").exists()


def test_what_a_killed_supervisor_left_is_cleared_by_the_next_start_or_stop(home):
    for clear in (control.start, control.stop):
        control.start(home)
        left = processes(home)
        left[0].find().kill()
        assert wait_until(lambda: control.find(home) is None, 10)
        assert left[1].find()
        assert clear(home)
        assert not any(process.find() for process in left)


def test_stopping_ends_what_a_part_started_in_another_session(home):
    source = "import subprocess\nsubprocess.run(['sleep', '600'], start_new_session=True)"
    extra = control.start(home, extra=script(home, source)).state.children["extra"].find()
    assert wait_until(extra.children, 10)
    stray = ProcessId.of(extra.children()[0].pid)
    control.stop(home)
    assert not stray.find()


def test_a_stack_whose_home_is_deleted_stops(home):
    control.start(home, detach=True)
    started = processes(home)
    shutil.rmtree(home)
    assert wait_until(lambda: not any(process.find() for process in started), 30)


def test_a_process_that_only_has_the_same_number_is_left_alone():
    with subprocess.Popen(["sleep", "600"]) as other:
        ProcessId(other.pid, ProcessId.of(other.pid).started - 1).end()
        assert psutil.Process(other.pid).status() != psutil.STATUS_ZOMBIE
        other.kill()


def test_a_taken_port_is_avoided_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        taken = listener.getsockname()[1]
        monkeypatch.setattr(settings, "DEFAULT_PORT", taken)
        monkeypatch.delenv("WAYLINE_PORT", raising=False)
        assert ports.service_port() != taken
        monkeypatch.setenv("WAYLINE_PORT", str(taken))
        with pytest.raises(Broken, match=f"port {taken}: address already in use"):
            ports.service_port()
    monkeypatch.delenv("WAYLINE_PORT")
    assert ports.service_port() == taken


def test_the_supervisor_loads_nothing_heavy():
    source = "import sys, wayline.service.stack.supervisor; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", source], text=True).split()
    assert "psutil" in loaded
    assert not {"rattler", "pydantic", "sqlalchemy", "asyncio", "click"} & set(loaded)
