"""What the tools share: the way to the service, and the form of a result."""

import base64
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError

from wayline.service.client.address import find_address
from wayline.service.client.client import Client
from wayline.service.client.service import Data
from wayline.service.core.errors import WaylineError
from wayline.service.core.text import storable
from wayline.service.host.authoring import data_notice, fenced

Result = list[str | Image]
LONGEST_TEXT = 40_000


@asynccontextmanager
async def connected() -> AsyncIterator[Client]:
    """One connection a call, so the service may start later or restart. A person's token has an agent's rights."""
    try:
        async with Client(replace(find_address(), as_agent=True)) as client:
            yield client
    except WaylineError as error:
        raise ToolError(f"{error.code}. {data_notice()}\n{fenced(storable(error.message))}") from None


async def get(operation: str, /, **variables: object) -> Any:
    async with connected() as client:
        return await client.get(operation, **variables)


async def mutate(operation: str, /, **variables: object) -> Data:
    async with connected() as client:
        return await client.mutate(operation, **variables)


async def listed(operation: str, limit: int, /, **variables: Any) -> Result:
    async with connected() as client:
        rows = await client.all(operation, limit=limit + 1, **variables)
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
