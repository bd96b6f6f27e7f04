"""What the tools share: the way to the service, and the form of a result."""

import base64
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError

from wayline.service.client.address import find_address
from wayline.service.client.client import AnyPayload, Client
from wayline.service.client.operation import Call, Connection, Reply
from wayline.service.core.errors import WaylineError
from wayline.service.core.text import storable
from wayline.service.host.authoring import data_notice, fenced

Result = list[str | Image]
LONGEST_TEXT = 40_000


@asynccontextmanager
async def connected() -> AsyncIterator[Client]:
    """A client with an agent's rights, whatever its token. Each call has its own, so the service may restart."""
    try:
        async with Client(replace(find_address(), as_agent=True)) as client:
            yield client
    except WaylineError as error:
        raise ToolError(f"{error.code}. {data_notice()}\n{fenced(storable(error.message))}") from None


async def get(call: Call[Reply]) -> Reply:
    async with connected() as client:
        return await client.get(call)


async def mutate(call: Call[AnyPayload]) -> AnyPayload:
    async with connected() as client:
        return await client.mutate(call)


async def listed(call: Call[Connection[object]], limit: int) -> Result:
    """The first `limit` rows of a list, and whether it has more."""
    async with connected() as client:
        rows = await client.all(call, limit=limit + 1)
    return result({"rows": rows[:limit], "more": len(rows) > limit})


def result(facts: object, text: str | None = None, image: Image | None = None) -> Result:
    """Facts as one line of JSON. A file or a snapshot follows as it is, since escaping would hide its quotes."""
    body = json.dumps(facts, ensure_ascii=False) + (f"\n\n{text}" if text else "")
    return [f"{data_notice()}\n{fenced(storable(body))}", *([image] if image else [])]


def shortened(snapshot: str | None) -> str | None:
    if snapshot and len(snapshot) > LONGEST_TEXT:
        return f"{snapshot[:LONGEST_TEXT]}\n… (cut short; print(app.snapshot(selector)) shows one part)"
    return snapshot


def jpeg(encoded: str | None) -> Image | None:
    return Image(data=base64.b64decode(encoded), format="jpeg") if encoded else None
