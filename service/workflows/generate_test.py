"""Asks for a journey's test, accepts one that has met its gates, and takes a person's waiver."""

import asyncio
from uuid import UUID, uuid4

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.errors import BadInput, NotFound
from wayline.service.core.journeys.model_name import model_name_of
from wayline.service.core.kinds.events import EventKind
from wayline.service.core.kinds.jobs import GENERATE_TEST, GenerateArguments
from wayline.service.core.monitors.model import MAX_SCRIPT_BYTES
from wayline.service.core.project.file_path import content_hash
from wayline.service.core.project.waivers import Waiver, add_waivers, checked_reason, read_waivers, with_waivers
from wayline.service.core.project.working_copy import WAIVERS, FileKind
from wayline.service.core.text import storable
from wayline.service.db.base import now
from wayline.service.db.database import lock_specification
from wayline.service.db.lookup import Reference
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.access.actor import Actor, Right
from wayline.service.domains.files.queries import content_at, contents, manifest, project_settings
from wayline.service.domains.files.store import Change
from wayline.service.domains.jobs.enqueue import enqueue
from wayline.service.domains.journeys import queries
from wayline.service.domains.journeys.rules import why_not_run
from wayline.service.domains.tests import record, rules
from wayline.service.domains.tests.queries import latest_tests
from wayline.service.workflows.write_files import check, write_files

MAX_DEFINITIONS = 100


async def request_test(
    db: AsyncSession,
    actor: Actor,
    reference: Reference,
    model: str | None,
    target_name: str | None,
    *,
    test_only: bool = False,
    definitions: list[str] | None = None,
) -> JourneyTest:
    """Queues a generation. An agent may ask for one only by giving `definitions` of its own."""
    right = Right.EDIT if definitions is None else Right.DRAFT
    journey = await queries.lock_journey(db, actor, reference, None)
    latest = (await latest_tests(db, [journey.id])).get(journey.id)
    if refusal := why_not_run(actor, journey, right) or rules.why_not_generate(
        await queries.steps(db, journey), latest
    ):
        raise refusal
    target = (await project_settings(db, actor.project_id)).choose_target(target_name)
    id = uuid4()
    arguments = GenerateArguments(
        test=id, model=model_name_of(model), test_only=test_only, definitions=definitions and _checked(definitions)
    )
    job = await enqueue(db, actor, GENERATE_TEST, arguments, f"Generate the test of {journey.name}", journey.id)
    db.add(
        JourneyTest(
            id=id,
            project_id=actor.project_id,
            journey_id=journey.id,
            journey_version=journey.version,
            job_id=job.id,
            target=target.model_dump(mode="json"),
        )
    )
    return await record.changing(db, id)


def _checked(definitions: list[str]) -> list[str]:
    if len(definitions) > MAX_DEFINITIONS or sum(map(len, definitions)) > MAX_SCRIPT_BYTES:
        limit = f"{MAX_DEFINITIONS} definitions and {MAX_SCRIPT_BYTES >> 10} KiB"
        raise BadInput(f"one submission takes at most {limit}; later ones add to it", field="definitions")
    return list(map(storable, definitions))


async def script_hashes(db: AsyncSession, project_id: UUID) -> dict[str, str]:
    return await manifest(db, project_id, FileKind.SUPPORT, FileKind.STEP_DEFINITIONS)


async def project_waivers(db: AsyncSession, project_id: UUID) -> list[Waiver]:
    return read_waivers(WAIVERS, await content_at(db, project_id, WAIVERS) or b"")


async def settle(db: AsyncSession, actor: Actor, test_id: UUID) -> JourneyTest:
    """Accepts a test that has passed its run, and writes its drafts to the project; or else records what blocks it."""
    await lock_specification(db, actor.project_id)
    test = await record.changing(db, test_id)
    if proof := test.proof:
        record.proven(test, with_waivers(proof, await project_waivers(db, test.project_id)))
    test.fault = rules.why_not_accept(test)
    if test.drafts and not test.fault and test.base != await script_hashes(db, test.project_id):
        test.fault = "the project's scripts have changed under the new definitions; generate the test again"
    if not test.fault:
        blobs = await contents(db, [test.files[path] for path in test.drafts])
        await _write(db, actor, [Change(path, blobs[test.files[path]], test.base.get(path)) for path in test.drafts])
        test.accepted_at = now()
        actor.did(db, EventKind.TEST_ACCEPTED, test.journey_id, f"The test of {test.journey.name} is {test.label}")
    return test


async def waive(db: AsyncSession, actor: Actor, reference: Reference, scenario: str, reason: str) -> JourneyTest:
    """Waives a scenario that the proof blocks. The test is accepted if nothing else blocks it."""
    journey = await queries.lock_journey(db, actor, reference, None)
    test = (await latest_tests(db, [journey.id])).get(journey.id)
    if refusal := rules.why_not_waive(actor, test):
        raise refusal
    assert test and test.proof
    reason = checked_reason(reason)
    waivers = [
        Waiver(
            feature=blocked.path, scenario=blocked.name, reason=reason, by=actor.handle, fingerprint=blocked.fingerprint
        )
        for blocked in test.proof.scenarios
        if blocked.name == scenario and blocked.needs_waiver
    ]
    if not waivers:
        blocking = ", ".join(dict.fromkeys(repr(blocked.name) for blocked in test.proof.scenarios if blocked.blocks))
        raise NotFound(f"the proof blocks no scenario {scenario[:200]!r}; it blocks {blocking}", field="scenario")
    present = await content_at(db, actor.project_id, WAIVERS)
    base = None if present is None else content_hash(present)
    await _write(db, actor, [Change(WAIVERS, add_waivers(present or b"", waivers), base)])
    actor.did(db, EventKind.TEST_WAIVED, journey.id, f"Waived {scenario} in {journey.name}: {reason}")
    return await settle(db, actor, test.id)


async def _write(db: AsyncSession, actor: Actor, changes: list[Change]) -> None:
    if changes:
        await write_files(db, actor, await asyncio.to_thread(check, changes))
