"""The model process: answers requests side by side, and ends when its input does."""

import asyncio
import sys

from wayline.workers.agents.llm.provider import answer
from wayline.workers.agents.llm.wire import Envelope, Request


async def serve() -> None:
    under_way: dict[int, asyncio.Task[None]] = {}

    async def reply(number: int, request: Request) -> None:
        sys.stdout.buffer.write(Envelope(number=number, reply=await answer(request)).line())
        sys.stdout.buffer.flush()
        del under_way[number]

    while line := await asyncio.to_thread(sys.stdin.buffer.readline):
        envelope = Envelope.model_validate_json(line)
        if envelope.request:
            under_way[envelope.number] = asyncio.create_task(reply(envelope.number, envelope.request))
        elif withdrawn := under_way.pop(envelope.number, None):
            withdrawn.cancel()


if __name__ == "__main__":
    asyncio.run(serve())
