"""Which model a job gets, and within what limits."""

from dataclasses import dataclass

from wayline.service.core.errors import BadInput, Refused
from wayline.service.core.journeys.model_name import RULES, model_name_of
from wayline.service.host import settings

DEFAULT_BUDGET = 500_000
DEFAULT_TIMEOUT = 180


@dataclass(frozen=True)
class Choice:
    name: str
    budget: int
    timeout: int


def choose(wanted: str | None, *, any_provider: bool = False) -> Choice | None:
    """The job's model, or None for rules. Only the operator's providers are allowed: some borrow another's key."""
    default = model_name_of(settings.get("MODEL"), "WAYLINE_MODEL") or RULES
    name = model_name_of(wanted) or default
    if name == RULES:
        return None
    allowed = [_provider(default), *(settings.get("MODEL_PROVIDERS") or "").replace(",", " ").split()]
    if _provider(name) not in allowed and not any_provider:
        raise Refused(f"this worker may not use {_provider(name)}; name it in WAYLINE_MODEL or WAYLINE_MODEL_PROVIDERS")
    return Choice(name, _number("TOKEN_BUDGET", DEFAULT_BUDGET), _number("MODEL_TIMEOUT", DEFAULT_TIMEOUT))


def needs_a_model(what: str) -> Refused:
    return Refused(f"{what} needs a language model; start the worker with WAYLINE_MODEL, such as ollama:qwen3")


def _provider(name: str) -> str:
    return name.partition(":")[0]


def _number(setting: str, default: int) -> int:
    value = settings.get(setting) or str(default)
    if not (value.isdecimal() and 0 < int(value) <= 10**9):
        raise BadInput(f"WAYLINE_{setting} is {value!r}, but it takes a whole number from 1 to 1000000000")
    return int(value)
