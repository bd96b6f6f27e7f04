"""PostgreSQL, Redis and S3 as teams run them: behind PgBouncer, with restricted users, as a cluster, over TLS."""

import asyncio
import os
import signal
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from uuid import uuid4

import pytest
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict
from redis import Redis

from tests.fixtures.debian import debian_files
from tests.fixtures.deployment import Deployment, eventually, new_database
from tests.fixtures.outages import own_valkey
from wayline.service.client.operations.agents import JOURNEY_ALIGN
from wayline.service.core.errors import Broken
from wayline.service.db import events
from wayline.service.db.database import Database, lock_specification
from wayline.service.db.feeds import listening
from wayline.service.db.migrate import migrate
from wayline.service.stack import parts, ports
from wayline.service.stack.caveat import Caveat
from wayline.service.stack.server_checks import check_postgres, check_redis
from wayline.service.storage import keys
from wayline.service.storage.store import EvidenceStore


async def settings_of(database, *names):
    async with database.read() as db:
        return [await db.scalar(sa.select(sa.func.current_setting(name))) for name in names]


async def test_the_options_in_a_url_are_kept_and_win(postgres, redis):
    database = Database(f"{postgres.url}&options=-c%20search_path%3Dmine%20-c%20jit%3Don", redis.url)
    assert await settings_of(database, "search_path", "jit", "idle_in_transaction_session_timeout") == [
        "mine",
        "on",
        "2min",
    ]
    await database.close()


@pytest.fixture
def pgbouncer(postgres, tmp_path):
    """The URL of a new database through PgBouncer, by pool mode.

    PgBouncer refuses root, so it runs as PostgreSQL's user, in the only folder that this user can reach.
    """
    if not (files := debian_files("pgbouncer", "libc-ares2", "libevent-2.1-7")):
        pytest.skip("PgBouncer comes from Debian's package, and there is no apt here")
    server = conninfo_to_dict(new_database(postgres.url))
    data, port = Path(server["host"]), ports.free_port()
    target = f"host=/proc/self/cwd dbname={server['dbname']} user=wayline"
    (data / "pgbouncer.ini").write_text(
        f"[databases]\nsession = {target} pool_mode=session\ntransaction = {target} pool_mode=transaction\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
    )

    def launch(log):
        return subprocess.Popen(
            [files / "usr/sbin/pgbouncer", "pgbouncer.ini"],
            cwd=data,
            env={"LD_LIBRARY_PATH": ":".join(map(str, files.glob("usr/lib/*-linux-gnu*")))},
            user=data.stat().st_uid if os.geteuid() == 0 else None,
            stderr=log,
            start_new_session=True,
        )

    log = tmp_path / "logs/pgbouncer.log"
    with parts.running(
        parts.Part("pgbouncer", launch, lambda: "process up" in log.read_text(), signal.SIGKILL), tmp_path
    ):
        yield lambda mode: f"postgresql://wayline@127.0.0.1:{port}/{mode}"


async def test_pgbouncer_works_in_both_modes_and_doctor_names_what_a_transaction_pooler_lacks(pgbouncer, redis):
    for mode in ("transaction", "session"):
        database = Database(pgbouncer(mode), redis.url)
        await migrate(database)
        key = uuid4()

        async def write(database=database, key=key):
            for _ in range(8):  # psycopg would prepare a statement on its sixth use
                async with database.transaction() as db:
                    await lock_specification(db, key)
                    await events.notify(db, key)

        await asyncio.gather(*(write() for _ in range(4)))
        async with listening(database) as feeds:
            await feeds.signal(key).wait()  # Listening begins by waking all.
            woken = feeds.signal(key)
            await write()
            await asyncio.wait_for(woken.wait(), 60)
        await database.close()

    assert "answers" in await asyncio.to_thread(check_postgres, pgbouncer("session"), "here")
    with pytest.raises(Caveat, match="LISTEN needs session mode or a direct connection"):
        await asyncio.to_thread(check_postgres, pgbouncer("transaction"), "here")


