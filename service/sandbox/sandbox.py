"""A JavaScript context whose only way out is the host function that its caller supplies."""

import asyncio
import json
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict, cast

from wayline.service.sandbox.child import MEMORY_LIMIT
from wayline.service.sandbox.protocol import CHILD_ENVIRONMENT, Source, child_command, request, split_stack

MAX_MESSAGE_BYTES = 8 << 20
_PRELUDE = Path(__file__).with_name("prelude.js").read_text("utf-8")


@dataclass(frozen=True, slots=True)
class Place:
    path: str
    line: int


@dataclass(frozen=True, slots=True)
class Call:
    """A script's `__host(name, ...arguments)`. A RegExp arrives as `{source, flags}`."""

    name: str
    arguments: list[Any]
    place: Place | None


class _Message(TypedDict, total=False):
    """A line from the child: a call of the host, the value that the script came to, or what it threw."""

    call: str
    args: list[Any]
    stack: str
    value: object
    thrown: str


class ScriptError(Exception):
    """The script threw. A host raises it to throw inside the script."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place


Host = Callable[[Call], Awaitable[object]]


async def _no_host(call: Call) -> object:
    raise ScriptError(f"{call.name} can only be used inside a step or a hook")


class Sandbox:
    """One QuickJS process. Cancelling a call kills it, so the caller's `asyncio.timeout` is the deadline."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._killed = False
        # QuickJS gives all code one file name, so each file gets its own range of line numbers.
        self._next_line = 0
        self._files: list[tuple[range, Source]] = []

    @classmethod
    async def start(cls, library: str = "") -> "Sandbox":
        """A new sandbox with `library` loaded. Errors never point into the library, but at the line that called it."""
        pipe, null = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
        process = await asyncio.create_subprocess_exec(
            *child_command(), stdin=pipe, stdout=pipe, stderr=null, env=CHILD_ENVIRONMENT, limit=MAX_MESSAGE_BYTES
        )
        sandbox = cls(process)
        await sandbox.renew(library)
        return sandbox

    async def renew(self, library: str) -> None:
        """Drops the JavaScript runtime with all that ran in it, and loads `library` into a new one."""
        text = _PRELUDE + library
        self._files = []
        self._next_line = len(text.splitlines()) + 2
        await self._exchange(request(f"{text}\n;undefined", fresh=True), _no_host)

    @property
    def alive(self) -> bool:
        return not self._killed and self._process.returncode is None

    async def run(self, source: Source, host: Host = _no_host, *, shared: bool = False) -> None:
        """Runs a file. A `shared` file's declarations are visible to later files, and one with no path is a library."""
        offset = self._next_line
        self._next_line += len(source.text.splitlines()) + 2
        if source.path:
            self._files.append((range(offset + 1, self._next_line + 1), source))
        if shared:
            await self._exchange(request(f"{source.text}\n;undefined", offset=offset), host)
        else:
            await self.call("__evaluate", offset, source.text, host=host)

    async def call(self, function: str, *arguments: object, host: Host = _no_host) -> Any:
        """What a global function returns, or what its promise resolves to."""
        return await self._exchange(request(f"__settle(() => {function}(...{json.dumps(arguments)}))"), host)

    def place(self, stack: str) -> Place | None:
        """The innermost line of a stack that lies in a user's file."""
        for line in split_stack(stack)[1]:
            for lines, source in self._files:
                if line in lines:
                    return Place(source.path, min(line - lines.start + 1, source.last_line))
        return None

    async def close(self) -> None:
        if self.alive:
            self._killed = True
            with suppress(ProcessLookupError):
                self._process.kill()
        await self._process.communicate()

    async def _exchange(self, line: bytes, host: Host) -> Any:
        try:
            while "call" in (message := await self._ask(line)):
                call = Call(message["call"], message["args"], self.place(str(message.get("stack"))))
                try:
                    reply = {"value": await host(call)}
                except ScriptError as error:
                    reply = {"error": error.message}
                line = json.dumps(reply).encode() + b"\n"
        except BaseException:
            await self.close()
            raise
        if "thrown" not in message:
            return message.get("value")
        text = split_stack(message["thrown"])[0]
        # With no memory left to build an error, QuickJS throws null. Only its memory tells that from a script's own.
        if text == "InternalError: out of memory" or (text == "null" and self._peak_bytes() > MEMORY_LIMIT * 0.75):
            await self.close()
            text = f"the script ran out of memory; it may use {MEMORY_LIMIT >> 20} MiB"
        elif text in {"null", "undefined", "[object Object]"}:
            text = f'the script threw {text}; throw new Error("…") gives a message and a line'
        raise ScriptError(text, self.place(message["thrown"]))

    def _peak_bytes(self) -> int:
        """The most memory that the process has held. Where the system does not say, it is what it holds now."""
        if sys.platform == "linux":
            with suppress(OSError):
                status = Path(f"/proc/{self._process.pid}/status").read_text("utf-8")
                return int(status.partition("VmHWM:")[2].split()[0]) << 10
        import psutil

        memory = psutil.Process(self._process.pid).memory_info()
        return int(getattr(memory, "peak_wset", memory.rss))

    async def _ask(self, line: bytes) -> _Message:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(line)
        try:
            answer = await self._process.stdout.readline()
        except ValueError:
            raise ScriptError(f"the script passed more than {MAX_MESSAGE_BYTES >> 20} MiB in one call") from None
        try:
            return cast(_Message, dict(json.loads(answer)))
        except (ValueError, TypeError, RecursionError):
            raise ScriptError("the script's process stopped, or sent something unreadable") from None
