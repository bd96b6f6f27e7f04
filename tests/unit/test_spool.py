import asyncio
import time
import uuid
from datetime import UTC, datetime

import pytest

from wayline.service.core.errors import Broken
from wayline.service.core.monitors.protocol import PageEvidence, RunReport
from wayline.service.core.results.runs import RunResult
from wayline.workers.runner.delivery import Deliveries
from wayline.workers.runner.folder import Folder
from wayline.workers.runner.spool import Spool


def report(output):
    result = RunResult(result="passed", duration_ms=1, output=output)
    return RunReport(
        id=uuid.uuid4(), monitor_id=uuid.uuid4(), monitor_version=1, started_at=datetime.now(UTC), result=result
    )


async def drained(spool):
    outputs = []
    while len(spool):
        (spooled,) = await spool.oldest(1)
        outputs.append(spooled.delivery["result"]["output"][0])
        spool.remove(spooled.name)
    return "".join(outputs)


async def test_results_keep_their_order_across_a_restart(tmp_path):
    for output in "abcdefghijkl":
        Spool(Folder(tmp_path)).add(report(output))
    assert await drained(Spool(Folder(tmp_path))) == "abcdefghijkl"
    assert list((tmp_path / "spool").iterdir()) == []


async def test_a_full_spool_drops_its_oldest_results_and_counts_them(tmp_path):
    by_count, by_size = Spool(Folder(tmp_path / "a"), max_results=3), Spool(Folder(tmp_path / "b"), max_bytes=25_000)
    for output in "abcde":
        by_count.add(report(output))
        by_size.add(report(output * 10_000))
    assert (by_count.dropped, await drained(by_count)) == (2, "cde")
    assert (by_size.dropped, await drained(by_size)) == (3, "de")


async def test_evidence_pushes_no_result_out_and_the_first_failures_keep_theirs(tmp_path):
    spool = Spool(Folder(tmp_path), max_bytes=30_000)
    for output in "abcde":
        spool.add(report(output).model_copy(update={"evidence": PageEvidence(snapshot="x" * 10_000)}))
    assert [bool(it.delivery.get("evidence")) for it in await spool.oldest()] == [True, True, False, False, False]


async def test_what_an_earlier_process_left_is_numbered_before_all_new_results(tmp_path):
    Spool(Folder(tmp_path)).add(report("a"))
    (tmp_path / "spool" / "renamed.json").write_text(report("b").model_dump_json())
    spool = Spool(Folder(tmp_path))
    spool.add(report("c"))
    assert [(it.number, it.inherited) for it in await spool.oldest()] == [(0, True), (1, True), (3, False)]


async def test_a_clock_that_is_set_back_takes_the_dates_of_waiting_results_with_it(tmp_path, monkeypatch):
    spool = Spool(Folder(tmp_path))
    spool.add(delivery := report("a"))
    (spooled,) = await spool.oldest()
    assert spooled.date_by_the_clock_now() == {}
    monkeypatch.setattr(time, "time", lambda clock=time.time: clock() - 3600)
    moved = delivery.started_at - datetime.fromisoformat(spooled.date_by_the_clock_now()["startedAt"])
    assert round(moved.total_seconds() / 60) == 60


async def test_a_result_that_the_service_stumbles_over_lets_the_others_past(tmp_path):
    spool = Spool(Folder(tmp_path))
    for output in "abc":
        spool.add(report(output))
    spool.put_last((await spool.oldest())[0].name)
    assert await drained(spool) == "bca"


@pytest.mark.parametrize(("trouble", "order"), [("an outage", "abc"), ("a moment", "abc"), ("one result", "bc")])
async def test_results_leave_their_order_only_for_one_that_a_healthy_service_cannot_take(
    tmp_path, monkeypatch, trouble, order
):
    class Service:
        failures_left = {"an outage": 4, "a moment": 1}.get(trouble, 0)

        async def mutate(self, call):
            output = call.variables["report"]["result"]["output"]
            self.failures_left -= 1
            if self.failures_left >= 0 or output not in order:
                raise Broken("it went wrong")
            taken.put_nowait(output)
            return {"receipt": "ACCEPTED"}

        async def download(self, path):
            if self.failures_left > 0:
                raise Broken("the service cannot reach its database")

    monkeypatch.setattr("wayline.workers.runner.delivery.RETRY_SECONDS", 0)
    taken, folder, monitor_id = asyncio.Queue(), Folder(tmp_path), uuid.uuid4()
    spool = Spool(folder)
    for output in "abc":
        spool.add(report(output).model_copy(update={"monitor_id": monitor_id}))
    sending = asyncio.create_task(Deliveries(Service(), spool, folder, "process").send_results(lambda: None))
    assert "".join([await taken.get() for _ in order]) == order
    sending.cancel()


async def test_results_travel_together_only_up_to_a_second_one_of_the_same_monitor(tmp_path):
    spool = Spool(Folder(tmp_path))
    first = report("a")
    for delivery in (first, report("b"), report("c").model_copy(update={"monitor_id": first.monitor_id}), report("d")):
        spool.add(delivery)
    assert [sent.delivery["result"]["output"] for sent in await spool.oldest()] == ["a", "b"]


def test_a_file_that_found_no_room_is_written_once_there_is_some(tmp_path):
    (tmp_path / "runner").write_text("in the way")
    folder = Folder(tmp_path / "runner")
    folder.keep("configuration.json", "{}")
    assert "cannot write to" in folder.problem
    (tmp_path / "runner").unlink()
    folder.keep("status.json", "{}")
    assert (folder.problem, (tmp_path / "runner" / "configuration.json").read_text()) == (None, "{}")