def test_jobs_run_for_a_user_without_dangerous_commands_and_an_idle_worker_is_quiet(postgres, tmp_path):
    with own_valkey(tmp_path) as (_, url), Redis.from_url(url) as admin:
        admin.execute_command("ACL SETUSER jobs on >secret ~wayline:* ~arq:* +@all -@dangerous")
        restricted = url.replace("unix://", "unix://jobs:secret@")
        assert "can queue a job" in check_redis(restricted, "here")
        with Deployment(tmp_path, postgres.url, restricted) as deployment:
            deployment.serve()
            deployment.work()
            project = deployment.new_project(tmp_path / "copy")
            project.push({"a.feature": "Feature: A\nScenario: B\nThen it holds"})
            journey = project.journey("B", approved=True)["id"]
            job = project.mutate(JOURNEY_ALIGN, id=journey)["job"]
            assert project.finished(job["id"])["status"] == "SUCCEEDED"

            eventually(lambda: admin.info("clients")["blocked_clients"] == 2)
            admin.config_resetstat()
            began = time.monotonic()
            eventually(lambda: commands_sent(admin).get("cmdstat_blpop", 0) >= 4)
            assert sum(commands_sent(admin).values()) <= 4 * (time.monotonic() - began + 1)

            admin.execute_command("ACL SETUSER jobs -blpop")
            with pytest.raises(Broken, match=r"no job can start.*'blpop'.*its user needs"):
                check_redis(restricted, "here")
            eventually(lambda: "no agent job can start, as Redis refuses what jobs need" in deployment.log)


def commands_sent(admin):
    own = ("cmdstat_info", "cmdstat_config")
    return {name: count["calls"] for name, count in admin.info("commandstats").items() if not name.startswith(own)}


def test_a_cluster_is_named_as_the_reason_that_no_job_runs(postgres, tmp_path):
    options = ("--cluster-enabled", "yes", "--cluster-port", str(ports.free_port()))
    options += ("--bind", "127.0.0.1", "--port", str(ports.free_port()))
    with own_valkey(tmp_path, *options) as (_, url), Redis.from_url(url) as admin:
        admin.execute_command("CLUSTER ADDSLOTSRANGE 0 16383")
        with Deployment(tmp_path, postgres.url, url) as deployment:
            deployment.work()
            eventually(lambda: "no browser job can start, as Redis is a cluster" in deployment.log)
        eventually(lambda: "cluster_state:ok" in str(admin.execute_command("CLUSTER", "INFO")))
        with pytest.raises(Broken, match="Redis is a cluster"):
            check_redis(url, "here")


def test_tls_to_redis_checks_the_name_of_the_host(tmp_path):
    pem, port = tmp_path / "redis.pem", ports.free_port()
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=redis"
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*make.split(), *names, "-keyout", pem, "-out", pem], check=True, capture_output=True)
    tls = ["--tls-port", str(port), "--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"]
    with own_valkey(tmp_path, "--bind", "127.0.0.1", *tls):
        assert "answers" in check_redis(f"rediss://127.0.0.1:{port}?ssl_ca_certs={pem}", "here")
        with pytest.raises(Broken, match="Hostname mismatch"):
            check_redis(f"rediss://localhost:{port}?ssl_ca_certs={pem}", "here")
        for waiver in (f"ssl_ca_certs={pem}&ssl_check_hostname=false", "ssl_cert_reqs=none"):
            assert "answers" in check_redis(f"rediss://localhost:{port}?{waiver}", "here")


@contextmanager
def s3_without_bulk_delete():
    """A hosted store that lacks `DeleteObjects`: its URL, and the paths that were deleted."""
    deleted = []

    class Handler(BaseHTTPRequestHandler):
        def do_DELETE(self):
            deleted.append(self.path)
            self.send_response(204)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", deleted
        finally:
            server.shutdown()


async def test_evidence_is_deleted_from_a_store_without_bulk_delete(monkeypatch):
    with s3_without_bulk_delete() as (url, deleted):
        login = {"ENDPOINT_URL": url, "ALLOW_HTTP": "true", "ACCESS_KEY_ID": "a", "SECRET_ACCESS_KEY": "b"}
        for name, value in login.items():
            monkeypatch.setenv(f"AWS_{name}", value)
        await EvidenceStore("s3://bucket/prefix", keys.new_key()).delete(["a", "b"])
    assert deleted == ["/bucket/prefix/a", "/bucket/prefix/b"]
