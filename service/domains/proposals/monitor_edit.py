"""Monitor proposals, each of which holds a whole file. No monitor changes until a person accepts one."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID, uuid4

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import Conflict, Forbidden
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.limits import note_of
from wayline.service.core.monitors.assertions import AssertionChange, changed_assertions
from wayline.service.core.monitors.read import MonitorFile, read_monitor
from wayline.service.core.project.file_path import content_hash
from wayline.service.core.shape import Shape
from wayline.service.db.lookup import among
from wayline.service.db.tables.access import Role
from wayline.service.db.tables.files import Blob, File
from wayline.service.db.tables.proposals import Proposal, ProposalAction, ProposalStatus, ProposalSubject
from wayline.service.domains.access.actor import Actor


class ScriptChange(Shape):
    """A change to a file of step definitions, which is written along with the monitor that was compiled from it."""

    path: str
    base_hash: str
    base_text: str
    text: str

    def reverted(self) -> "ScriptChange":
        base_hash = content_hash(self.text.encode())
        return ScriptChange(path=self.path, base_hash=base_hash, base_text=self.text, text=self.base_text)


class Details(Shape):
    """A monitor proposal's `details`."""

    assertions: list[AssertionChange] = []
    """The assertions that the proposal changes, with their lines in the two files."""
    warnings: list[str] = []
    scripts: list[ScriptChange] = []
    proven: bool = False
    """Whether a worker has compiled the script from a journey's test, proven that, and rehearsed it."""


@dataclass(frozen=True)
class Edit:
    """A monitor's file before and after a proposal.

    The texts are exact, with any byte-order mark; an empty one stands for no file.
    """

    path: str
    base_text: str
    text: str
    old: MonitorFile | None
    new: MonitorFile | None
    details: Details


async def edit_of(path: str, base_text: str, text: str) -> Edit:
    """The edit from one text of a monitor's file to another. Both texts are valid."""

    def compare() -> Edit:
        old, new = (read_monitor(path, file_text.encode()) if file_text else None for file_text in (base_text, text))
        details = Details(assertions=_assertions(old, new), warnings=list(map(str, new.warnings())) if new else [])
        return Edit(path, base_text, text, old, new, details)

    return await asyncio.to_thread(compare)


async def propose(db: AsyncSession, actor: Actor, edit: Edit, reason: str, reverts_id: UUID | None = None) -> Proposal:
    """Stores a proposal about a monitor. The caller has checked the actor's right."""
    old = edit.old
    new = edit.new
    named = new or old
    assert named
    name = named.monitor.name
    if edit.text == edit.base_text:
        raise Conflict(f"{name} reads like that already", field="text")
    source = new and new.monitor.metadata.source
    links = source and source != (old and old.monitor.metadata.source)
    if actor.role == Role.AGENT and links and not edit.details.proven:
        why = "only promotion links a monitor to a journey and its promises"
        raise Forbidden(f"an agent may not add or change [metadata.source]; {why}", field="text")
    proposal = Proposal(
        id=uuid4(),
        project_id=actor.project_id,
        subject=ProposalSubject.MONITOR,
        action=ProposalAction.UPDATE if old and new else ProposalAction.CREATE if new else ProposalAction.DELETE,
        path=edit.path,
        name=name,
        base_text=edit.base_text,
        text=edit.text,
        details=edit.details.model_dump(mode="json"),
        reason=note_of(reason, "reason"),
        author=actor.handle,
        reverts_id=reverts_id,
    )
    db.add(proposal)
    await db.flush()
    actor.did(db, EventKind.PROPOSAL_CREATED, proposal.id, f"Proposed to {proposal.action} the monitor {name}")
    return proposal


async def current_texts(db: AsyncSession, proposal_ids: Collection[UUID]) -> dict[UUID, str]:
    """The file of each proposal as it stands now; empty if there is none."""
    own = (File.project_id == Proposal.project_id) & (File.path == Proposal.path)
    query = sa.select(Proposal.id, Blob.content).select_from(Proposal).join(File, own).join(Blob)
    found = dict((await db.execute(query.where(among(Proposal.id, proposal_ids)))).all())
    return {id: found.get(id, b"").decode() for id in proposal_ids}


def conflict(proposal: Proposal, current_text: str) -> Conflict | None:
    if proposal.status != ProposalStatus.PENDING or current_text == proposal.base_text:
        return None
    happened = "was removed" if not current_text else "has changed" if proposal.base_text else "was created"
    way_on = f"`wayline proposal show {str(proposal.id)[:8]}` has the differences; reject it, and propose again"
    return Conflict(f"{proposal.path} {happened} since this proposal was made; {way_on}")


def details_of(proposal: Proposal) -> Details:
    return Details.model_validate(proposal.details if proposal.subject == ProposalSubject.MONITOR else {})


def _assertions(old: MonitorFile | None, new: MonitorFile | None) -> list[AssertionChange]:
    if not old:
        return []
    changes = changed_assertions(old.monitor.spec.script, new.monitor.spec.script if new else "")
    for it in changes:
        it.line, it.new_line = old.file_line(it.line), new.file_line(it.new_line) if new and it.new_line else None
    return changes
