"""What commands and screens alike say about an imported result and about `@wip`."""

from collections.abc import Iterator

from wayline.service.client.operations.promises import PromiseStanding, WipAge
from wayline.service.client.operations.results import ResultRow
from wayline.service.core.text import counted


def remarks(result: ResultRow) -> Iterator[str]:
    if result["rowsRun"] > 1:
        yield f"{result['rowsPassed']} of {result['rowsRun']} rows passed"
    if result["attempts"] > 1:
        yield counted(result["attempts"], "attempt")
    if result["outdated"]:
        yield "the scenario changed since"


def gist(error: str | None, most: int) -> list[str]:
    """The lines that say what went wrong. pytest starts with source code, and marks those lines with an E."""
    lines = (error or "").splitlines()
    marked = [line[1:].strip() for line in lines if line.startswith("E  ")]
    return [line[:300] for line in (marked or lines)[:most]]


def wip_age(wip: WipAge | None) -> str:
    if not wip:
        return ""
    return "no date" if wip["ageInDays"] is None else counted(wip["ageInDays"], "day")


def standing(promised: PromiseStanding) -> str:
    """Why a promise's scenario does not gate, if it does not."""
    if wip := promised["wip"]:
        return f"@wip, {wip_age(wip)}, {wip['owner'] or 'no owner'}"
    return "" if promised["gates"] else "@manual"
