"""Imports Wayline once, then forks a `wayline` process for each request. `tests/fixtures/forks.py` is its client.

Its input is a socket, on which a request is four descriptors: a channel, and the command's three streams. The channel
brings one line of JSON with the arguments, folder and environment, and takes back the process id and the exit status.
"""

import gc
import importlib
import json
import os
import pkgutil
import socket
import sys
from contextlib import suppress


def preload(name):
    """Imports a module, or for `package.*` everything in the package."""
    module = importlib.import_module(name.removesuffix(".*"))
    if name.endswith(".*"):
        for found in pkgutil.walk_packages(module.__path__, f"{module.__name__}."):
            if not found.name.endswith(".__main__"):
                importlib.import_module(found.name)


def fork_for_each_request():
    """Returns a request's descriptors in each fork. The server itself exits when its input closes."""
    with socket.socket(fileno=os.dup(0)) as requests:
        while descriptors := socket.recv_fds(requests, 1, 4)[1]:
            if os.fork() == 0:
                return descriptors
            close_all(descriptors)
            reap_ended_forks()
    reap_ended_forks()
    os._exit(0)


def reap_ended_forks():
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def fork_and_report(channel, streams):
    """Returns the request in a second fork. The first stays behind, as only a parent learns how a process ended."""
    with open(channel, "rb", closefd=False) as lines:
        request = json.loads(lines.readline())
    pid = os.fork()
    if pid == 0:
        os.close(channel)
        return request
    close_all(streams)
    with suppress(ConnectionError):
        os.write(channel, b"%d\n" % pid)
        _, status = os.waitpid(pid, 0)
        os.write(channel, b"%d\n" % os.waitstatus_to_exitcode(status))
    os._exit(0)


def become(request, streams):
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(streams[number], number)
        old = getattr(sys, name)
        new = open(number, old.mode, buffering=1, encoding=old.encoding, errors=old.errors, newline="\n", closefd=False)  # noqa: SIM115
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)
    close_all(streams)
    if request["new_session"]:
        os.setsid()
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["environment"])
    sys.argv = request["command"]


def close_all(descriptors):
    for descriptor in descriptors:
        os.close(descriptor)


if __name__ == "__main__":
    gc.disable()
    from wayline.tui.cli.main import main

    for wanted in sys.argv[1:]:
        preload(wanted)
    gc.freeze()
    gc.enable()
    channel, *streams = fork_for_each_request()
    become(fork_and_report(channel, streams), streams)
    sys.exit(main())
