"""What is huge is read, or refused with its limit, by a process that may have 500 MB."""

import json
import resource
import subprocess

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.fixtures.command_line import Finished
from tests.fixtures.forks import start_wayline
from wayline.service.client.operations.files import PUSH

MB = 1_000_000
FEATURE = "Feature: Loans\n  Scenario: Borrow\n    When I borrow\n    Then I have it\n"


def cap(process):
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (500 * MB, 500 * MB))


def capped(cli, *arguments, status):
    with start_wayline(arguments, cli.environment, cli.cwd, subprocess.PIPE) as process:
        cap(process)
        printed = process.communicate()
    done = Finished(process.returncode, *(stream.decode() for stream in printed))
    assert done.status == status, done.stdout + done.stderr
    return done


def sparse(cli, path, size, start=""):
    with cli.write(path, start).open("ab") as file:
        file.truncate(size)


@pytest.fixture
def large_report(tmp_path):
    """Writes a report in which 200 MB of Base64 take the place of the word PICTURE."""
    file = tmp_path / "results" / "gating" / "cucumber.json"
    file.parent.mkdir(parents=True)

    def write(text):
        first, *others = text.encode().split(b"PICTURE")
        with file.open("wb") as stream:
            stream.write(first)
            for other in others:
                stream.writelines([b"A" * MB] * (200 // len(others)))
                stream.write(other)
        return file

    yield write
    file.unlink()


@pytest.mark.parametrize("command", [["push"], ["push", "--mirror"], ["check"]], ids=" ".join)
def test_200_mb_of_features_are_refused_as_many_files_and_as_one(project, command):
    for number in range(100):
        sparse(project.cli, f"features/{number}.feature", 2 * MB)
    assert "200,000,000 bytes together, but the limit is 48 MiB" in capped(project.cli, *command, status=2).stderr
    for file in project.folder.glob("features/*"):
        file.unlink()
    sparse(project.cli, "features/one.feature", 200 * MB)
    assert "one.feature: this file has 200,000,000 bytes" in capped(project.cli, *command, status=2).stderr
    assert project.get("{ fileHashes }") == {}


def test_a_huge_source_file_or_recording_is_refused(cli):
    cli.write("features/loans.feature", FEATURE)
    sparse(cli, "features/steps/loans.py", 600 * MB, "from behave import when\n@when('I borrow')\ndef borrow(_): ...\n")
    assert "loans.py: this file is too large: the limit is 8 MiB" in capped(cli, "check", status=2).stderr
    sparse(cli, "recording.json", 600 * MB)
    for endless in ("recording.json", "/dev/zero"):
        assert "the limit is 2 MiB" in capped(cli, "monitor", "import-chrome", "a", endless, status=2).stderr


def test_a_report_with_200_mb_of_screenshots_is_imported_and_bundled(project, large_report):
    project.push({"features/loans.feature": FEATURE})
    steps = [
        {"name": name, "result": {"status": status}, "embeddings": [{"data": "PICTURE"}]}
        for name, status in (("I borrow", "passed"), ("I have it", "failed"))
    ]
    elements = [{"name": "Borrow", "line": 2, "steps": steps}]
    file = large_report(json.dumps([{"uri": "features/loans.feature", "name": "Loans", "elements": elements}]))
    assert capped(project.cli, "results", "import", file, "--json", status=0).json["matchedCount"] == 1
    assert "gating: failed, 1 scenario" in capped(project.cli, "results", "bundle", file.parents[1], status=0).stdout


def failures(count):
    """A report of as many features, each with a scenario whose error is the word PICTURE."""
    steps = [{"name": "I borrow", "result": {"status": "failed", "error_message": "PICTURE"}}]
    feature = {"uri": "features/loans.feature", "elements": [{"name": "Borrow", "line": 2, "steps": steps}]}
    return json.dumps([feature] * count)


def test_a_report_with_200_mb_of_stack_traces_is_imported(project, large_report):
    project.push({"features/loans.feature": FEATURE})
    file = large_report(failures(200))
    assert capped(project.cli, "results", "import", file, "--json", status=0).json["matchedCount"] == 1


@pytest.mark.parametrize(("size", "cause"), [(500 * MB, "JSON is broken"), (600 * MB, "the limit is 512 MiB")])
def test_a_huge_file_that_is_no_report_is_refused(cli, size, cause):
    sparse(cli, "cucumber.json", size, "[")
    assert cause in capped(cli, "results", "show", "cucumber.json", status=2).stderr


def test_a_suite_may_write_a_report_with_200_mb_of_screenshots(cli, large_report):
    steps = [{"name": name, "result": {"status": "passed"}} for name in ("I borrow", "I have it")]
    steps[0]["embeddings"] = [{"data": "PICTURE"}]
    elements = [{"name": "Borrow", "line": 2, "steps": steps}]
    file = large_report(json.dumps([{"uri": "features/loans.feature", "elements": elements}]))
    cli.write("features/loans.feature", FEATURE)
    command = ["sh", "-c", f"ln -s {file} {{report}} # {{features}}"]
    cli.write("wayline.toml", f'[suites.own]\nrunner = "command"\ncommand = {json.dumps(command)}\n')
    assert capped(cli, "test", "--suite", "own", "--json", status=0).json["result"] == "passed"


def test_the_service_refuses_what_is_huge_and_goes_on(own_deployment, tmp_path):
    cap(own_deployment.serve())
    project = own_deployment.new_project(tmp_path / "copy")

    def post(content):
        headers = project.address.headers | {"Content-Type": "application/json"}
        return httpx.post(f"{project.url}/graphql", content=content, headers=headers, timeout=120, trust_env=False)

    def closing_code(message):
        url = f"ws{project.url.removeprefix('http')}/graphql"
        with (
            connect(url, subprotocols=["graphql-transport-ws"], proxy=None) as socket,
            pytest.raises(ConnectionClosed) as closed,
        ):
            socket.send(message)
            socket.recv(120)
        return closed.value.rcvd and closed.value.rcvd.code

    assert post(iter([b" " * MB] * 200)).status_code == 413
    assert "3,000,000 JSON values" in post(b"[" + b"{}," * 20 * MB + b"{}]").text
    assert "nested too deeply" in post(b"[" * MB).text
    changes = [{"path": "a.feature", "content": "AA " * 20 * MB}]
    assert "the limit is 2 MiB" in project.refused(PUSH, changes=changes)["message"]
    assert closing_code("[" + "{}," * 5 * MB + "{}]") == 1009
    assert closing_code(" " * 20 * MB) in (1009, None)  # the service may hang up while the message is on its way
    assert project.push({"features/loans.feature": FEATURE})["filesWritten"] == 1
    assert "Traceback" not in own_deployment.log
