"""The worker's side of the model process. Provider clients are large and slow to load, so they live there."""

import asyncio
import itertools
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress

from wayline.workers.agents.llm.wire import LONGEST_LINE, Envelope, Reply, Request

IDLE_SECONDS = 30

_ENDED = Reply(failure="cannot be used: the model process ended; is `wayline[agents]` installed?", retry_after=0)


class ModelProcess:
    """One child for all of a worker's jobs. It starts with the first request, and ends after a while without any."""

    def __init__(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self._idle_seconds = idle_seconds
        self._numbers = itertools.count()
        self._waiting: dict[int, asyncio.Future[Reply]] = {}
        self._outbox: asyncio.Queue[Envelope] | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def send(self, request: Request) -> Reply:
        outbox = self._outbox or self._start()
        number = next(self._numbers)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        outbox.put_nowait(Envelope(number=number, request=request))
        try:
            return await self._waiting[number]
        finally:
            del self._waiting[number]
            outbox.put_nowait(Envelope(number=number))

    def _start(self) -> asyncio.Queue[Envelope]:
        self._outbox = asyncio.Queue()
        task = asyncio.create_task(self._run_child(self._outbox))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return self._outbox

    async def _run_child(self, outbox: asyncio.Queue[Envelope]) -> None:
        child = writer = None
        try:
            # A provider's client may write its key to standard error.
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", f"{__package__}.child"),
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
                limit=LONGEST_LINE,
            )
            assert child.stdin and child.stdout
            writer = asyncio.create_task(self._write(outbox, child.stdin))
            await self._read(child.stdout)
        finally:
            self._outbox = None
            for number in self._waiting:
                self._settle(number, _ENDED)
            if child and writer:
                writer.cancel()
                with suppress(ProcessLookupError):
                    child.kill()
                await child.wait()

    async def _write(self, outbox: asyncio.Queue[Envelope], pipe: asyncio.StreamWriter) -> None:
        while True:
            pipe.write((await outbox.get()).line())

    async def _read(self, pipe: asyncio.StreamReader) -> None:
        while True:
            try:
                async with asyncio.timeout(self._idle_seconds):
                    line = await pipe.readline()
            except TimeoutError:
                if self._waiting:
                    continue
                return
            if not line:
                return
            envelope = Envelope.model_validate_json(line)
            self._settle(envelope.number, envelope.reply or _ENDED)

    def _settle(self, number: int, reply: Reply) -> None:
        if (waiter := self._waiting.get(number)) and not waiter.done():
            waiter.set_result(reply)
