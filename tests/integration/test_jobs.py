import asyncio
import shutil
from uuid import UUID

import pytest
import sqlalchemy as sa

from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import PlayedRunner, monitor_file
from wayline.service.client.operations.executions import EXECUTION, JOURNEY_RUN
from wayline.service.client.operations.jobs import JOB_CANCEL
from wayline.service.client.operations.monitors import RUN
from wayline.service.db.base import now
from wayline.service.db.queue import Queue
from wayline.service.db.tables.executions import Execution, Result
from wayline.service.db.tables.jobs import Job
from wayline.service.domains.jobs import ledger
from wayline.service.domains.jobs.attempt import Superseded, claim
from wayline.service.domains.jobs.sweep import sweep

LOG = "query ($id: ID!) { job(id: $id) { log { nodes { text } } } }"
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
    held = [key.rpartition(b":")[2] for key in await database.redis.keys("arq:in-progress:*")]
    assert held and not set(held) & set(await database.redis.zrange(Queue.BROWSER.key, 0, -1))
    demo_shop.plant(None)
    await let_time_pass(database)
    own_deployment.work()
    job = project.finished(queued["job"]["id"])
    assert (job["status"], job["attempt"], job["outcome"]["result"], steps()) == ("SUCCEEDED", 2, "passed", ["PASSED"])


async def test_an_interrupted_job_is_woken_before_those_that_came_after_it(unstaffed):
    project, queued, database = unstaffed
    later = project.mutate(JOURNEY_RUN, id=queued["execution"]["journey"]["id"])["job"]["id"]
    await claim(database, UUID(queued["job"]["id"]))
    await database.redis.zpopmin(Queue.BROWSER.key)
    async with database.transaction() as db:
        await db.execute(sa.update(Job).filter_by(id=UUID(queued["job"]["id"])).values(due_at=now()))
        await sweep(db)
    waiting = await database.redis.queued_jobs(queue_name=Queue.BROWSER.key)
    assert [it.args[0] for it in waiting] == [queued["job"]["id"], later]


async def test_an_unwritable_store_loses_neither_results_nor_evidence(own_deployment, web, tmp_path):
    """The execution is repeated as after its worker's death, which also has to delete the first attempt's evidence."""
    own_deployment.serve()
    own_deployment.work()
    project, database = own_deployment.new_project(tmp_path / "copy"), own_deployment.database()
    steps = {"user-journey-tests/step_definitions/a.js": 'Then("it fails", () => app.assert(false));'}
    files = {"wayline.toml": f'[target]\nbaseUrl = "{web.url}"', "a.feature": "Feature: A\nScenario: B\nThen it fails"}
    project.push(files | steps | monitor_file("home"))
    queued = project.mutate(JOURNEY_RUN, id=project.journey("B", approved=True)["id"])
    job_id, execution_id = queued["job"]["id"], queued["execution"]["id"]

    async def repeat(**verdict):
        async with database.transaction() as db:
            await db.execute(sa.update(Execution).values(**verdict))
            ledger.requeue(db, await db.get(Job, UUID(job_id)))
        return project.finished(job_id)["outcome"], project.get(EXECUTION, id=execution_id)

    project.finished(job_id)
    first = project.get(EXECUTION, id=execution_id)
    assert first["steps"][0]["evidence"]
    assert (await repeat(verdict=Result.FAILED))[1] == first, "one that has its verdict does not run again"

    store = own_deployment.home / "evidence"
    (folder,) = store.iterdir()
    shutil.rmtree(folder)
    folder.touch()
    outcome, again = await repeat(verdict=None)
    await database.close()
    assert (outcome["result"], again["result"]) == ("failed", "FAILED")
    assert project.request("GET", again["steps"][0]["evidence"][0]["url"]).content.startswith(b"\x89PNG")
    run = project.get(RUN, id=PlayedRunner(project).report("home", "failed"))
    assert (run["result"], len(run["evidence"]), run["evidenceError"]) == ("FAILED", 2, None)


def test_a_cancelled_job_can_be_retried(unstaffed, own_deployment):
    project, queued, _ = unstaffed
    assert project.cli.json("job", "cancel", queued["job"]["id"][:8])["status"] == "CANCELLED"
    assert "has ended" in project.refused(JOB_CANCEL, id=queued["job"]["id"])["message"]
    own_deployment.work()
    retried = project.cli("job", "retry", queued["job"]["id"])
    assert "✓ When I am let go" in retried.stdout and "Cancelled by" not in retried.stdout
    assert project.cli.json("execution", "list")[0]["result"] == "passed"
