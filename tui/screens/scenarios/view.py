"""Features as a tree of their scenarios. A row's `kind` is "feature" or "scenario"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from textwrap import dedent
from typing import Literal

from textual.content import Content
from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operations.common import ActionState
from wayline.service.client.operations.scenarios import PERSONAS
from wayline.service.client.operations.schema_types import ResultTrend
from wayline.service.client.operations.tui.scenarios import (
    FEATURE_LIST,
    FEATURE_PREVIEW,
    SCENARIO_LIST,
    SCENARIO_PREVIEW,
    FeatureLine,
    FeaturePreviewReply,
    ScenarioLine,
    ScenarioPreviewReply,
)
from wayline.service.core.kinds.events import EventKind, events_about
from wayline.tui.gherkin import highlighted, under_background
from wayline.tui.screens.scenarios.sections import feature_sections, scenario_sections, verdict_mark
from wayline.tui.text import BAD, GOOD, MUTED, WARN, dotted, line, lines, status, when, words
from wayline.tui.widgets.document import Document
from wayline.tui.widgets.pages import Page, next_cursor
from wayline.tui.widgets.rows import Column
from wayline.tui.widgets.split_view import SplitView
from wayline.tui.widgets.view import Link, view

_ROWS_PER_FEATURE = 3


class FeatureItem(FeatureLine):
    kind: ReadOnly[Literal["feature"]]


class ScenarioItem(ScenarioLine):
    kind: ReadOnly[Literal["scenario"]]


class FullFeature(FeaturePreviewReply):
    kind: ReadOnly[Literal["feature"]]


class FullScenario(ScenarioPreviewReply):
    kind: ReadOnly[Literal["scenario"]]


TreeRow = FeatureItem | ScenarioItem
Specification = FullFeature | FullScenario


class ScenarioFilter(TypedDict, total=False):
    covered: bool
    implemented: bool
    persona: str
    trend: ResultTrend


@dataclass(frozen=True)
class _Branches:
    """One page of features, each with those of its scenarios that are listed."""

    features: Sequence[tuple[FeatureLine, Sequence[ScenarioLine]]]
    total: int
    next_cursor: str | None


class SpecificationPage(Document[Specification]):
    @property
    def watches(self) -> frozenset[EventKind]:  # type: ignore[override]
        if self.current is None:
            return frozenset()
        return events_about("check") if self.current["kind"] == "feature" else events_about("check", "results")

    async def describe(self, subject: Specification) -> Content:
        if subject["kind"] == "feature":
            return lines([*_feature(subject), *await feature_sections(self.client, subject["id"])])
        return lines([*_scenario(subject), *await scenario_sections(self.client, subject)])


@view
class ScenariosView(SplitView[TreeRow, Specification, ScenarioFilter]):
    scope, title, key = "scenarios", "Scenarios", "3"
    kinds = ("scenario", "feature")
    watches = events_about("files", "scenario", "feature", "journey", "results") | {EventKind.PROPOSAL_ACCEPTED}
    list_width = "42%"
    columns = (Column("Feature and scenario"), Column("", 24, needs=70), Column("", 1))
    empty = "No features yet. Run `wayline push` in a folder that has .feature files."

    def __init__(self) -> None:
        super().__init__()
        self.all_folded = False
        self.exceptions: set[str] = set()
        """The features that are not as `all_folded` says."""

    def is_folded(self, feature_id: str) -> bool:
        return self.all_folded != (feature_id in self.exceptions) and not self.search

    def cells(self, row: TreeRow) -> Sequence[Content | str]:
        if row["kind"] == "feature":
            name = line(f"{'▸' if self.is_folded(row['id']) else '▾'} {row['name'] or row['path']}", "bold")
            return name, line(PurePosixPath(row["path"]).name, MUTED), ""
        done = line("✓", GOOD) if row["implemented"] else line("○", WARN)
        note: Content | str = "" if row["implemented"] else "not implemented"
        if row["lastVerdict"]:
            note = dotted(verdict_mark(row["lastVerdict"]), note)
        return Content("    ") + line(row["name"] or "(unnamed)"), note, done

    def make_preview(self) -> SpecificationPage:
        return SpecificationPage()

    async def facets(self) -> Mapping[str, ScenarioFilter]:
        facets: dict[str, ScenarioFilter] = {
            "uncovered: in no journey": {"covered": False},
            "in a journey": {"covered": True},
            "implemented": {"implemented": True},
            "not implemented": {"implemented": False},
            "failing": {"trend": "FAILING"},
            "flaky": {"trend": "FLAKY"},
            "getting slower": {"trend": "SLOWER"},
        }
        for persona in await self.client.get(PERSONAS()):
            facets[f"persona {persona['name']}"] = {"persona": persona["name"]}
        return facets

    def first_choice(self, rows: Sequence[TreeRow]) -> TreeRow:
        return next((row for row in rows if row["kind"] == "scenario"), rows[0])

    async def first_page(self) -> Page[TreeRow]:
        return await self._page(None, None)

    async def read(self, row: TreeRow) -> Specification:
        return await self.fetch(row["kind"], row["id"])

    async def fetch(self, kind: str, id: str) -> Specification:
        if kind == "feature":
            feature = await self.client.get(FEATURE_PREVIEW(id=id))
            return FullFeature(**feature, kind="feature")
        scenario = await self.client.get(SCENARIO_PREVIEW(id=id))
        return FullScenario(**scenario, kind="scenario")

    def permissions(self) -> Sequence[ActionState]:
        return self.subject["actions"]

    def links(self) -> Mapping[str, Link]:
        subject = self.subject
        if subject["kind"] == "feature":
            return {}
        journeys = {f"Journey {journey['name']}": ("journey", journey["id"]) for journey in subject["journeys"]}
        return journeys | {"Its feature": ("feature", subject["feature"]["id"])}

    async def _page(self, cursor: str | None, last_feature_id: str | None) -> Page[TreeRow]:
        """The rows after `cursor`. A feature that goes on from the page before gets no second row."""
        branches = await (self._matching(cursor) if self.filtered else self._all(cursor))
        rows: list[TreeRow] = []
        for feature, scenarios in branches.features:
            if feature["id"] != last_feature_id:
                rows.append(FeatureItem(**feature, kind="feature"))
            last_feature_id = feature["id"]
            if not self.is_folded(feature["id"]):
                rows += [ScenarioItem(**scenario, kind="scenario") for scenario in scenarios]
        read_next = partial(self._page, branches.next_cursor, last_feature_id) if branches.next_cursor else None
        return Page(rows, branches.total, read_next)

    async def _all(self, cursor: str | None) -> _Branches:
        """Lists by feature, so that a feature with no scenario shows too."""
        first = self.page_size if self.all_folded else self.page_size // _ROWS_PER_FEATURE
        found = await self.client.get(FEATURE_LIST(first=first, after=cursor))
        features = [(feature, feature["scenarios"]) for feature in found["features"]["nodes"]]
        return _Branches(features, found["scenarios"]["totalCount"], next_cursor(found["features"]["pageInfo"]))

    async def _matching(self, cursor: str | None) -> _Branches:
        found = await self.client.get(
            SCENARIO_LIST(search=self.search, first=self.page_size, after=cursor, **self.filter)
        )
        features = [(scenario["feature"], [_line_of(scenario)]) for scenario in found["nodes"]]
        return _Branches(features, found["totalCount"], next_cursor(found["pageInfo"]))


def _line_of(scenario: ScenarioLine) -> ScenarioLine:
    """A scenario without its feature, so that its row is the same with a filter as without."""
    return {
        "id": scenario["id"],
        "name": scenario["name"],
        "implemented": scenario["implemented"],
        "lastVerdict": scenario["lastVerdict"],
    }


def _feature(feature: FullFeature) -> list[Content]:
    frozen = feature["frozenAt"] and f"as-is text frozen {when(feature['frozenAt'])}"
    facts = dotted(words(feature["status"]), ", ".join(feature["personas"]), frozen)
    return [line(feature["path"], MUTED), facts, Content(), highlighted(feature["text"], feature["language"])]


def _scenario(scenario: FullScenario) -> list[Content]:
    state = status("implemented") if scenario["implemented"] else line("○ not implemented", WARN)
    marked = None if scenario["implementedMark"] is None else line("marked", MUTED)
    facts = dotted(
        line("✗ deleted", BAD) if scenario["deletedAt"] else state,
        marked,
        scenario["rule"] and f"Rule: {scenario['rule']}",
    )
    parts = (under_background(scenario["background"], scenario["feature"]["language"]), scenario["text"])
    text = "\n\n".join(dedent(part).rstrip() for part in parts if part)
    return [
        line(f"{scenario['path']}:{scenario['line']}", MUTED),
        facts,
        Content(),
        highlighted(text, scenario["feature"]["language"]),
    ]
