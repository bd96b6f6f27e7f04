"""Asks Ollama how large a context it has given a model. Its OpenAI route takes no such setting, and tells none."""

import os
from contextlib import suppress

import httpx

LARGER_CONTEXT = "for Ollama, start it with OLLAMA_CONTEXT_LENGTH=64000"
_TIMEOUT = 5


async def context_length(model: str) -> int | None:
    """The context of a model that has just answered, in tokens. An old Ollama does not tell it."""
    name = model.removeprefix("ollama:")
    address = os.environ.get("OLLAMA_BASE_URL", "").rstrip("/").removesuffix("/v1")
    with suppress(httpx.HTTPError, ValueError, KeyError):
        async with httpx.AsyncClient(timeout=_TIMEOUT) as client:
            loaded = (await client.get(f"{address}/api/ps")).json()["models"]
        return next((int(row["context_length"]) for row in loaded if row["name"] in {name, f"{name}:latest"}), None)
    return None
