"""What the check found and what runners reported, in the previews of scenarios and features."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from wayline.service.client.client import Client
from wayline.service.client.operations.findings import FINDINGS, LAST_CHECK
from wayline.service.client.operations.results import LAST_RESULTS
from wayline.service.client.service import Data
from wayline.tui.result_words import gist, remarks
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, duration, line, lines, plain, status, when
from wayline.tui.widgets.sections import section

_SEVERITIES = {"ERROR": ("✗ error", BAD), "WARNING": ("! warning", WARN), "INFO": ("· info", MUTED)}
_ERROR_LINES = 3


@section("scenario", "Findings", order=20, watches=("check.",))
async def scenario_findings(client: Client, scenario: Data) -> Content:
    return await _findings(client, scenarioId=scenario["id"])


@section("feature", "Findings", order=20, watches=("check.",))
async def feature_findings(client: Client, feature: Data) -> Content:
    return await _findings(client, featureId=feature["id"])


@section("scenario", "Last results", order=30, watches=("results.",))
async def last_results(client: Client, scenario: Data) -> Content:
    results = await client.all(LAST_RESULTS, scenarioId=scenario["id"])
    return lines(result_lines(results)) or line("None. `wayline results import PATH` adds them.", MUTED)


def result_lines(results: Sequence[Data]) -> Iterator[Content]:
    for it in results:
        source = it["source"]
        details = (duration(it["durationMs"]), when(source["ranAt"]), (source["commitSha"] or "")[:7])
        notes = (line(remark, WARN) for remark in remarks(it))
        yield dotted(status(it["status"]), it["os"], it["passName"], *(line(each, MUTED) for each in details), *notes)
        yield from (plain(f"  {text}", BAD) for text in gist(it["error"], _ERROR_LINES))


async def _findings(client: Client, **subject: str) -> Content:
    page = await client.get(FINDINGS, **subject)
    if page["nodes"]:
        more = page["totalCount"] - len(page["nodes"])
        return lines([*map(_finding, page["nodes"]), line(f"and {more:,} more", MUTED) if more else None])
    if not (check := await client.get(LAST_CHECK)):
        return line("Not checked. `wayline push` sends the check's findings.", MUTED)
    unchecked = None if check["stepsChecked"] else line("steps were not checked: no definitions found", WARN)
    return dotted(line("✓ none", GOOD), line(f"as pushed {when(check['checkedAt'])}", MUTED), unchecked)


def _finding(it: Data) -> Content:
    outdated = line("the feature changed since", WARN) if it["outdated"] else None
    title = dotted(line(*_SEVERITIES[it["severity"]]), it["code"], f"line {it['line']}", outdated)
    return title + "\n  " + line(it["message"])
