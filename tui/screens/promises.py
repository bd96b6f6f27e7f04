"""The promises that scenarios name, each with what checks it."""

from collections.abc import Iterator, Mapping, Sequence

from textual.content import Content

from wayline.service.client.operations.promises import PROMISE
from wayline.service.client.operations.tui.promises import PROMISE_LIST
from wayline.service.client.service import Data
from wayline.service.core.text import counted
from wayline.tui.result_words import standing, wip_age
from wayline.tui.screens.evidence_sections import result_lines
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, heading, line, lines, status
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import SplitView
from wayline.tui.widgets.view import view

_STATUSES = {"KEPT": ("✓ kept", GOOD), "BROKEN": ("✗ broken", BAD), "UNPROVEN": ("○ unproven", WARN)}


class PromisePage(Document):
    async def describe(self, promise: Data) -> Content:
        count = counted(len(promise["scenarios"]), "scenario")
        page = [dotted(line(promise["id"], "bold"), line(*_STATUSES[promise["status"]]), count)]
        for promised in promise["scenarios"]:
            page += _scenario(promised)
        for title in ("Journeys", "Monitors"):
            listed = lines(dotted(it["name"], status(it["status"])) for it in promise[title.lower()])
            page += [heading(title), listed or line("None.", MUTED)]
        return lines(page)


@view
class PromisesView(SplitView):
    scope, title, key = "promises", "Promises", "0"
    kinds = ("promise",)
    watches = ("files.", "results.", "proposal.accepted", "journey.", "monitor.")
    listing, detail = PROMISE_LIST, PROMISE
    columns = (Column("Promise"), Column("Status", 10), Column("Scenarios", 9, needs=60), Column("@wip", 10))
    empty = "No promises. Tag a scenario @promise:ID, then run `wayline push`."

    def cells(self, row: Data) -> Sequence[Content | str]:
        return row["id"], line(*_STATUSES[row["status"]]), str(len(row["scenarios"])), wip_age(row["oldestWip"])

    def make_preview(self) -> PromisePage:
        return PromisePage()

    def links(self) -> Mapping[str, tuple[str, str]]:
        linked = {
            "scenario": [promised["scenario"] for promised in self.current["scenarios"]],
            "journey": self.current["journeys"],
            "monitor": self.current["monitors"],
        }
        return {f"{kind.capitalize()} {it['name']}": (kind, it["id"]) for kind in linked for it in linked[kind]}


def _scenario(promised: Data) -> Iterator[Content]:
    scenario = promised["scenario"]
    yield heading(scenario["name"] or "(unnamed)")
    yield dotted(line(f"{scenario['path']}:{scenario['line']}", MUTED), line(standing(promised), WARN))
    yield lines(result_lines(promised["lastResults"])) or line("No result was imported.", MUTED)
