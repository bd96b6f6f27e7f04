"""The processes. Each is started here, and signalled only by its id."""

import asyncio
import base64
import os
import re
import signal
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil

from tests.fixtures.command_line import WAYLINE, CommandLine
from tests.fixtures.forks import Fork
from tests.fixtures.outages import frozen
from wayline.service.stack import parts, ports, postgres, valkey
from wayline.service.stack.folders import remove_sockets_link
from wayline.service.stack.logs import log_file

PATIENCE = 150


async def until(probe, what):
    """What `probe` gives, once that is true. It may block."""
    deadline = time.monotonic() + PATIENCE
    while not (value := await asyncio.to_thread(probe)):
        assert time.monotonic() < deadline, f"waited {PATIENCE} s in vain until {what}"
        await asyncio.sleep(0.1)
    return value


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Cluster:
    """Nothing restarts by itself, so a part that dies of another's death is noticed."""

    def __init__(self, home, bucket):
        postgres.install(home, print)
        valkey.install(print)
        self.home = home
        self.ports = [ports.free_port(), ports.free_port()]
        self.settings = {
            "WAYLINE_DATABASE_URL": postgres.url(home),
            "WAYLINE_REDIS_URL": valkey.url(home),
            "WAYLINE_MASTER_KEY": base64.b64encode(os.urandom(32)).decode(),
            **bucket.settings,
        }
        self._parts = {"postgres": postgres.part(home), "valkey": valkey.part(home)}
        for number, port in enumerate(self.ports, 1):
            self.add(f"service-{number}", ["serve", "--port", str(port)], self.settings, f"http://127.0.0.1:{port}")
            self.add(f"worker-{number}", ["worker", "--concurrency", "1"], self.settings)
        self._children = {}
        self._ever = {}

    def add(self, name, arguments, settings, url=None):
        """Each has a home of its own, as on a host of its own. Those without a `url` are ready once they say so."""
        own = {"WAYLINE_HOME": str(self.home / name), "WAYLINE_IGNORE_PAUSES": ""}
        environment = CommandLine(self.home, settings | own).environment
        starts = []

        def is_ready():
            said = re.findall("^(?:Taking|Running as) ", log_file(self.home, name).read_text(), re.MULTILINE)
            return parts.is_healthy(url) if url else len(said) == len(starts)

        def launch(log):
            starts.append(log)
            process = Fork(
                [WAYLINE, *arguments], environment, self.home, stderr=log, stdout=log, start_new_session=True
            )
            process.stdin.close()
            return process

        self._parts[name] = parts.Part(name, launch, is_ready)

    async def start(self, *names):
        for name in names:
            self._children[name] = parts.Child(self._parts[name], self.home)
            self.family(name)
        await asyncio.gather(*(asyncio.to_thread(self._children[name].wait_until_ready) for name in names))

    def family(self, name):
        """The part's process, and then all that it has started. They are remembered, to see later that they ended."""
        if not (process := self._children[name].id.find()):
            return []
        family = [process, *process.children(recursive=True)]
        for member in family:
            with suppress(psutil.NoSuchProcess):
                self._ever[member] = f"{member.name()} ({member.pid}) of {name}"
        return family

    async def kill(self, name):
        """Only the part itself: what it started must end without help. Gives those processes."""
        process = self._children[name].id.find()
        assert process, f"{name} had ended by itself:\n{self.log(name)[-2000:]}"
        process.send_signal(signal.SIGSTOP)
        family = self.family(name)
        process.kill()
        await until(lambda: self._children[name].exit_status is not None, f"{name} is dead")
        return family[1:]

    @contextmanager
    def frozen(self, *names):
        with ExitStack() as stack:
            for name in names:
                stack.enter_context(frozen(self.family(name)[0].pid))
            yield

    def kill_browsers(self, name):
        """Gives how many. Chromium's main process is the one without a `--type`."""
        killed = 0
        for process in self.family(name):
            with suppress(psutil.NoSuchProcess):
                line = " ".join(process.cmdline())
                if "--wayline-instance" in line and "--type=" not in line:
                    process.kill()
                    killed += 1
        return killed

    def log(self, name):
        return log_file(self.home, name).read_text(errors="replace")

    @property
    def logs(self):
        return {name: self.log(name) for name in self._children}

    @property
    def ended(self):
        return [name for name, child in self._children.items() if child.exit_status is not None]

    async def stop(self, *names):
        """As a service manager asks, and without killing what stays."""
        for name in names:
            for process in self.family(name)[:1]:
                process.send_signal(self._parts[name].stop_signal)
        await until(lambda: set(names) <= set(self.ended), f"{names} have stopped")

    def left_over(self):
        psutil.wait_procs([it for it in self._ever if alive(it)], timeout=10)
        return [name for process, name in self._ever.items() if alive(process)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for child in reversed(self._children.values()):
            child.stop()
        for process in filter(alive, self._ever):
            process.kill()
        remove_sockets_link(self.home)
