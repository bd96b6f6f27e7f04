"""Features as a tree of their scenarios. A row's `kind` is "feature" or "scenario"."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from textwrap import dedent
from typing import Any

from textual.content import Content

from wayline.service.client.client import Client
from wayline.service.client.operations.tui.scenarios import (
    FEATURE_LIST,
    FEATURE_PREVIEW,
    SCENARIO_LIST,
    SCENARIO_PREVIEW,
)
from wayline.service.client.service import Data
from wayline.tui.gherkin import highlighted, under_background
from wayline.tui.screens.journeys.view import persona_facets
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, line, lines, status, when, words
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.sections import SECTIONS, section, sections_of
from wayline.tui.widgets.split_view import Facets, Page, SplitView
from wayline.tui.widgets.view import view

_ROWS_PER_FEATURE = 3


class SpecificationPage(Document):
    @property
    def watches(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(kind for it in SECTIONS[self.current.get("kind", "")] for kind in it.watches)

    async def describe(self, subject: Data) -> Content:
        top = _feature(subject) if subject["kind"] == "feature" else _scenario(subject)
        return lines([*top, *await sections_of(subject["kind"], self.client, subject)])


@view
class ScenariosView(SplitView):
    scope, title, key = "scenarios", "Scenarios", "3"
    kinds = ("scenario", "feature")
    watches = ("files.", "scenario.", "feature.", "proposal.accepted", "journey.")
    listing, detail, list_width = SCENARIO_LIST, SCENARIO_PREVIEW, "42%"
    columns = (Column("Feature and scenario"), Column("", 24, needs=70), Column("", 1))
    empty = "No features yet. Run `wayline push` in a folder that has .feature files."

    def __init__(self) -> None:
        super().__init__()
        self.all_folded = False
        self.exceptions: set[str] = set()
        """The features that are not as `all_folded` says."""

    def is_folded(self, feature_id: str) -> bool:
        return self.all_folded != (feature_id in self.exceptions) and not self.search

    def cells(self, row: Data) -> Sequence[Content | str]:
        if row["kind"] == "feature":
            name = line(f"{'▸' if self.is_folded(row['id']) else '▾'} {row['name'] or row['path']}", "bold")
            return name, line(PurePosixPath(row["path"]).name, MUTED), ""
        done = line("✓", GOOD) if row["implemented"] else line("○", WARN)
        return Content("    ") + line(row["name"] or "(unnamed)"), "" if row["implemented"] else "not implemented", done

    def make_preview(self) -> SpecificationPage:
        return SpecificationPage()

    async def facets(self) -> Facets:
        return {
            "uncovered: in no journey": ("covered", False),
            "in a journey": ("covered", True),
            "implemented": ("implemented", True),
            "not implemented": ("implemented", False),
            **await persona_facets(self),
        }

    def first_choice(self, rows: Sequence[Data]) -> Data:
        return next((row for row in rows if row["kind"] == "scenario"), rows[0])

    async def page(self, after: Any) -> Page:
        cursor, last_feature = after or (None, None)
        page = await (self._matching(cursor) if self.search or self.chosen else self._all(cursor))
        rows = []
        for feature in page.rows:
            if feature["id"] != last_feature:
                rows.append(feature | {"kind": "feature"})
            if not self.is_folded(last_feature := feature["id"]):
                rows += [it | {"kind": "scenario", "feature": {"id": last_feature}} for it in feature["scenarios"]]
        return Page(rows, page.total, page.next and (page.next, last_feature))

    async def read(self, row: Data) -> Data:
        detail: Data = await self.client.get(
            FEATURE_PREVIEW if row["kind"] == "feature" else SCENARIO_PREVIEW, id=row["id"]
        )
        return row | detail

    def links(self) -> Mapping[str, tuple[str, str]]:
        if self.current["kind"] == "feature":
            return {}
        journeys = {f"Journey {it['name']}": ("journey", it["id"]) for it in self.current["journeys"]}
        return journeys | {"Its feature": ("feature", self.current["feature"]["id"])}

    async def _all(self, cursor: str | None) -> Page:
        """By feature, so that one with no scenario shows too."""
        first = self.page_size if self.all_folded else self.page_size // _ROWS_PER_FEATURE
        found = await self.client.query(FEATURE_LIST, first=first, after=cursor)
        return Page.of(found["features"] | found["scenarios"])

    async def _matching(self, cursor: str | None) -> Page:
        page = await super().page(cursor)
        return Page([it["feature"] | {"scenarios": [it]} for it in page.rows], page.total, page.next)


@section("scenario", "Journeys", order=10)
async def journeys_using(_: Client, scenario: Data) -> Content:
    used = lines(dotted(it["name"], status(it["status"])) for it in scenario["journeys"])
    return used or line("No journey covers it.", MUTED)


def _feature(it: Data) -> list[Content]:
    frozen = it["frozenAt"] and f"as-is text frozen {when(it['frozenAt'])}"
    facts = dotted(words(it["status"]), ", ".join(it["personas"]), frozen)
    return [line(it["path"], MUTED), facts, Content(), highlighted(it["text"], it["language"])]


def _scenario(it: Data) -> list[Content]:
    state = status("implemented") if it["implemented"] else line("○ not implemented", WARN)
    marked = None if it["implementedMark"] is None else line("marked", MUTED)
    facts = dotted(line("✗ deleted", BAD) if it["deletedAt"] else state, marked, it["rule"] and f"Rule: {it['rule']}")
    parts = (under_background(it["background"], it["feature"]["language"]), it["text"])
    text = "\n\n".join(dedent(part).rstrip() for part in parts if part)
    return [line(f"{it['path']}:{it['line']}", MUTED), facts, Content(), highlighted(text, it["feature"]["language"])]
