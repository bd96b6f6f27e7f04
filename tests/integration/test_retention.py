"""History is deleted past its bounds, unless something rests on it."""

from datetime import timedelta
from uuid import UUID

import pytest
import sqlalchemy as sa

from tests.fixtures.jobs import running_job
from tests.fixtures.lamp import FEATURE, LIT, STEPS, Lamp
from wayline.service.client.operations.executions import JOURNEY_RUN
from wayline.service.client.operations.replays import BUG_REPORT, JOURNEY_PROMOTE, REPLAY, REPLAY_OPEN, REPLAY_REVIEW
from wayline.service.client.operations.tests import JOURNEY_GENERATE, TEST
from wayline.service.core.errors import Broken
from wayline.service.db import tables  # noqa: F401
from wayline.service.db.base import Base
from wayline.service.db.tables.evidence import Evidence
from wayline.service.domains.jobs import ledger
from wayline.service.domains.jobs.queries import log_after
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows.retention import spent_jobs
from wayline.service.workflows.retention.prune import prune_project

TIGHTEST = "\n[retention]\nexecutionsKept = 1\njobsKept = 1\n"


def id_of(project):
    return UUID(project.get("{ viewer { project { id } } }")["project"]["id"])


def ids(project, listed):
    return {row["id"] for row in project.get(f"{{ {listed} {{ nodes {{ id }} }} }}")["nodes"]}


@pytest.fixture
def prune(project, deployment, database, monkeypatch):
    monkeypatch.setattr(spent_jobs, "SETTLED_AFTER", timedelta())
    store = EvidenceStore(str(deployment.home / "evidence"), b"")  # deleting needs no key
    return lambda: prune_project(database, store, id_of(project))


async def execute(database, statement, **values):
    async with database.transaction() as db:
        await db.execute(sa.text(statement), values)


async def ended_job(database, project):
    attempt = await running_job(database, project, "Talk")
    await attempt.log("a line")
    await attempt.fail(Broken("it is over"))
    return str(attempt.job.id)


async def test_executions_go_with_their_jobs_and_evidence_but_not_those_in_use(
    project, web, deployment, database, prune
):
    lamp = Lamp(project, web, FEATURE.partition("  @promise")[0])

    def run():
        return lamp.outcome(JOURNEY_RUN, id="Lamp")["executionId"]

    accepted = project.finished(project.mutate(JOURNEY_GENERATE, id=lamp.id, model="rules")["job"]["id"])
    assert lamp.outcome(JOURNEY_PROMOTE, id=lamp.id, name="lamp", interval="31d")["promoted"]
    reviewed = run()
    project.mutate(REPLAY_OPEN, id=reviewed)
    project.mutate(REPLAY_REVIEW, id=reviewed)
    with_bug, standing = run(), run()
    project.push({STEPS: 'Then("it is lit", () => app.assert(false, "it is dark"));'})
    spent, newest = run(), run()
    project.push({STEPS: LIT})
    project.mutate(BUG_REPORT, executionId=with_bug, description="Too dim")
    project.push({"wayline.toml": project.content("wayline.toml").decode() + TIGHTEST})
    view = '{ journey(id: "Lamp") { testState } inbox { nodes { kind subjectId } } bugs { nodes { status } } }'
    jobs, executions, seen = ids(project, "jobs"), ids(project, "executions"), project.post(view)
    objects = deployment.home / "evidence" / str(id_of(project))
    stored = len(list(objects.iterdir()))

    await prune()

    assert executions - ids(project, "executions") == {lamp.replay_id, spent}
    assert {reviewed, standing, with_bug, newest} < ids(project, "executions")
    assert len(jobs - ids(project, "jobs")) == 2 and accepted["id"] in ids(project, "jobs")
    assert project.post(view) == seen and "errors" not in seen
    assert project.get(REPLAY, id=standing)
    async with database.read() as db:
        rows = set(map(str, await db.scalars(sa.select(Evidence.id).filter_by(project_id=id_of(project)))))
    assert rows == {file.name for file in objects.iterdir()} and len(rows) < stored
    assert project.get(TEST, id=accepted["outcome"]["testId"])["execution"]


async def test_other_jobs_go_past_their_count_but_not_while_running_or_just_ended(
    project, database, prune, monkeypatch
):
    project.push({"wayline.toml": TIGHTEST})
    running = await running_job(database, project, "Talk")
    _, newest = await ended_job(database, project), await ended_job(database, project)
    with monkeypatch.context() as patch:
        patch.setattr(spent_jobs, "SETTLED_AFTER", timedelta(minutes=5))
        await prune()
    assert len(ids(project, "jobs")) == 3
    await prune()
    assert ids(project, "jobs") == {str(running.job.id), newest}
    await running.fail(Broken("it is over"))


async def test_what_was_stored_before_an_upgrade_stays_until_the_project_sets_bounds(project, database, prune):
    first = await ended_job(database, project)
    copies = """INSERT INTO jobs SELECT copy.* FROM jobs, generate_series(1, 1001) AS number,
        jsonb_populate_record(jobs, jsonb_build_object('id', md5(jobs.id::text || number))) AS copy
        WHERE jobs.id = :id"""
    await execute(database, copies, id=UUID(first))
    await execute(database, "UPDATE projects SET kept_before = now() WHERE id = :id", id=id_of(project))
    await prune()
    assert project.get("{ jobs { totalCount } }")["totalCount"] == 1002
    project.push({"wayline.toml": "[retention]"})
    await prune()
    assert project.get("{ jobs { totalCount } }")["totalCount"] == 1000


async def test_a_log_keeps_its_latest_lines(project, database, monkeypatch):
    monkeypatch.setattr(ledger, "LINES_KEPT", 3)
    attempt = await running_job(database, project, "Talk")
    await attempt.log("\n".join(map(str, range(1, 2001))))
    async with database.read() as db:
        _, lines = await log_after(db, attempt.job.id, 0)
    await attempt.fail(Broken("it is over"))
    assert [line.text for line in lines] == ["1998", "1999", "2000"]


def test_retention_knows_every_reference_to_what_it_deletes():
    """A table that is new here needs a place in `workflows/retention`."""
    referring = {
        table.name
        for table in Base.metadata.tables.values()
        for key in table.foreign_keys
        if key.column.table.name in {"jobs", "executions", "tests", "alignments"}
    }
    assert referring == {
        *("alignments", "bugs", "execution_steps", "executions", "job_pages", "log_lines", "replay_openings"),
        *("replay_reviews", "target_leases", "tests", "token_uses"),
    }
