"""What the tools share: the way to the service, and the form of a result."""

import base64
import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import accumulate
from typing import Annotated

from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from wayline.service.client.address import find_address
from wayline.service.client.client import AnyPayload, Client
from wayline.service.client.operation import Call, Connection, Reply
from wayline.service.core.errors import WaylineError
from wayline.service.core.text import storable
from wayline.tui.mcp.paging import PAGE_CHARACTERS, first_page

Result = list[str | Image]
Start = Annotated[int, Field(ge=0, description="How many rows to skip: the `next` of the page before.")]


@asynccontextmanager
async def connected() -> AsyncIterator[Client]:
    """A client with an agent's rights, whatever its token. Each call has its own, so the service may restart."""
    try:
        async with Client(replace(find_address(), as_agent=True)) as client:
            yield client
    except WaylineError as error:
        raise refusal(error) from None


def refusal(error: WaylineError) -> ToolError:
    return ToolError(f"{error.code}. {first_page(storable(error.message))}")


async def get(call: Call[Reply]) -> Reply:
    async with connected() as client:
        return await client.get(call)


async def mutate(call: Call[AnyPayload]) -> AnyPayload:
    async with connected() as client:
        return await client.mutate(call)


async def listed(call: Call[Connection[object]], limit: int, start: int) -> Result:
    async with connected() as client:
        return page_of(await client.all(call, limit=start + limit + 1), limit, start)


def page_of(rows: Sequence[object], limit: int, start: int) -> Result:
    """As many of the `limit` rows from `start` as fit a result, and where the next page starts."""
    wanted = rows[start : start + limit]
    sizes = accumulate(len(json.dumps(row, ensure_ascii=False)) + 2 for row in wanted)
    end = start + max(1, sum(size < PAGE_CHARACTERS - 100 for size in sizes))
    more = len(rows) > end
    return result({"rows": rows[start:end], "more": more, "next": end if more else None})


def result(facts: object, text: str | None = None, image: Image | None = None) -> Result:
    """Facts as one line of JSON. A file or a snapshot follows as it is, since escaping would hide its quotes."""
    body = json.dumps(facts, ensure_ascii=False) + (f"\n\n{text}" if text else "")
    return [first_page(storable(body)), *([image] if image else [])]


def jpeg(encoded: str | None) -> Image | None:
    return Image(data=base64.b64decode(encoded), format="jpeg") if encoded else None
