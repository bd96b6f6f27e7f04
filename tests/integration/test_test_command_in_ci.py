"""`wayline test` as a CI job uses it: at once, in shards, with retries and with reports."""

import base64
import json
import re
import threading
from xml.etree import ElementTree

import pytest

from wayline.service.core.errors import BadInput
from wayline.workers.testing.local import Batch
from wayline.workers.testing.sharing import batches_of, read_shard, split_for

STEPS = """When("I call {string}", (path) => app.navigate(path));
Then("it says {string}", (text) => app.waitFor("body", { text, timeout: 300 }));"""
BATCHES = [Batch(list("abcde"), journey=False), Batch(list("JK"), journey=True), Batch(list("LM"), journey=True)]


def _feature(cli, **paths):
    scenarios = [f'Scenario: {name}\nWhen I call "{path}"\nThen it says "fine"\n' for name, path in paths.items()]
    cli.write("a.feature", "Feature: F\n" + "".join(scenarios))
    cli.write("user-journey-tests/step_definitions/s.js", STEPS)


def _letters(batches):
    return ["".join(batch.pickles) for batch in batches]


def test_shards_hold_every_scenario_once_and_never_split_a_journey():
    shards = [_letters(batches_of(read_shard(f"{number}/3"), BATCHES)) for number in (1, 2, 3)]
    assert shards == [["ad", "LM"], ["be"], ["c", "JK"]]
    assert batches_of(read_shard("8/8"), BATCHES) == []
    assert _letters(split_for(2, BATCHES)) == ["ace", "bd", "JK", "LM"]


@pytest.mark.parametrize("text", ["0/2", "3/2", "2", "a/b", "1/0", "-1/2"])
def test_a_shard_that_does_not_exist_is_refused(text):
    with pytest.raises(BadInput, match="such as 2/4"):
        read_shard(text)


def test_jobs_run_at_once_and_reports_show_the_last_try_with_its_screenshot(cli, web):
    both_here = threading.Barrier(2, timeout=30)
    answers = iter(["broken", "fine"])
    web.pages |= {"/meet": lambda _: "fine" * (both_here.wait() < 2), "/shaky": lambda _: next(answers), "/bad": "no"}
    _feature(cli, One="/meet", Two="/meet", Shaky="/shaky", **{"<script>Bad": "/bad"})
    options = ["--jobs", "2", "--retries", "1", "--junit", "reports/junit.xml", "--out", "out", "--json"]

    done = cli("test", "a.feature", "--base-url", web.url, *options, status=1)

    statuses = [(scenario["name"], scenario["status"]) for scenario in done.json["scenarios"]]
    assert statuses == [("One", "passed"), ("Two", "passed"), ("Shaky", "passed"), ("<script>Bad", "failed")]
    assert "flaky: Shaky (a.feature:8) passed on attempt 2" in done.stderr
    assert [visit.path for visit in web.visits].count("/bad") == 2
    junit = ElementTree.parse(cli.cwd / "reports/junit.xml").getroot()
    assert (junit.get("tests"), junit.get("failures")) == ("4", "1")
    page = (cli.cwd / "out/report.html").read_text()
    (screenshot,) = re.findall(r'src="data:image/png;base64,([^"]*)"', page)
    assert base64.b64decode(screenshot).startswith(b"\x89PNG")
    assert "&lt;script&gt;Bad" in page and "<script" not in page and "http-equiv" in page
    messages = [json.loads(line) for line in (cli.cwd / "out/cucumber.ndjson").read_text().splitlines()]
    assert sum("pickle" in message for message in messages) == 4


def test_a_target_with_a_reset_takes_one_scenario_at_a_time_and_a_flaky_run_passes(cli, web):
    answers = iter(["broken", "fine"])
    web.pages |= {"/a": lambda _: next(answers), "/b": "fine", "/reset": (204, {}, "")}
    cli.write("wayline.toml", f'[target]\nbaseUrl = "{web.url}"\nreset = {{ path = "/reset" }}')
    _feature(cli, A="/a", B="/b")

    done = cli("test", "a.feature", "--jobs", "4", "--retries", "2", "--json")

    assert (done.json["result"], done.json["error"]) == ("passed", None)
    assert "one at a time" in done.stderr
    visits = [visit.path for visit in web.visits if visit.path in {"/a", "/b", "/reset"}]
    assert visits == ["/a", "/reset", "/b", "/reset", "/a", "/reset"]


def test_an_empty_shard_passes_and_replaces_an_earlier_report(cli, web):
    _feature(cli, A="/")
    cli.write("junit.xml", "old")
    done = cli("test", "a.feature", "--base-url", web.url, "--shard", "2/2", "--junit", "junit.xml")
    assert "none is in this shard" in done.stdout
    assert ElementTree.parse(cli.cwd / "junit.xml").getroot().get("tests") == "0"
    assert not web.visits
