"""The sections under the text of a scenario or a feature: its journeys, findings, proof and last results."""

import asyncio
from collections.abc import Iterator, Sequence

from textual.content import Content

from wayline.service.client.client import Client
from wayline.service.client.operation import Call
from wayline.service.client.operations.findings import FINDINGS, LAST_CHECK, FindingRow, FindingsReply
from wayline.service.client.operations.results import LAST_RESULTS, RESULT_HISTORY, PastResultRow, ResultRow
from wayline.service.client.operations.tui.scenarios import ScenarioPreviewReply
from wayline.service.client.operations.verdicts import VerdictLine, VerdictRow
from wayline.tui.result_words import gist, remarks, rows_at_fault, trends
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, duration, heading, line, lines, plain, status, when
from wayline.tui.verdict_words import verdict_detail, verdict_word

_SEVERITIES = {"ERROR": ("✗ error", BAD), "WARNING": ("! warning", WARN), "INFO": ("· info", MUTED)}
_VERDICTS = {"proven": ("✓", GOOD), "unproven": ("✗", BAD)}
_ERROR_LINES = 3
_HISTORY_LINES = 10


async def scenario_sections(client: Client, scenario: ScenarioPreviewReply) -> list[Content]:
    findings, results, history = await asyncio.gather(
        _findings(client, FINDINGS(scenarioId=scenario["id"])),
        _last_results(client, scenario["id"]),
        client.get(RESULT_HISTORY(scenarioId=scenario["id"], first=_HISTORY_LINES)),
    )
    past = history["nodes"]
    return [
        _section("Journeys", _journeys(scenario)),
        _section("Findings", findings),
        *([_section("Proof", verdict_line(last))] if (last := scenario["lastVerdict"]) else []),
        _section("Last results", results),
        *([_section("History", lines(map(_past_result, past)))] if len(past) > 1 else []),
    ]


async def feature_sections(client: Client, feature_id: str) -> list[Content]:
    return [_section("Findings", await _findings(client, FINDINGS(featureId=feature_id)))]


def _section(title: str, body: Content) -> Content:
    return lines([heading(title), body])


def _journeys(scenario: ScenarioPreviewReply) -> Content:
    journeys = lines(dotted(journey["name"], status(journey["status"])) for journey in scenario["journeys"])
    return journeys or line("No journey covers it.", MUTED)


async def _last_results(client: Client, scenario_id: str) -> Content:
    results = await client.all(LAST_RESULTS(scenarioId=scenario_id))
    return lines(result_lines(results)) or line("None. `wayline results import PATH` adds them.", MUTED)


def verdict_mark(last: VerdictLine) -> Content:
    word = verdict_word(last)
    sign, style = _VERDICTS.get(word, ("○", WARN))
    return line(f"{sign} {word}", style)


def verdict_line(last: VerdictRow) -> Content:
    return dotted(verdict_mark(last), line(when(last["recordedAt"]), MUTED)) + "\n  " + line(verdict_detail(last))


def result_lines(results: Sequence[ResultRow]) -> Iterator[Content]:
    for result in results:
        source = result["source"]
        details = (duration(result["durationMs"]), when(source["ranAt"]), (source["commitSha"] or "")[:7])
        notes = (line(remark, WARN) for remark in remarks(result))
        yield dotted(
            status(result["status"]),
            result["os"],
            result["passName"],
            *(line(detail, MUTED) for detail in details),
            *notes,
        )
        yield from (plain(f"  {text}", WARN) for text in trends(result))
        yield from (plain(f"  {text}", BAD) for text in rows_at_fault(result))
        yield from (plain(f"  {text}", BAD) for text in gist(result["error"], _ERROR_LINES))


def _past_result(past: PastResultRow) -> Content:
    details = (past["os"], duration(past["durationMs"]), when(past["ranAt"]), (past["commitSha"] or "")[:7])
    retried = line(f"{past['attempts']} attempts", WARN) if past["attempts"] > 1 else None
    return dotted(status(past["status"]), *(line(detail, MUTED) for detail in details), retried, past["example"])


async def _findings(client: Client, query: Call[FindingsReply]) -> Content:
    page = await client.get(query)
    if page["nodes"]:
        more = page["totalCount"] - len(page["nodes"])
        return lines([*map(_finding, page["nodes"]), line(f"and {more:,} more", MUTED) if more else None])
    if not (check := await client.get(LAST_CHECK())):
        return line("Not checked. `wayline push` sends the check's findings.", MUTED)
    unchecked = None if check["stepsChecked"] else line("steps were not checked: no definitions found", WARN)
    return dotted(line("✓ none", GOOD), line(f"as pushed {when(check['checkedAt'])}", MUTED), unchecked)


def _finding(finding: FindingRow) -> Content:
    outdated = line("the feature changed since", WARN) if finding["outdated"] else None
    title = dotted(line(*_SEVERITIES[finding["severity"]]), finding["code"], f"line {finding['line']}", outdated)
    return title + "\n  " + line(finding["message"])
