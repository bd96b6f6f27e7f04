"""What a scenario proposal does to its feature's text. It is tried when proposed, and done when accepted."""

import textwrap
from dataclasses import dataclass

from wayline.service.core.errors import Conflict
from wayline.service.core.gherkin import edit
from wayline.service.core.gherkin.block import mark_wip, read_block
from wayline.service.core.gherkin.model import Scenario as ParsedScenario
from wayline.service.core.shape import Shape
from wayline.service.db.base import now
from wayline.service.db.tables.proposals import Proposal, ProposalAction, ProposalStatus
from wayline.service.db.tables.scenarios import Feature, Scenario


class Details(Shape):
    """A scenario proposal's `details`."""

    block: str = ""
    """The scenario as the proposal's author wrote it."""
    rule: str | None = None
    by_agent: bool = False
    place: edit.Place | None = None
    """Where a deleted scenario stood."""
    meaning: str | None = None
    """The meaning that the scenario would have if the proposal were accepted."""


@dataclass(frozen=True)
class Applied:
    content: bytes
    position: int
    scenario: ParsedScenario | None = None
    place: edit.Place | None = None


def apply(proposal: Proposal, feature: Feature, content: bytes, scenario: Scenario | None, owner: str) -> Applied:
    details = Details.model_validate(proposal.details)
    path = feature.path
    if scenario and proposal.action == ProposalAction.DELETE:
        deleted = edit.delete_scenario(path, content, scenario.line, feature.language)
        return Applied(deleted.content, deleted.index, place=deleted.place)
    block = read_block(details.block, feature.language)
    if scenario and proposal.action == ProposalAction.UPDATE:
        edited = edit.replace_scenario(path, content, scenario.line, block, verbatim=proposal.reverts_id is not None)
    elif details.place:
        edited = edit.restore_scenario(path, content, block, details.place)
    else:
        inherited = [
            tag.name for tag in edit.create_scenario(path, content, block, details.rule).scenario.inherited_tags
        ]
        edited = edit.create_scenario(path, content, mark_wip(block, owner, now().date(), inherited), details.rule)
    return Applied(edited.content, edited.index, edited.scenario)


def current_text(scenario: Scenario | None) -> str:
    return scenario.current.text if scenario and not scenario.deleted_at else ""


def conflict(proposal: Proposal, scenario: Scenario | None) -> Conflict | None:
    """Whether the scenario itself has changed since a pending proposal was made. The rest of its file may."""
    current = current_text(scenario)
    if proposal.status != ProposalStatus.PENDING or textwrap.dedent(current) == textwrap.dedent(proposal.base_text):
        return None
    texts = {"When it was made": proposal.base_text, "Now": current, "Proposed": proposal.text}
    shown = "\n".join(f"{title}:\n{text.rstrip() or '  (no scenario)'}\n" for title, text in texts.items())
    return Conflict(f"{proposal.name!r} has changed since this proposal was made.\n\n{shown}")


def makes_stale(proposal: Proposal, scenario: Scenario) -> bool:
    """Whether accepting the proposal would change or delete what the scenario means."""
    if proposal.status != ProposalStatus.PENDING or proposal.action == ProposalAction.CREATE:
        return False
    return Details.model_validate(proposal.details).meaning != scenario.current.meaning
