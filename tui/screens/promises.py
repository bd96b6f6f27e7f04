"""The promises that scenarios name, each with what checks it."""

from collections.abc import Iterator, Mapping, Sequence

from textual.content import Content

from wayline.service.client.operations.promises import PROMISE, PromiseReply, PromiseReplyScenarios
from wayline.service.client.operations.tui.promises import PROMISE_LIST, PromiseLine
from wayline.service.core.kinds.events import EventKind, events_about
from wayline.service.core.text import counted
from wayline.tui.replies import Named
from wayline.tui.result_words import standing, wip_age
from wayline.tui.screens.scenarios.sections import result_lines, verdict_line
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, heading, line, lines, status
from wayline.tui.verdict_words import verdict_tally
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.filtering import NoFilter
from wayline.tui.widgets.pages import Page, read_page
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import SplitView
from wayline.tui.widgets.view import Link, view

_STATUSES = {"KEPT": ("✓ kept", GOOD), "BROKEN": ("✗ broken", BAD), "UNPROVEN": ("○ unproven", WARN)}


class PromisePage(Document[PromiseReply]):
    async def describe(self, promise: PromiseReply) -> Content:
        count = counted(len(promise["scenarios"]), "scenario")
        page = [dotted(line(promise["id"], "bold"), line(*_STATUSES[promise["status"]]), count)]
        for promised in promise["scenarios"]:
            page += _scenario(promised)
        for title, users in (("Journeys", promise["journeys"]), ("Monitors", promise["monitors"])):
            listed = lines(dotted(user["name"], status(user["status"])) for user in users)
            page += [heading(title), listed or line("None.", MUTED)]
        return lines(page)


@view
class PromisesView(SplitView[PromiseLine, PromiseReply, NoFilter]):
    scope, title, key = "promises", "Promises", "0"
    kinds = ("promise",)
    watches = events_about("files", "results", "journey", "monitor") | {EventKind.PROPOSAL_ACCEPTED}
    columns = (
        Column("Promise"),
        Column("Status", 10),
        Column("Scenarios", 9, needs=60),
        Column("Proof", 14, needs=75),
        Column("@wip", 10),
    )
    empty = "No promises. Tag a scenario @promise:ID, then run `wayline push`."

    async def first_page(self) -> Page[PromiseLine]:
        return await read_page(self.client, lambda: PROMISE_LIST(search=self.search, first=self.page_size))

    async def fetch(self, kind: str, id: str) -> PromiseReply:
        return await self.client.get(PROMISE(id=id))

    def cells(self, row: PromiseLine) -> Sequence[Content | str]:
        proof = verdict_tally(promised["scenario"]["lastVerdict"] for promised in row["scenarios"])
        return row["id"], line(*_STATUSES[row["status"]]), str(len(row["scenarios"])), proof, wip_age(row["oldestWip"])

    def make_preview(self) -> PromisePage:
        return PromisePage()

    def links(self) -> Mapping[str, Link]:
        linked: dict[str, Sequence[Named]] = {
            "scenario": [promised["scenario"] for promised in self.subject["scenarios"]],
            "journey": self.subject["journeys"],
            "monitor": self.subject["monitors"],
        }
        return {
            f"{kind.capitalize()} {target['name']}": (kind, target["id"]) for kind in linked for target in linked[kind]
        }


def _scenario(promised: PromiseReplyScenarios) -> Iterator[Content]:
    scenario = promised["scenario"]
    yield heading(scenario["name"] or "(unnamed)")
    yield dotted(line(f"{scenario['path']}:{scenario['line']}", MUTED), line(standing(promised), WARN))
    if scenario["lastVerdict"]:
        yield verdict_line(scenario["lastVerdict"])
    yield lines(result_lines(promised["lastResults"])) or line("No result was imported.", MUTED)
