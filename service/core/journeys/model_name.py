"""The names by which a job chooses who does its work."""

import re

from wayline.service.core.errors import BadInput

RULES = "rules"

_NAME = re.compile(r"[a-z][a-z0-9-]{0,30}(/[a-z-]{1,30})?:(?!.*(//|\.\.))[A-Za-z0-9@][A-Za-z0-9._:/@+-]{0,150}")


def model_name_of(text: str | None, field: str = "model") -> str | None:
    """`provider:model`, `rules`, or None for the worker's own choice. A name can never hold an address."""
    if not text or text == RULES or _NAME.fullmatch(text):
        return text or None
    rule = f"provider:model, such as anthropic:claude-sonnet-5-5 or ollama:qwen3, or {RULES} for no model"
    raise BadInput(f"{field} is not a model's name; it takes {rule}", field=field)
