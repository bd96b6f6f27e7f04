"""The errors that reach a user. Each knows its GraphQL code and its exit status."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault at one place in a file."""

    path: str
    message: str
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line, self.column) if part)
        return f"{place}: {self.message}"


class WaylineError(Exception):
    code = "REFUSED"
    exit_status = 1

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class Refused(WaylineError):
    """A rule forbids the request."""


class NotFound(WaylineError):
    code = "NOT_FOUND"


class Conflict(WaylineError):
    """Someone else changed the same thing first."""

    code = "CONFLICT"


class Forbidden(WaylineError):
    """The actor's role does not allow the request."""

    code = "FORBIDDEN"


class Unauthenticated(WaylineError):
    code = "UNAUTHENTICATED"


class BadInput(WaylineError):
    code = "BAD_INPUT"
    exit_status = 2


class BadFiles(BadInput):
    """Files that cannot be read, with every fault found in them."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))

    def __reduce__(self) -> tuple[type["BadFiles"], tuple[list[Problem]]]:
        return BadFiles, (self.problems,)


class Broken(WaylineError):
    """A script, a runner or the service does not work."""

    code = "BROKEN"
    exit_status = 3
