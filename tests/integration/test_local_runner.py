"""The runner that `wayline up` starts, on the demo's monitors."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.fixtures.command_line import WAYLINE, CommandLine
from tests.fixtures.deployment import eventually
from wayline.service.client.operations.runners import RUNNERS
from wayline.service.stack.control import wayline_programs


def test_it_serves_a_project_made_later_and_the_demos_monitors_bear_resets(own_deployment, demo_shop, tmp_path):
    own_deployment.serve()
    (program,) = [it for it in wayline_programs(own_deployment.url) if it.name == "runner"]
    settings = {"WAYLINE_HOME": str(own_deployment.home), "WAYLINE_URL": own_deployment.url, "WAYLINE_TOKEN": "other"}
    with subprocess.Popen([WAYLINE, *program.arguments], env=CommandLine(tmp_path, settings).environment) as runner:
        try:
            eventually(lambda: list(own_deployment.home.glob("runners/*/status.json")))
            project = own_deployment.new_project(tmp_path / "copy")
            (local,) = eventually(lambda: project.get(RUNNERS)["nodes"])
            assert (local["name"], local["labels"], local["explore"]) == ("local", {"role": "synthetic-runner"}, True)

            assert "Monitor sign-in-page: version 1, on local" in project.cli("push", demo_shop.folder).stdout
            with ThreadPoolExecutor() as pool, httpx.Client(trust_env=False) as http:
                runs = [pool.submit(project.cli, "monitor", "run", it) for it in ("catalogue-search", "sign-in-page")]
                eventually(lambda: http.post(f"{demo_shop.url}/reset") and all(run.done() for run in runs))
            assert all("on local: passed" in run.result().stdout for run in runs)

            demo_shop.plant("empty-search")
            (failed,) = project.cli.json("monitor", "run", "catalogue-search", "--runner", "local", status=1)
            assert (failed["result"], failed["steps"][-1]["name"]) == ("failed", "search")
        finally:
            runner.terminate()
    assert runner.returncode == 0
