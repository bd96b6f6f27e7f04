"""A part that is frozen, full or read-only gives a clear error, and all recovers by itself."""

import asyncio
import json
import re
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import psutil
import psycopg
import pytest
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict
from websockets.sync.client import connect

from tests.fixtures.deployment import Deployment, eventually
from tests.fixtures.monitors import PlayedRunner, monitor_file
from tests.fixtures.outages import SHORT_DEADLINE, filled, frozen, own_postgres, own_valkey, small_disk
from wayline.service.client.client import Client
from wayline.service.client.follow import follow_events
from wayline.service.client.operations.events import EVENTS, PING
from wayline.service.client.operations.executions import JOURNEY_RUN
from wayline.service.core.errors import Broken
from wayline.service.db import database as pool
from wayline.service.stack.server_checks import check_postgres
from wayline.service.storage import keys
from wayline.service.storage.store import EvidenceStore
from wayline.service.workflows.heartbeat import why_no_heartbeat

FILES = monitor_file("home") | {
    "wayline.toml": '[target]\nbaseUrl = "http://127.0.0.1:9/"\n[statusPage]\nmonitors = ["home"]',
    "a.feature": "Feature: A\nScenario: B\nThen it holds",
}
PAGES = ("/healthz", "/metrics", "/status/{project.name}")
NO_BROWSER = {"WAYLINE_BROWSER": "/bin/false"}


