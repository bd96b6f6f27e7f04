"""Generates a journey's test: aligns it, has the missing definitions written, and takes it through the gates."""

import asyncio
from collections.abc import Mapping, Sequence
from uuid import UUID

from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.gherkin.model import Pickle, Step
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import parse_feature
from wayline.service.core.journeys.critique import StepLeft
from wayline.service.core.kinds.jobs import GenerateArguments
from wayline.service.core.kinds.outcomes import Generated
from wayline.service.core.project.working_copy import FileKind
from wayline.service.core.text import counted, decode
from wayline.service.db.tables.alignments import Alignment
from wayline.service.db.tables.tests import JourneyTest
from wayline.service.domains.alignments import latest_alignment
from wayline.service.domains.files.queries import contents, manifest
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.journeys.queries import steps
from wayline.service.domains.tests import record
from wayline.service.domains.tests.queries import earlier_proof, unfinished_test
from wayline.service.workflows.generate_test import script_hashes, settle
from wayline.service.workflows.propose_promotion import refused_promotion
from wayline.workers.agents.alignment import alignment_for
from wayline.workers.agents.llm import Complaint, Model, model_for, needs_a_model
from wayline.workers.agents.steps import Scripts, StepConversation, StepWriter
from wayline.workers.engine_api.scenarios import Execution
from wayline.workers.tasks.executions import runnable_of
from wayline.workers.tasks.gates import Gates
from wayline.workers.tasks.tools import Tools
from wayline.workers.testing.local import MANUAL
from wayline.workers.testing.transcript import proof_lines

ROUNDS = 4
"""How often a test may meet the gates; between two rounds the agent gets their feedback."""
_PROOF = "the proof, which needs each scenario to fail without its actions, and when its writes are lost"


class _Blocked(Exception):
    """The test does not get as far as the proof."""


async def run(attempt: Attempt, tools: Tools, arguments: GenerateArguments) -> None:
    test_id = arguments.test
    async with attempt.transaction() as db:
        test = await record.changing(db, test_id)
        test.fault = None
    alignment = await _alignment(attempt, test)
    model = await model_for(attempt)
    by_an_agent = model is not None or arguments.definitions is not None
    async with attempt.transaction() as db:
        hashes = await script_hashes(db, test.project_id)
        drafts = await _unfinished_drafts(db, test.journey_id, hashes) if by_an_agent else []
        test = await record.changing(db, test_id)
        record.begin(test, alignment, model.name if model else None, hashes)
        texts = await _texts(db, test.base)
        features = await _texts(db, await manifest(db, test.project_id, FileKind.JOURNEY_FEATURE))
        earlier = await earlier_proof(db, test.journey_id)
    runnable = await asyncio.to_thread(runnable_of, {alignment.path: alignment.text.encode()}, test.scenarios)
    neighbours = await asyncio.to_thread(_neighbours, features, alignment.path) if by_an_agent else []
    judged = earlier.scenarios if earlier else []
    kept = {scenario.inputs: scenario for scenario in judged if not scenario.needs_waiver}
    monitor = by_an_agent and not (arguments.test_only or runnable.manual)
    gates = Gates(attempt, tools, test, alignment, texts, monitor, kept)
    reason = f"its scenario is tagged {MANUAL}"
    manual = [_left(pickle, step, reason, blocks=False) for pickle in runnable.manual for step in pickle.steps]
    fault = None
    try:
        scripts = await Scripts.load(texts, runnable.pickles, neighbours)
        for draft in drafts:
            await attempt.log("Going on from the definitions of an earlier job.")
            scripts = await scripts.with_draft(draft)
        # The browser stays warm from one gate to the next, and while the model thinks.
        async with tools.engines.browser.borrow():
            if model and arguments.definitions is None:
                scripts = await _with_model(gates, model, scripts, manual)
            else:
                scripts = await _as_given(gates, model, scripts, arguments.definitions or [], manual)
        await _rebase(gates, scripts)
    except _Blocked as blocked:
        fault = str(blocked)
    await _end(attempt, test_id, fault)


async def _unfinished_drafts(db: AsyncSession, journey_id: UUID, hashes: Mapping[str, str]) -> list[str]:
    """What a job that failed, was cancelled or was blocked had written, unless a person has changed that file since."""
    if not (test := await unfinished_test(db, journey_id)):
        return []
    untouched = {path: test.files[path] for path in test.drafts if test.base.get(path) == hashes.get(path)}
    return list((await _texts(db, untouched)).values())


async def _alignment(attempt: Attempt, test: JourneyTest) -> Alignment:
    """The journey's alignment. It is made anew if a scenario's @manual tag changed, which leaves no journey stale."""
    async with attempt.database.read() as db:
        stored = await latest_alignment(db, test.journey_id, test.journey_version)
        manual = [MANUAL in step.scenario.tags for step in await steps(db, test.journey) if step.scenario]
    reuse = stored is None or manual == [MANUAL in scenario.tags for scenario in stored.scenarios]
    return await alignment_for(attempt, test.journey_id, test.journey_version, reuse=reuse)


