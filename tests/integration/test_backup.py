"""Runs the commands that docs/operations.md gives."""

import os
import re
import subprocess
from dataclasses import replace
from pathlib import Path

from tests.fixtures.command_line import WAYLINE
from tests.fixtures.deployment import Deployment
from tests.fixtures.monitors import PlayedRunner, monitor_file
from wayline.service.client.operations.monitors import RUN
from wayline.service.stack import postgres as embedded

MANUAL = (Path(__file__).parents[2] / "docs" / "operations.md").read_text()
BACK_UP, RESTORE, PUSH_AGAIN, GIVE_UP = re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)


def test_a_backup_restores_results_tokens_and_evidence_which_needs_its_key(own_deployment, postgres, redis, tmp_path):
    def shell(commands, settings, cwd=tmp_path):
        path = f"{embedded.require(tmp_path)}:{Path(WAYLINE).parent}:{os.defpath}"
        given = {"PATH": path, "BACKUP": str(tmp_path / "the backup")} | settings
        return subprocess.check_output(["sh", "-ec", commands], env=given, cwd=cwd, text=True)

    def downloads(project, run_id):
        return [project.request("GET", it["url"]) for it in project.get(RUN, id=run_id)["evidence"]]

    own_deployment.settings["WAYLINE_EVIDENCE_URL"] = str(tmp_path / "old store")
    own_deployment.serve()
    project = own_deployment.new_project(tmp_path / "copy")
    project.push(monitor_file("home"))
    runner = PlayedRunner(project)
    run_id = runner.report("home", "failed")
    shell(BACK_UP, own_deployment.settings)
    project.cli.write("later.feature", "Feature: Later\n")
    project.cli("push")

    with Deployment(tmp_path, postgres.url, redis.url) as new:
        new.settings["WAYLINE_EVIDENCE_URL"] = str(tmp_path / "new store")
        key = shell(f"{RESTORE}printenv WAYLINE_MASTER_KEY", new.settings).strip()
        service = new.serve(WAYLINE_MASTER_KEY=key)
        project, runner.project = replace(project, url=new.url), replace(runner.project, url=new.url)
        assert [it.content for it in downloads(project, run_id)] == [b"picture", b"heading"]
        shell(PUSH_AGAIN, project.cli.settings, project.folder)
        assert set(project.get("{ fileHashes }")) == {"later.feature", "monitors/home.toml"}

        service.terminate()
        service.wait()
        new.serve()
        assert all("the master key is not the one" in it.text for it in downloads(project, run_id))
        assert "the master key" in project.get(RUN, id=runner.report("home", "failed"))["evidenceError"]
        shell(GIVE_UP, new.settings)
        assert downloads(project, runner.report("home", "failed"))[0].content == b"picture"