@pytest.fixture(autouse=True)
def short_deadline(monkeypatch):
    monkeypatch.setenv("WAYLINE_DEADLINE_SECONDS", "1")


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A service with a project, on servers of its own."""
    home = tmp_path_factory.mktemp("hangs")
    with (
        own_postgres(home) as (postgres, postgres_url),
        own_valkey(home) as (valkey, valkey_url),
        Deployment(home, postgres_url, valkey_url) as deployment,
    ):
        deployment.settings |= SHORT_DEADLINE
        service = deployment.serve()
        project = deployment.new_project(home / "copy")
        project.push(FILES)
        yield SimpleNamespace(
            postgres=postgres.id.pid, valkey=valkey.id.pid, service=service.pid, deployment=deployment, project=project
        )


def health(project):
    return project.request("GET", "/healthz")


def doctor(project, **settings):
    report = project.cli.json("doctor", status=1, **NO_BROWSER | SHORT_DEADLINE | settings)
    return {check["name"]: f"{check['status']}: {check['detail']}" for check in report["checks"]}


def pages(project):
    with ThreadPoolExecutor() as threads:
        return list(threads.map(lambda path: project.request("GET", path.format(project=project)), PAGES))


def assert_that_every_request_names_the_database(own):
    project = own.project
    with ThreadPoolExecutor(64) as threads:
        command = threads.submit(project.cli, "monitor", "list", status=3)
        checks = threads.submit(doctor, project, **own.deployment.settings)
        queries = [threads.submit(project.post, PING) for _ in range(30)]  # more than the pool holds
        assert {(page.status_code, "cannot reach its database" in page.text) for page in pages(project)} == {
            (503, True)
        }
    assert {query.result()["errors"][0]["extensions"]["code"] for query in queries} == {"BROKEN"}
    assert "PostgreSQL has not answered for 1 s" in command.result().stderr
    assert re.match("failed: .*PostgreSQL has not answered", checks.result()["postgres"])
    assert checks.result()["service"].startswith("failed")


async def test_with_postgres_frozen_requests_subscriptions_and_transactions_say_so_and_all_recovers(own):
    database = own.deployment.database()
    async with Client(own.project.address) as client, database.engine.connect() as in_transaction:
        batches = client.stream(EVENTS())
        await anext(batches)
        await in_transaction.execute(sa.select(1))
        with frozen(own.postgres):
            requests = asyncio.create_task(asyncio.to_thread(assert_that_every_request_names_the_database, own))
            with pytest.raises(sa.exc.OperationalError, match="has not answered"):
                await in_transaction.commit()
            with pytest.raises(Broken, match="cannot reach its database"):
                await anext(batches)
            await requests
    await database.close()
    eventually(lambda: all(page.status_code == 200 for page in pages(own.project)))
    PlayedRunner(own.project).report("home")


def test_a_subscription_that_cannot_begin_is_refused_and_never_complete(own):
    def answer(query):
        link.send(json.dumps({"type": "subscribe", "id": str(len(query)), "payload": {"query": query}}))
        message = json.loads(link.recv(60))
        return message["type"], [error["extensions"]["code"] for error in message.get("payload", [])]

    url = f"ws{own.project.url.removeprefix('http')}/graphql"
    with connect(url, subprotocols=["graphql-transport-ws"], proxy=None, open_timeout=60) as link:
        link.send(json.dumps({"type": "connection_init", "payload": own.project.address.headers}))
        assert json.loads(link.recv(60))["type"] == "connection_ack"
        assert answer("#" * 100_001) == ("error", ["BAD_INPUT"])
        with frozen(own.postgres):
            assert answer(EVENTS) == ("error", ["BROKEN"])
    eventually(lambda: health(own.project).is_success)


async def test_slow_work_finishes_but_a_stuck_statement_or_connection_is_given_up(own, monkeypatch):
    slow, stuck, stale = databases = [own.deployment.database() for _ in range(3)]

    async def ask(database, function):
        async with database.read() as db:
            return await db.scalar(sa.select(function))

    sleeping = asyncio.create_task(ask(slow, sa.func.pg_sleep(2)))
    backend = await ask(stale, sa.func.pg_backend_pid())
    with frozen(backend):
        assert await ask(stale, sa.func.pg_backend_pid()) != backend
    monkeypatch.setattr(pool, "LONGEST_STATEMENT_SECONDS", 1)
    with pytest.raises(sa.exc.OperationalError, match="did not finish a statement in 1 s"):
        await ask(stuck, sa.func.pg_sleep(60))
    assert await sleeping == ""
    for database in databases:
        await database.close()


async def test_a_frozen_service_ends_commands_and_subscriptions_which_then_resume(own):
    project = own.project
    losses = []
    async with Client(project.address) as client:
        plain, following = client.stream(EVENTS()), follow_events(client, on_loss=losses.append)
        await anext(plain)
        await anext(following)
        resumed = asyncio.create_task(anext(following))
        with frozen(own.service):
            command = asyncio.to_thread(project.cli, "monitor", "list", status=3, **SHORT_DEADLINE)
            done, loss = await asyncio.gather(command, anext(plain), return_exceptions=True)
            await asyncio.to_thread(eventually, lambda: losses)
        assert "it has been silent for 3 s" in done.stderr
        assert "no answer from a Wayline service" in loss.message
        await resumed
        await following.aclose()


def test_with_redis_frozen_jobs_are_still_taken_and_health_warns(own):
    project = own.project
    journey = project.journey("B", approved=True)["id"]
    with frozen(own.valkey), ThreadPoolExecutor() as threads:
        queued = threads.submit(project.mutate, JOURNEY_RUN, id=journey)
        answer = eventually(lambda: "warning: Redis" in (answer := health(project)).text and answer)
        assert answer.status_code == 200
        assert 'wayline_server_up{server="redis"} 0' in project.request("GET", "/metrics").text
        assert queued.result()["job"]["status"] == "PENDING"
    eventually(lambda: health(project).text == "ok")


async def heartbeats_verdict(deployment):
    database = deployment.database()
    try:
        return await why_no_heartbeat(database)
    finally:
        await database.close()


def test_a_read_only_database_is_not_healthy(own):
    project = own.project
    url = own.deployment.settings["WAYLINE_DATABASE_URL"]
    runner = PlayedRunner(project, "two")
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute("ALTER SYSTEM SET default_transaction_read_only = on")
        admin.execute("SELECT pg_reload_conf()")
        try:
            answer = eventually(lambda: "which is read-only" in (answer := health(project)).text and answer)
            assert answer.status_code == 503
            assert 'wayline_server_up{server="postgres"} 0' in project.request("GET", "/metrics").text
            assert "which is read-only" in project.cli("project", "create", "new", status=3).stderr
            with pytest.raises(Broken, match="is read-only"):
                check_postgres(url, "here")
            assert "which is read-only" in asyncio.run(heartbeats_verdict(own.deployment))
        finally:
            admin.execute("ALTER SYSTEM RESET default_transaction_read_only")
            admin.execute("SELECT pg_reload_conf()")
    eventually(lambda: health(project).status_code == 200)
    runner.report("home")


def test_a_full_disk_fails_health_under_the_database_and_warns_under_the_evidence(own, redis, tmp_path):
    """The database gets a tablespace on the small disk. A full disk under its log would simply stop PostgreSQL."""
    url = own.deployment.settings["WAYLINE_DATABASE_URL"]
    with (
        TemporaryDirectory() as reachable,
        small_disk(Path(reachable, "data"), 32) as data,
        small_disk(tmp_path / "evidence", 1) as evidence,
        psycopg.connect(url, autocommit=True) as admin,
    ):
        Path(reachable).chmod(0o755)
        shutil.chown(data, psutil.Process(own.postgres).uids().real)
        admin.execute(f"CREATE TABLESPACE small LOCATION '{data}'")
        with Deployment(tmp_path, url, redis.url, 15) as deployment:
            small = deployment.settings["WAYLINE_DATABASE_URL"]
            name = conninfo_to_dict(small)["dbname"]
            admin.execute(f"ALTER DATABASE {name} SET TABLESPACE small")
            deployment.serve(**SHORT_DEADLINE)
            project = deployment.new_project(tmp_path / "copy")
            with filled(evidence):
                eventually(lambda: health(project).text.startswith("ok\nwarning: the evidence store cannot be written"))
                assert 'wayline_server_up{server="evidence"} 0' in project.request("GET", "/metrics").text
                with filled(data):
                    answer = eventually(lambda: "disk is full" in (answer := health(project)).text and answer)
                    checks = doctor(project, **deployment.settings)
            assert answer.status_code == 503
            assert "its disk is full" in checks["postgres"]
            assert "No space left on device" in checks["evidence"]
            eventually(lambda: health(project).text == "ok")
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        admin.execute("DROP TABLESPACE small")


async def test_an_evidence_store_that_connects_and_never_answers_is_given_up(monkeypatch, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        for name, value in {"ALLOW_HTTP": "true", "ACCESS_KEY_ID": "a", "SECRET_ACCESS_KEY": "b"}.items():
            monkeypatch.setenv(f"AWS_{name}", value)
        store = EvidenceStore("s3://evidence", keys.new_key())
        key = store.new_data_key()
        calls = store.put("a", b"x"), store.get(key, "a"), store.check(), store.delete(["a", "b"])
        *errors, _ = await asyncio.gather(*calls, return_exceptions=True)
    assert [error.message for error in errors] == ["the evidence store cannot be used: it has not answered for 1 s"] * 3
    assert "stays behind" in caplog.text