async def _as_given(
    gates: Gates, model: Model | None, scripts: Scripts, definitions: Sequence[str], manual: list[StepLeft]
) -> Scripts:
    """Takes the project's definitions, and any that an outside agent gives, through the gates once."""
    try:
        scripts = await scripts.with_definitions(definitions)
    except Complaint as complaint:
        raise _Blocked(str(complaint)) from None
    undefined = [_left(pickle, step, "no definition matches it") for pickle, step in scripts.undefined]
    await gates.enter(scripts, undefined + manual)
    if undefined:
        way_on = f"Push definitions for them; {needs_a_model('to have them written').message}"
        raise _Blocked(f"{_listed(undefined)}. {'Submit definitions for them too' if definitions else way_on}")
    passing = await _passing(gates, scripts)
    proof = await gates.prove(scripts, passing)
    if not await gates.rehearse(scripts, proof) and model:
        await gates.critique(model, scripts, passing, proof)
    return scripts


async def _with_model(gates: Gates, model: Model, scripts: Scripts, manual: list[StepLeft]) -> Scripts:
    conversation = StepConversation(model, gates.target, scripts, gates.enter, monitor=gates.monitor)
    writer = StepWriter(conversation, gates.try_out)
    async with gates.attempt.database.read() as db:
        refusal = await refused_promotion(db, gates.test.journey_id) if gates.monitor else None
    if refusal:
        await writer.revise("the promotion of this journey's last test, which was refused", refusal)
    for rounds_left in reversed(range(ROUNDS)):
        await _write(gates, writer, manual)
        if not await _revised_at_a_gate(gates, model, writer, may_revise=rounds_left > 0):
            break
    return writer.scripts


async def _revised_at_a_gate(gates: Gates, model: Model, writer: StepWriter, *, may_revise: bool) -> bool:
    """Takes the test through the gates, until one's feedback makes the agent change it."""
    scripts = writer.scripts
    passing = await _passing(gates, scripts)
    proof = await gates.prove(scripts, passing)
    blocking = [scenario for scenario in proof.scenarios if scenario.blocks]
    faults = "\n".join(line for scenario in blocking for line in proof_lines(scenario))
    if faults and may_revise and await writer.revise(_PROOF, faults, [scenario.name for scenario in blocking]):
        return True
    refusal = await gates.rehearse(scripts, proof)
    if refusal and may_revise and await writer.revise("running it twice with no reset, as its monitor will", refusal):
        return True
    critique = await gates.critique(model, scripts, passing, proof)
    objections = "\n".join(map(str, critique.objections))
    return bool(objections) and may_revise and await writer.revise("the review, which rejects the test", objections)


async def _write(gates: Gates, writer: StepWriter, manual: list[StepLeft]) -> None:
    conversation = writer.conversation
    has_work = writer.scripts.undefined or writer.scripts.own_definitions
    stop = await writer.complete() if has_work and not conversation.left else None
    await gates.enter(writer.scripts, conversation.left + manual)
    if conversation.left:
        raise _Blocked(f"{_listed(conversation.left)}. Push definitions for them, or tag their scenarios {MANUAL}")
    if stop:
        raise _Blocked(f"the agent gave up at {stop}. It says: {conversation.explanation}")


async def _passing(gates: Gates, scripts: Scripts) -> Execution:
    done = await gates.run(scripts)
    if done.result.result != "passed":
        raise _Blocked(f"it does not pass: {done.result.error}")
    return done


async def _rebase(gates: Gates, scripts: Scripts) -> None:
    """Scripts that were pushed or generated meanwhile do no harm if the journey still runs the very same code."""
    async with gates.attempt.database.read() as db:
        hashes = await script_hashes(db, gates.test.project_id)
        texts = await _texts(db, hashes)
    drafts = gates.drafts(scripts)
    if not drafts or hashes == gates.test.base or any(hashes.get(path) != gates.test.base.get(path) for path in drafts):
        return
    if (await Scripts.load(texts | drafts, scripts.pickles)).fingerprints == scripts.fingerprints:
        async with gates.attempt.transaction() as db:
            (await record.changing(db, gates.test.id)).base = hashes


async def _end(attempt: Attempt, test_id: UUID, fault: str | None) -> None:
    async with attempt.transaction() as db:
        if fault:
            test = await record.changing(db, test_id)
            test.fault = fault
        else:
            test = await settle(db, attempt.agent, test_id)
        await attempt.log(f"✗ The test is blocked: {test.fault}" if test.fault else f"✓ The test is {test.label}.", db)
        outcome = Generated(test_id=test_id, accepted=not test.fault)
        if test.fault:
            await attempt.fall_short(db, outcome, f"the test is blocked: {test.fault}")
        else:
            await attempt.succeed(db, outcome)


async def _texts(db: AsyncSession, hashes: Mapping[str, str]) -> dict[str, str]:
    blobs = await contents(db, hashes.values())
    return {path: decode(path, blobs[hash]) for path, hash in hashes.items()}


def _neighbours(features: Mapping[str, str], own: str) -> list[Pickle]:
    others = [parse_feature(path, text) for path, text in features.items() if path != own]
    return [pickle for feature in others for pickle in compile_pickles(feature)]


def _left(pickle: Pickle, step: Step, reason: str, *, blocks: bool = True) -> StepLeft:
    return StepLeft(scenario=pickle.name, step=step.keyword + step.text, reason=reason, blocks=blocks)


def _listed(left: Sequence[StepLeft]) -> str:
    named = list(dict.fromkeys(f"{entry.step!r} ({entry.reason})" for entry in left))
    return f"no script performs {counted(len(named), 'step')}: {', '.join(named)}"
