"""What commands and screens alike say about an imported result and about `@wip`."""

from collections.abc import Iterator

from wayline.service.client.operations.promises import PromiseStanding, WipAge
from wayline.service.client.operations.results import ResultRow
from wayline.service.core.text import counted

_COMMIT_LENGTH = 7
_LISTED_ROWS = 5


def remarks(result: ResultRow) -> Iterator[str]:
    if result["rowsRun"] > 1:
        yield f"{result['rowsPassed']} of {result['rowsRun']} rows passed"
    if result["rowsMissing"]:
        yield f"no result for {counted(result['rowsMissing'], 'row')}"
    if result["attempts"] > 1:
        yield counted(result["attempts"], "attempt")
    if result["outdated"]:
        yield "the scenario changed since"


def trends(result: ResultRow) -> Iterator[str]:
    """What the scenario's history says."""
    return filter(None, (failing_since(result), flakiness(result), slowing(result)))


def failing_since(result: ResultRow) -> str | None:
    if commit := result["failingSinceCommit"]:
        return f"failing since commit {commit[:_COMMIT_LENGTH]}"
    return result["failingSince"] and f"failing since {result['failingSince'][:10]}"


def flakiness(result: ResultRow) -> str | None:
    if commit := result["flakyCommit"]:
        return f"flaky: both passed and failed on commit {commit[:_COMMIT_LENGTH]}"
    return "flaky: passed only on a retry" if result["flaky"] else None


def slowing(result: ResultRow) -> str | None:
    usual, recent = result["usualDurationMs"], result["recentDurationMs"]
    if usual is None or recent is None:
        return None
    return f"getting slower: from {usual / 1000:.2f}s to {recent / 1000:.2f}s"


def rows_at_fault(result: ResultRow) -> list[str]:
    """The first few of an outline's rows that went wrong."""
    rows = [row for row in result["rows"] if row["status"] not in {"PASSED", "SKIPPED"}]
    return [f"{row['status'].lower()} with {row['example']}" for row in rows[:_LISTED_ROWS]]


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
