"""A runner through an outage of the service, and its own death."""

import json
import re
from datetime import datetime

from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import RunnerProcess, monitor_file
from wayline.service.client.operations.monitors import MONITOR, RUNS
from wayline.service.client.operations.runners import RUNNERS


def test_every_finished_run_arrives_exactly_once(own_deployment, web, tmp_path):
    service = own_deployment.serve()
    project = own_deployment.new_project(tmp_path / "copy")
    project.push(monitor_file("home", url=web.url, interval="5s"))
    with RunnerProcess(project, "probe") as runner:
        eventually(lambda: project.get(RUNNERS)["nodes"][0]["upToDate"])
        service.kill()
        eventually(lambda: len(runner.spooled) >= 2)
        runner.kill()
        before_restart = runner.spooled
        (stopped,) = runner.cli.json("runner", "status")
        assert (stopped["running"], stopped["spooled"]) == (False, len(before_restart))

        # Ahead of the good results: a torn file, one that the service refuses, and one whose receipt was lost.
        spool = runner.folder / "spool"
        first = json.loads(min(spool.glob("*.json")).read_text())
        (spool / "000000000000-a.json").write_text('{"id": "')
        (spool / "000000000000-b.json").write_text(json.dumps(first | {"monitorVersion": 99}))
        (spool / "000000000000-c.json").write_text(json.dumps(first))
        # And a monitor that only a newer runner could read.
        configuration = json.loads((runner.folder / "configuration.json").read_text())
        unreadable = {"id": first["id"], "version": 1, "definition": {"apiVersion": "v9"}}
        configuration["monitors"].insert(0, unreadable)
        (runner.folder / "configuration.json").write_text(json.dumps(configuration))

        runner.start()
        eventually(lambda: runner.spooled - before_restart - {"a", "b", "c"})
        finished = runner.spooled - {"a", "b", "c"}
        shown = runner.cli("runner", "status").stdout
        assert re.search(r"home +5s .* passed", shown)
        assert "no answer from a Wayline service" in shown and "cannot read the monitor" in shown

        own_deployment.serve()
        eventually(lambda: not runner.spooled)
        project.push(monitor_file("home", url=web.url, interval="31d"))
        eventually(lambda: project.get(RUNNERS)["nodes"][0]["upToDate"] and not runner.spooled)

    runs = project.get(RUNS)["nodes"]
    assert len(finished) >= 3 and finished <= {run["id"] for run in runs}
    assert project.get(MONITOR, id="home")["states"][0]["passedRuns"] == len(runs)
    assert sorted(file.name[-6:] for file in (runner.folder / "refused").iterdir()) == ["a.json", "b.json"]
    offset = stopped["monitors"][0]["offsetMs"] / 1000
    slots = [(datetime.fromisoformat(run["startedAt"]).timestamp() - offset + 0.01) // 5 for run in runs]
    assert len(set(slots)) == len(slots)
