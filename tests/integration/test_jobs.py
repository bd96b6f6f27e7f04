import asyncio
from uuid import UUID

import pytest
import sqlalchemy as sa

from tests.fixtures.deployment import eventually
from wayline.service.client.operations.executions import EXECUTION, JOURNEY_RUN
from wayline.service.client.operations.jobs import JOB_CANCEL
from wayline.service.db.base import now
from wayline.service.db.tables.jobs import Job
from wayline.service.domains.jobs.attempt import Superseded, claim
from wayline.service.domains.jobs.sweep import sweep

# The step waits for as long as the shop has a fault planted, so a test decides when a run may end.
STEPS = """When("I am let go", () => { while (app.request("GET", "/api/fault").json.name) app.wait(50); });"""


@pytest.fixture
async def unstaffed(own_deployment, demo_shop, tmp_path):
    """A service with no worker, a journey queued on it, and its database."""
    own_deployment.serve()
    project = own_deployment.new_project(tmp_path / "copy")
    project.push(
        {
            "wayline.toml": f'[target]\nbaseUrl = "{demo_shop.url}"',
            "a.feature": "Feature: A\nScenario: Wait\nWhen I am let go",
            "user-journey-tests/step_definitions/a.js": STEPS,
        }
    )
    database = own_deployment.database()
    yield project, project.mutate(JOURNEY_RUN, id=project.journey("Wait", approved=True)["id"]), database
    await database.close()


async def let_time_pass(database):
    async with database.transaction() as db:
        await db.execute(sa.update(Job).values(due_at=now()))


async def test_only_the_latest_attempt_can_write_and_a_job_is_not_tried_for_ever(unstaffed):
    project, queued, database = unstaffed
    job_id = UUID(queued["job"]["id"])
    (first,) = filter(None, await asyncio.gather(*(claim(database, job_id) for _ in range(5))))
    for _ in range(3):
        await let_time_pass(database)
        assert project.get(EXECUTION, id=queued["execution"]["id"])["status"] == "INTERRUPTED"
        async with database.transaction() as db:
            await sweep(db)
        await claim(database, job_id)
        with pytest.raises(Superseded):
            await first.log("from a worker that was thought dead")
    execution = project.get(EXECUTION, id=queued["execution"]["id"])
    assert (execution["result"], execution["error"]) == ("ERROR", "its worker died 3 times")


async def test_a_job_outlasts_a_flushed_redis_and_a_killed_worker(unstaffed, own_deployment, demo_shop):
    project, queued, database = unstaffed

    def steps():
        return [step["status"] for step in project.get(EXECUTION, id=queued["execution"]["id"])["steps"]]

    demo_shop.plant()
    await database.redis.flushdb()
    await let_time_pass(database)
    worker = own_deployment.work()
    eventually(lambda: steps() == ["RUNNING"])
    worker.kill()
    worker.wait()
    demo_shop.plant(None)
    await let_time_pass(database)
    own_deployment.work()
    job = project.finished(queued["job"]["id"])
    assert (job["status"], job["attempt"], job["outcome"]["result"], steps()) == ("SUCCEEDED", 2, "passed", ["PASSED"])


def test_a_cancelled_job_can_be_retried(unstaffed, own_deployment):
    project, queued, _ = unstaffed
    assert project.cli.json("job", "cancel", queued["job"]["id"][:8])["status"] == "CANCELLED"
    assert "has ended" in project.refused(JOB_CANCEL, id=queued["job"]["id"])["message"]
    own_deployment.work()
    retried = project.cli("job", "retry", queued["job"]["id"])
    assert "✓ When I am let go" in retried.stdout and "Cancelled by" not in retried.stdout
    assert project.cli.json("execution", "list")[0]["result"] == "passed"
