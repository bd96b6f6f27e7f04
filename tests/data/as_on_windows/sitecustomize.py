"""On `PYTHONPATH`, it shows Wayline's own modules a standard library as Windows has it. Other libraries see Linux."""

import asyncio
import builtins
import os
import signal
import socket
import sys
import time
import types
import warnings

MISSING_MODULES = {"fcntl", "grp", "pty", "pwd", "resource", "termios", "tty", "uvloop"}
MISSING_NAMES = {
    os: "chown fchown fdatasync fork getegid geteuid getgid getloadavg getpgid getppid getuid killpg mkfifo nice "
    "O_DIRECTORY O_NOFOLLOW O_NONBLOCK posix_fallocate pread sched_getaffinity setsid statvfs sysconf uname wait4",
    signal: "alarm setitimer pthread_sigmask SIGALRM SIGCHLD SIGCONT SIGHUP SIGKILL SIGPIPE SIGQUIT SIGSTOP SIGUSR1",
    socket: "AF_UNIX MSG_DONTWAIT SO_REUSEPORT TCP_USER_TIMEOUT",
    time: "clock_gettime CLOCK_BOOTTIME CLOCK_MONOTONIC tzset",
    sys: "",
}


class Lacking(types.ModuleType):
    def __init__(self, module):
        super().__init__(module.__name__)
        self._module = module

    def __getattr__(self, name):
        if name in MISSING_NAMES[self._module].split():
            raise AttributeError(f"{self.__name__}.{name} is not on Windows")
        return getattr(self._module, name)


SHOWN = {module.__name__: Lacking(module) for module in MISSING_NAMES}
SHOWN["sys"].platform = "win32"
SHOWN["os"].name = "nt"
SHOWN["signal"].SIGBREAK = signal.SIGTERM
SHOWN["_winapi"] = types.SimpleNamespace(CreateJunction=os.symlink)
real_import = builtins.__import__


def import_as_on_windows(name, globals=None, locals=None, fromlist=(), level=0):
    if (globals or {}).get("__name__", "").startswith("wayline."):
        if name in MISSING_MODULES:
            raise RuntimeError(f"{name} is not on Windows")
        if name in SHOWN:
            return SHOWN[name]
    return real_import(name, globals, locals, fromlist, level)


def not_under_the_proactor(*_):
    raise NotImplementedError("the event loop of Windows cannot do this")


builtins.__import__ = import_as_on_windows
asyncio.SelectorEventLoop.add_signal_handler = not_under_the_proactor
warnings.filterwarnings("error", category=EncodingWarning, module=r"wayline\.")
