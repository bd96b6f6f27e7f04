"""What each release stored still opens, and what its clients asked is still answered."""

import hashlib
import json
import subprocess
import tarfile
from types import SimpleNamespace

import psycopg
import pytest
from graphql import build_schema, parse, validate

from tests.fixtures.deployment import Deployment, eventually
from tests.fixtures.monitors import ago
from tests.fixtures.project import Project
from tests.releases import RELEASES
from wayline.service.api.export import sdl
from wayline.service.stack import postgres as embedded


@pytest.fixture(scope="module", params=RELEASES, ids=lambda it: it.name)
def release(request, postgres, redis, tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(request.param / "stored.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    client = json.loads((folder / "client.json").read_text())
    with Deployment(folder / "home", postgres.url, redis.url, 15) as deployment:
        restore = [embedded.require(folder) / "pg_restore", "--no-owner", "--single-transaction"]
        url = deployment.settings["WAYLINE_DATABASE_URL"]
        subprocess.run([*restore, "--dbname", url, folder / "database.dump"], check=True)
        deployment.serve()
        project = Project(deployment.url, client["token"], client["project"], folder / "copy")
        is_first = request.param == RELEASES[0]
        yield SimpleNamespace(folder=folder, client=client, deployment=deployment, project=project, is_first=is_first)


def test_its_operations_are_still_valid(release):
    schema, operations = build_schema(sdl()), release.client["operations"]
    assert len(operations) > 100
    assert {name: errors for name, text in operations.items() if (errors := validate(schema, parse(text)))} == {}


def _as_released(value):
    """An answer without the actions that monitors have gained, which a client only looks up by name."""
    if isinstance(value, list):
        return [_as_released(it) for it in value]
    if not isinstance(value, dict):
        return value
    if value.get("__typename") == "Monitor" and "actions" in value:
        value = value | {
            "actions": [it for it in value["actions"] if it["name"] not in {"pause", "resume", "maintain"}]
        }
    return {key: _as_released(it) for key, it in value.items()}


def _corrected(value):
    """A recorded answer without its one wrong result: its runner is long dead, so no monitor may read as passed."""
    if isinstance(value, list):
        return [_corrected(it) for it in value]
    if not isinstance(value, dict):
        return value
    if value.get("__typename") == "Monitor" and value.get("status") == "PASSED":
        value = value | {"status": "OVERDUE"}
    return {key: _corrected(it) for key, it in value.items()}


def test_its_queries_get_the_same_answers(release):
    recorded = release.client["answers"]
    assert len(recorded) > 50
    for call in recorded:
        answer = release.project.post(call["query"], **call["variables"])
        wanted = {"data": call["data"]}
        if release.is_first:
            answer, wanted = _as_released(answer), _corrected(wanted)
        assert answer == wanted, call["query"]


def test_its_evidence_decrypts(release):
    wanted = release.client["downloads"]
    assert wanted
    assert {path: hashlib.sha256(release.project.request("GET", path).content).hexdigest() for path in wanted} == wanted


def test_its_working_copy_remembers_what_was_agreed(release):
    (release.project.folder / "more.feature").unlink()
    assert release.project.cli.json("push", "--dry-run")["removed"] == ["more.feature"]


def test_its_runner_delivers_its_spool(release):
    (file,) = release.folder.glob("runner/runners/*/spool/*.json")
    report = json.loads(file.read_text())
    file.write_text(json.dumps(report | {"startedAt": ago()}))  # or the service would drop it as too old
    settings = {"WAYLINE_URL": release.project.url, "WAYLINE_PROJECT": release.project.name}
    settings |= {"WAYLINE_TOKEN": release.client["runnerToken"], "WAYLINE_HOME": str(release.folder / "runner")}
    release.deployment.start("runner", "--label", "role=synthetic-runner", **settings)
    eventually(lambda: not file.exists())
    run = release.project.get("query ($id: ID!) { run(id: $id) { result } }", id=report["id"])
    assert run == {"result": report["result"]["result"].upper()}


def test_a_first_mirror_would_spare_what_it_promoted_and_ship_knows_the_target(release):
    spared = {file["path"] for file in release.project.get("{ filesNotInGit { nodes { path } } }")["nodes"]}
    monitors = release.project.get("{ monitors { nodes { name path source { journeyId } } } }")["nodes"]
    promoted = next(monitor for monitor in monitors if monitor["source"])
    assert promoted["path"] in spared and "wayline.toml" not in spared
    query = "query ($id: ID!) { shipping(journeyId: $id) { promotions { name } } }"
    assert release.project.get(query, id=promoted["source"]["journeyId"])["promotions"] == [{"name": promoted["name"]}]


def test_a_worker_prunes_old_jobs_but_none_that_the_first_release_stored(release):
    copies = """INSERT INTO jobs SELECT copy.* FROM jobs, generate_series(1, %(count)s) AS number,
        jsonb_populate_record(jobs, jsonb_build_object(
            'id', gen_random_uuid(), 'kind', %(kind)s::text, 'subject_id', NULL, 'title', number,
            'created_at', coalesce(%(at)s::timestamptz, created_at), 'finished_at', now() - interval '1 hour')) AS copy
        WHERE jobs.id = (SELECT id FROM jobs WHERE status = 'SUCCEEDED' LIMIT 1)"""
    with psycopg.connect(release.deployment.settings["WAYLINE_DATABASE_URL"], autocommit=True) as db:

        def count(condition):
            return db.execute(f"SELECT count(*) FROM jobs WHERE {condition}").fetchone()[0]

        db.execute(copies, {"count": 3, "kind": "nothing rests on it", "at": None})
        own = count("true")
        db.execute(copies, {"count": 1010, "kind": "later", "at": "now"})
        release.deployment.work()
        eventually(lambda: count("kind = 'later'") == 1000)
        assert count("kind != 'later'") == (own if release.is_first else own - 3)
