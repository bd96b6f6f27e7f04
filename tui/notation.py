"""Values in the form that a person can type back in, for commands and screens alike."""

import shlex

_SECONDS_IN = {"d": 86_400, "h": 3_600, "m": 60}


def short(id: str) -> str:
    """Enough of an id to give to another command."""
    return id[:8]


def span(seconds: float) -> str:
    """A length of time in the largest unit that divides it, such as `5m` or `90s`."""
    for unit, size in _SECONDS_IN.items():
        if seconds % size == 0:
            return f"{seconds / size:.10g}{unit}"
    return f"{seconds:.10g}s"


def pairing_command(url: str, code: str) -> str:
    """The shell command that starts a runner and pairs it with the service."""
    return shlex.join(["wayline", "runner", "--url", url, "--pair", code])
