import uuid
from datetime import UTC, datetime

from wayline.service.core.monitors.protocol import RunReport
from wayline.service.core.results.runs import RunResult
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
        name, sent = (await spool.oldest())[0]
        outputs.append(sent["result"]["output"][0])
        spool.remove(name)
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


async def test_a_result_that_the_service_stumbles_over_lets_the_others_past(tmp_path):
    spool = Spool(Folder(tmp_path))
    for output in "abc":
        spool.add(report(output))
    spool.put_last((await spool.oldest())[0][0])
    assert await drained(spool) == "bca"


async def test_results_travel_together_only_up_to_a_second_one_of_the_same_monitor(tmp_path):
    spool = Spool(Folder(tmp_path))
    first = report("a")
    for delivery in (first, report("b"), report("c").model_copy(update={"monitor_id": first.monitor_id}), report("d")):
        spool.add(delivery)
    assert [sent["result"]["output"] for _, sent in await spool.oldest()] == ["a", "b"]


def test_a_file_that_found_no_room_is_written_once_there_is_some(tmp_path):
    (tmp_path / "runner").write_text("in the way")
    folder = Folder(tmp_path / "runner")
    folder.keep("configuration.json", "{}")
    assert "cannot write to" in folder.problem
    (tmp_path / "runner").unlink()
    folder.keep("status.json", "{}")
    assert (folder.problem, (tmp_path / "runner" / "configuration.json").read_text()) == (None, "{}")
