from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import strawberry

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Action, Backed, actions_from, column, field, object_type
from wayline.service.api.types.verdicts import LastVerdict
from wayline.service.core.text import decode
from wayline.service.db.tables import scenarios as tables
from wayline.service.db.tables.scenarios import FeatureStatus
from wayline.service.domains.files.queries import contents
from wayline.service.domains.journeys.queries import journeys_using
from wayline.service.domains.proposals.propose import why_not_propose
from wayline.service.domains.scenarios import mark, queries
from wayline.service.domains.verdicts import verdicts_of

if TYPE_CHECKING:
    from wayline.service.api.types.journeys import Journey


@object_type
class Revision(Backed):
    """A scenario as it once stood."""

    row: strawberry.Private[tables.Revision]
    number: int = column("The revision's number, from 1.")
    text: str = column("The scenario's own lines, from its tags to its last step or example.")
    background: str = column("The Background steps that ran before the scenario.")
    meaning: str = column(
        "A hash of the scenario's steps, examples and Background. Names, tags and layout play no part."
    )
    created_at: datetime = column("When the revision was made.")


@object_type
class Feature(Backed):
    """A `.feature` file."""

    row: strawberry.Private[tables.Feature]
    id: strawberry.ID = column("The feature's id, which outlasts a move.")
    path: str = column("The path of the feature's file, relative to the working copy's root.")
    name: str = column("The feature's name: what follows `Feature:`.")
    description: str = column("The free text under the feature's name.")
    language: str = column("The feature's Gherkin language.")
    personas: list[str] = column("Who the feature is for, from its story or else its steps.")
    status: FeatureStatus = column(
        "How far the feature is. Its unmarked scenarios count as implemented when it is COMPLETED or MERGED."
    )
    version: int = column("The feature's version, which every write raises.")
    hash: str = column("The hash of the file's bytes, which an edit passes as `baseHash`.")
    frozen_at: datetime | None = column("When the feature's as-is text was fixed.")
    deleted_at: datetime | None = column("When the feature's file was removed.")

    @field
    async def text(self, info: Info) -> str:
        """The file's text now."""
        return decode(self.row.path, await info.context.load(contents, self.row.hash))

    @field
    async def as_is_text(self, info: Info) -> str:
        """The feature's text when it was frozen; until then, its text now."""
        return decode(self.row.path, await info.context.load(contents, self.row.frozen_hash or self.row.hash))

    @field
    async def scenarios(self, info: Info) -> list["Scenario"]:
        """The feature's scenarios, in the file's order."""
        return [Scenario(row=row) for row in await info.context.load(queries.scenarios_of, self.row.id)]

    @field
    def actions(self, info: Info) -> list[Action]:
        """The feature's actions: `edit`, `setStatus`, `freeze` and `propose`."""
        actor = info.context.actor
        change = mark.why_not_change(info.context.actor, self.row)
        freeze = mark.why_not_freeze(actor, self.row)
        propose = why_not_propose(actor, self.row)
        return actions_from(edit=change, setStatus=change, freeze=freeze, propose=propose)


@object_type
class Scenario(Backed):
    """A scenario or scenario outline."""

    row: strawberry.Private[tables.Scenario]
    id: strawberry.ID = column("The scenario's id, which outlasts an edit, a rename and a move.")
    name: str = column("The scenario's name, which may be empty and need not be unique.")
    line: int = column("The line at which the scenario starts in its file.")
    rule: str | None = column("The name of the Rule that the scenario stands under.")
    tags: list[str] = column("The scenario's own and inherited tags.")
    implemented: bool = column(
        "The scenario's mark; with none, whether its feature is completed or merged and it is not `@wip`."
    )
    implemented_mark: bool | None = column(
        "Whether a person or an imported result marked the scenario as implemented; null if neither has."
    )
    deleted_at: datetime | None = column("When the scenario vanished from its file.")

    @field
    def path(self) -> str:
        """The path of the scenario's feature."""
        return self.row.feature.path

    @field
    def feature(self) -> Feature:
        """The feature that holds the scenario."""
        return Feature(row=self.row.feature)

    @field
    def text(self) -> str:
        """The scenario's own lines, from its tags to its last step or example."""
        return self.row.current.text

    @field
    def background(self) -> str:
        """The Background steps that run before the scenario."""
        return self.row.current.background

    @field
    async def last_verdict(self, info: Info) -> LastVerdict | None:
        """What `wayline prove` last found of the scenario; null until a verdict has been sent."""
        for row in await info.context.load(verdicts_of, self.row.id):
            return LastVerdict(row=row, outdated=row.meaning != self.row.current.meaning)
        return None

    @field
    async def revisions(self, info: Info, first: int = FIRST, after: str | None = None) -> Connection[Revision]:
        """The scenario's revisions, newest first."""
        return await connect(info, Revision, queries.revision_listing(self.row.id), first, after)

    @field
    async def journeys(self, info: Info) -> list[Annotated["Journey", strawberry.lazy(".journeys")]]:
        """The journeys that use the scenario, archived ones aside."""
        from wayline.service.api.types.journeys import Journey

        return [Journey(row=row) for row in await info.context.load(journeys_using, self.row.id)]

    @field
    def actions(self, info: Info) -> list[Action]:
        """The scenario's actions: `edit`, `mark` and `propose`."""
        change = mark.why_not_change(info.context.actor, self.row)
        return actions_from(edit=change, mark=change, propose=why_not_propose(info.context.actor, self.row))


@object_type
class Persona(Backed):
    """Someone whom features are written for."""

    row: strawberry.Private[queries.Persona]
    name: str = column("The persona's name, capitalised and with no article.")
    feature_count: int = column("How many features name the persona.")
