"""Runs' evidence on a real S3-compatible server, SeaweedFS, which listens on loopback only."""

import signal

import httpx
import pytest
from obstore.store import S3Store

from tests.fixtures.alerts import sql
from tests.fixtures.bucket import HELD
from tests.fixtures.command_line import CommandLine
from tests.fixtures.deployment import eventually, new_database
from tests.fixtures.monitors import PlayedRunner, monitor_file
from wayline.service.client.operations.monitors import MONITOR, RUN
from wayline.service.stack import parts, ports
from wayline.service.stack.conda_forge import Package

KEYS = {"AWS_ACCESS_KEY_ID": "wayline", "AWS_SECRET_ACCESS_KEY": "only-for-this-test"}


@pytest.fixture
def s3(tmp_path):
    """Its process, and the settings that reach its bucket `evidence`."""
    package = Package("seaweedfs", 4)
    package.install(print)
    listeners = [f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")]
    chosen = {name: ports.free_port() for name in listeners}
    command = [
        *(package.programs() / "weed", "server", "-s3", f"-dir={tmp_path}", "-ip=127.0.0.1", "-ip.bind=127.0.0.1"),
        *("-master.telemetry=false", "-master.volumeSizeLimitMB=8", "-master.raftHashicorp", "-s3.port.iceberg=0"),
        *(f"-{name}={port}" for name, port in chosen.items()),
    ]
    url = f"http://127.0.0.1:{chosen['s3.port']}"
    part = parts.Part("s3", parts.program(command, tmp_path, KEYS), lambda: parts.is_healthy(url), signal.SIGKILL)
    with parts.running(part, tmp_path) as server:
        httpx.post(f"http://127.0.0.1:{chosen['filer.port']}/buckets/evidence/", trust_env=False).raise_for_status()
        # A write that had to wait for volumes could land after Wayline has written it again and deleted it.
        volumes = f"http://127.0.0.1:{chosen['master.port']}/vol/grow?collection=evidence&count=4"
        eventually(lambda: httpx.get(volumes, trust_env=False, timeout=60).is_success)
        yield server, KEYS | {"AWS_ENDPOINT_URL": url, "AWS_ALLOW_HTTP": "true", "AWS_REGION": "us-east-1"}


def test_evidence_is_encrypted_in_the_bucket_goes_with_its_run_and_never_holds_a_result_up(
    s3, own_deployment, tmp_path
):
    server, settings = s3
    own_deployment.settings |= settings | {"WAYLINE_EVIDENCE_URL": "s3://evidence/wayline"}
    own_deployment.serve()
    own_deployment.work()  # It moves what the store is too slow for.
    project = own_deployment.new_project(tmp_path / "copy")
    project.push(monitor_file("home") | {"wayline.toml": "[monitors]\nfailedRunsKept = 1"})
    runner = PlayedRunner(project)
    bucket = S3Store(
        "evidence",
        endpoint=settings["AWS_ENDPOINT_URL"],
        access_key_id=KEYS["AWS_ACCESS_KEY_ID"],
        secret_access_key=KEYS["AWS_SECRET_ACCESS_KEY"],
        client_options={"allow_http": True},
    )

    def evidence_of_a_lone_failure():
        """Two failures in a row would open an incident, which keeps the evidence of the first."""
        runner.report("home", "passed")
        return project.get(RUN, id=runner.report("home", "failed"))["evidence"]

    def wait_until_stored(evidence):
        eventually(lambda: not sql(own_deployment, project, HELD))
        ids = {item["id"] for item in evidence}
        eventually(lambda: {item["path"].rpartition("/")[2] for item in bucket.list().collect()} == ids)

    wait_until_stored(evidence_of_a_lone_failure())
    wait_until_stored(evidence := evidence_of_a_lone_failure())
    assert [project.request("GET", item["url"]).content for item in evidence] == [b"picture", b"heading"]
    stored = {item["path"]: bytes(bucket.get(item["path"]).bytes()) for item in bucket.list().collect()}
    assert len(stored) == 2
    assert not any(b"picture" in content or b"heading" in content for content in stored.values())

    cli = CommandLine(tmp_path, own_deployment.settings)
    assert cli.json("backup", "saved")["evidenceFiles"] == 2
    empty_database = new_database(own_deployment.settings["WAYLINE_DATABASE_URL"])
    cli("restore", "saved", WAYLINE_DATABASE_URL=empty_database, WAYLINE_EVIDENCE_URL="s3://evidence/restored")
    assert {path: bytes(bucket.get(path.replace("wayline/", "restored/")).bytes()) for path in stored} == stored

    server.stop()
    assert "the evidence store cannot be used" in cli("backup", "unsaved", status=3).stderr
    run = project.get(RUN, id=runner.report("home", "error"))
    assert project.get(MONITOR, id="home")["status"] == "ERROR"
    assert [project.request("GET", item["url"]).content for item in run["evidence"]] == [b"picture", b"heading"]
