"""A result never waits for its evidence, which still arrives."""

import asyncio
import base64
import uuid

import pytest

from tests.fixtures.alerts import sql
from tests.fixtures.bucket import HELD, serve_bucket
from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import PlayedRunner, monitor_file
from wayline.service.client.client import Client
from wayline.service.client.operations.incidents import INCIDENT
from wayline.service.client.operations.monitors import MONITOR, RUN
from wayline.service.core.errors import Broken
from wayline.service.core.monitors.protocol import RunReport
from wayline.service.db.tables.evidence import EvidenceKind
from wayline.service.domains.evidence import held, records
from wayline.service.storage import keys
from wayline.service.storage.store import EvidenceStore
from wayline.workers.runner import delivery
from wayline.workers.runner.folder import Folder
from wayline.workers.runner.spool import Spool

FILES = monitor_file("home") | {"wayline.toml": "[monitors]\nfailedRunsKept = 1"}


def contents(project, owner):
    return [project.request("GET", item["url"]).content for item in owner["evidence"]]


def test_a_store_that_never_answers_holds_no_result_up_and_gets_the_evidence_later(own_deployment, tmp_path):
    with serve_bucket() as bucket:
        own_deployment.settings |= bucket.settings | {"WAYLINE_DEADLINE_SECONDS": "3600"}
        own_deployment.serve()
        project = own_deployment.new_project(tmp_path / "copy")
        project.push(FILES)
        runner = PlayedRunner(project)
        bucket.answering.clear()
        first, _, last = [runner.report("home", "failed") for _ in range(3)]
        incident, run = project.get(INCIDENT, id="home"), project.get(RUN, id=last)
        assert (incident["runId"], project.get(MONITOR, id="home")["status"]) == (first, "FAILED")
        assert contents(project, incident) == contents(project, run) == [b"picture", b"heading"]
        waiting = sql(own_deployment, project, HELD)
        assert len(waiting) == 4 and not any(b"picture" in sealed for (sealed,) in waiting)

        bucket.answering.set()
        own_deployment.work()
        eventually(lambda: not sql(own_deployment, project, HELD))
        assert bucket.ids == {item["id"] for item in incident["evidence"] + run["evidence"]}
        assert contents(project, incident) == [b"picture", b"heading"]


async def test_beyond_its_bound_the_database_holds_no_evidence(project, database, tmp_path, monkeypatch):
    monkeypatch.setattr(held, "MAX_BYTES", 10)
    (tmp_path / "store").touch()
    store = EvidenceStore(str(tmp_path / "store"), keys.new_key())
    project_id = uuid.UUID(project.get("{ viewer { project { id } } }")["project"]["id"])
    with pytest.raises(Broken, match="the evidence store cannot be used, and the database holds"):
        await records.upload(database, store, project_id, uuid.uuid4(), EvidenceKind.TRACE, "a", "a/b", bytes(11))


def test_evidence_that_follows_its_result_is_added_once_and_only_by_its_runner(project):
    project.push(FILES)
    runner, other = PlayedRunner(project), PlayedRunner(project, "other")
    reports = [runner.run_of("home", "failed") for _ in range(3)]
    for report in reports:
        assert runner.send(report | {"evidence": None})["receipt"] == "ACCEPTED"
    other.send(reports[2] | {"evidence": {"screenshot": base64.b64encode(b"forged").decode()}})
    assert {runner.send(report)["receipt"] for report in reports * 2} == {"DUPLICATE"}
    run = project.get(RUN, id=reports[2]["id"])
    assert contents(project, project.get(INCIDENT, id="home")) == contents(project, run) == [b"picture", b"heading"]
    assert run["pageUrl"] == "http://shop.test/"


async def test_on_a_line_too_slow_for_evidence_results_go_ahead_alone(project, tmp_path, monkeypatch):
    class SlowForEvidence(Client):
        async def mutate(self, call):
            if call.variables["report"]["evidence"]:
                await line_is_fast.wait()
            return await super().mutate(call)

    monkeypatch.setattr(delivery, "_WITH_EVIDENCE_SECONDS", 0.05)
    line_is_fast = asyncio.Event()
    project.push(monitor_file("home"))
    runner, folder = PlayedRunner(project), Folder(tmp_path / "runner")
    spool = Spool(folder)
    reports = [runner.run_of("home", "failed") for _ in range(2)]
    for report in reports:
        spool.add(RunReport.model_validate(report))
    async with SlowForEvidence(runner.project.address) as client, asyncio.TaskGroup() as group:
        deliveries = delivery.Deliveries(client, spool, folder, "process")
        loops = [group.create_task(it) for it in (deliveries.send_results(lambda: None), deliveries.send_evidence())]
        await asyncio.to_thread(eventually, lambda: not spool)
        before = [project.get(RUN, id=report["id"])["evidence"] for report in reports]
        line_is_fast.set()
        await asyncio.to_thread(eventually, lambda: not folder.files("evidence"))
        for loop in loops:
            loop.cancel()
    assert before == [[], []]
    assert [contents(project, project.get(RUN, id=it["id"])) for it in reports] == [[b"picture", b"heading"]] * 2
