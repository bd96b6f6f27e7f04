"""Adds this version to the releases: `make release-data`.

`stored.tar.xz` holds a project with rows in every table: the database, the service's home with evidence and keys, a
working copy, and a runner's home with a result in its spool. `client.json` has the project's token, Wayline's own
operations, and a query for each root field with its answer. All times are moved back by a year before those are asked,
so that no answer depends on the day.
"""

import hashlib
import json
import shutil
import subprocess
import tarfile
from pathlib import Path

import psycopg
import sqlalchemy as sa
from graphql import build_schema

from tests.benchmarks.servers import deployments
from tests.fixtures.deployment import eventually
from tests.fixtures.model_server import serve_model
from tests.fixtures.monitors import RunnerProcess, monitor_file
from tests.fixtures.web_pages import serve_pages
from tests.full_project import assert_every_table_has_rows, contents, fill, ids_by_noun
from tests.releases import FOLDER, RELEASES
from tests.schema_walker import Walker, client_operations
from wayline.service.api.export import sdl
from wayline.service.db.base import Base
from wayline.service.stack import postgres

EXAMPLES = {"promise.id": "LAMP-1", "text": "name = 1"}


def use(deployment, web, model):
    """The project and its runner, with every process stopped."""
    worker, service = deployment.work(**model.settings), deployment.serve()
    project = deployment.new_project(deployment.home / "copy")
    with RunnerProcess(project, "probe", "--explore") as runner:
        fill(project, web, model)
        project.push(monitor_file("often", url=web.url, interval="5s", timeout="4s"))
        project.cli("pull")
        eventually(lambda: project.cli.json("monitor", "runs", "often"))
        for process in (worker, service):
            process.terminate()
            process.wait()
        eventually(lambda: runner.spooled)
    return project, runner


def age(database_url):
    with psycopg.connect(database_url) as db:
        db.execute("SET session_replication_role = replica")
        for table in Base.metadata.sorted_tables:
            for column in (it.name for it in table.columns if isinstance(it.type, sa.DateTime)):
                db.execute(f"UPDATE {table.name} SET {column} = {column} - interval '1 year'")


def ask(project, rows):
    calls = Walker(build_schema(sdl()), ids_by_noun(rows), EXAMPLES).calls("query")
    answers = [(call, project.post(call.text, **call.variables)) for call in calls]
    kept = [{"query": it.text, "variables": it.variables} | answer for it, answer in answers if "errors" not in answer]
    paths = [f"/evidence/{row['id']}" for row in rows["evidence"]]
    downloads = {path: project.request("GET", path).raise_for_status().content for path in paths}
    return {"answers": kept, "downloads": {path: hashlib.sha256(it).hexdigest() for path, it in downloads.items()}}


def without_owner(entry):
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


def main():
    with deployments() as deploy, serve_pages() as web, serve_model() as model:
        deployment = deploy()
        home, url = deployment.home, deployment.settings["WAYLINE_DATABASE_URL"]
        project, runner = use(deployment, web, model)
        assert_every_table_has_rows(url)
        age(url)
        (stored := home / "stored").mkdir()
        dump = [postgres.require(home.parent) / "pg_dump", "--no-owner", "--format=custom", "--compress=0"]
        subprocess.run([*dump, "--file", stored / "database.dump", url], check=True)
        shutil.copytree(home / "evidence", stored / "home" / "evidence")
        shutil.copy(home / "master.key", stored / "home")
        shutil.copytree(project.folder, stored / "copy")
        shutil.copytree(runner.home / "runners", stored / "runner" / "runners")
        deployment.serve()
        client = {"project": project.name, "token": project.token, "runnerToken": runner.cli.settings["WAYLINE_TOKEN"]}
        client |= {"operations": dict(client_operations())} | ask(project, contents(url))
        (stored / "client.json").write_text(json.dumps(client, indent=1))

        (release := FOLDER / str(len(RELEASES) + 1)).mkdir()
        (release / "schema.graphql").write_text(sdl())
        with tarfile.open(release / "stored.tar.xz", "w:xz") as archive:
            archive.add(stored, ".", filter=without_owner)
    print(f"Wrote {release.relative_to(Path.cwd())}")


if __name__ == "__main__":
    main()
