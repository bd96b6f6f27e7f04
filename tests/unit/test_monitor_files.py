import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fixtures.monitors import monitor_file
from wayline.service.core.errors import BadFiles
from wayline.service.core.monitors.durations import parse_duration
from wayline.service.core.monitors.model import Metadata, Monitor, Source, SourceStep, new_monitor
from wayline.service.core.monitors.read import read_monitor
from wayline.service.core.monitors.schedule import Schedule, worst_case_load
from wayline.service.core.monitors.selector import Selector
from wayline.service.core.monitors.write import write_monitor

HEAD = """\
apiVersion = "v1alpha1"
kind = "Journey"

[metadata]
name = "library-search"
owner = "team-library"
description = "The script looks for a book"

[spec]
interval = "2m"
timeout = "60s"
selector = { matchLabels = { role = "synthetic-runner" } }
browser = { startUrl = "https://library.test/", allowHosts = ["library.test", "*.covers.test"] }
"""
SCRIPT = 'app.step("search");\napp.waitFor({ role: "heading", name: "Catalogue" });\n'
EXAMPLE = f"{HEAD}script = '''\n{SCRIPT}'''\n"
TEXT = st.text(st.sampled_from("'\"\\\n\r\t\x1b\x7f\u2028n #é") | st.characters(codec="utf-8", min_codepoint=1))


def read(text):
    return read_monitor("m.toml", text.encode())


def monitor(name="library-search", **spec):
    return new_monitor(Metadata(name=name), read(EXAMPLE).monitor.spec.model_copy(update=spec))


def test_a_file_gives_its_fields_and_the_defaults():
    spec = read(EXAMPLE).monitor.spec
    assert (spec.interval_seconds, spec.timeout_seconds, spec.script, spec.evidence) == (120, 60, SCRIPT, True)
    assert spec.browser.viewport.model_dump() == {"width": 1280, "height": 800}


def test_a_file_saved_on_windows_is_the_same_monitor():
    windows = read("\ufeff" + EXAMPLE.replace("\n", "\r\n"))
    assert windows.monitor == read(EXAMPLE).monitor
    assert windows.file_line(2) == 16


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"60s"', '"301s"', "11: timeout is 301s, but a run may take at most 5m"),
        ('"60s"', '"60s"\nretries = 6', "12: retries should be less than or equal to 5"),
        ('"60s"', '"60s"\ndegradedAfter = 5', "12: degradedAfter is 5, but a duration is a quoted number"),
        ('"60s"', '"60s"\ndegradedAfter = "1m"', "12: degradedAfter is 1m, but it must lie between 0 and the timeout"),
        ('"60s"', '"60s"\nhttp = { baseUrl = "http://a.test" }', "12: http cannot stand beside browser"),
        ('"60s"', '"0s"', "11: timeout is 0s, which leaves a run no time"),
        ('"2m"', '"4999ms"', "10: interval is 4999ms, but the shortest interval is 5s"),
        ('"2m"', '"32d"', "10: interval is 32d, but the longest interval is 31d"),
        ('"2m"', '"2 minutes"', "10: interval is '2 minutes', but a duration is a quoted number with a unit"),
        ('"2m"', "120", "10: interval is 120, but a duration is"),
        ("interval", "intervall", "10: intervall is not a known key; did you mean interval?"),
        ("startUrl", "startURL", "13: startURL is not a known key; did you mean startUrl?"),
        ('interval = "2m"\n', "", "9: interval is missing"),
        ('"Journey"', '"Check"', "2: kind should be 'Monitor' or 'Journey'"),
        ("v1alpha1", "v2", "1: apiVersion should be 'v1alpha1'"),
        ("library-search", "../up", "5: name is '../up', but it takes up to 63 letters"),
        ("library-search", "a.toml", "5: name is 'a.toml', but"),
        ("team-library", r"team\n", "6: owner must be one line"),
        ("a book", r"\u0000", "7: description holds a NUL"),
        ("https://library.test/", "file:///notes", "13: startUrl is 'file:///notes', but it must be an http"),
        ('"*.covers.test"', '"https://covers.test"', "13: allowHosts holds 'https://covers.test', but it takes bare"),
        ("] }", "], viewport = { width = 9000 } }", "13: width should be less than or equal to 4096"),
        ('"synthetic-runner"', "true", "12: role should be a valid string"),
        (
            'matchLabels = { role = "synthetic-runner" }',
            'matchExpressions = [{ key = "zone", operator = "In" }]',
            "12: matchExpressions uses In on 'zone', which needs at least one entry in values",
        ),
        (SCRIPT, " \n", "14: script is empty"),
        pytest.param(SCRIPT, "é" * 131_073, "14: script has 262,146 bytes, but the limit is 256 KiB", id="size"),
    ],
)
def test_a_fault_names_its_line_and_cause(old, new, message):
    with pytest.raises(BadFiles) as refusal:
        read(EXAMPLE.replace(old, new))
    assert refusal.value.message.startswith(f"m.toml:{message}")


def test_the_limits_themselves_are_allowed():
    spec = read(EXAMPLE.replace('"2m"', '"5s"').replace(SCRIPT, "x" * 262_144)).monitor.spec
    assert (spec.interval_seconds, len(spec.script)) == (5, 262_144)


@pytest.mark.parametrize(("text", "seconds"), [("1h30m", 5400), ("1.5s", 1.5), ("250ms", 0.25), ("1d", 86_400)])
def test_durations_add_up_their_parts(text, seconds):
    assert parse_duration(text) == seconds


@pytest.mark.parametrize(
    ("script", "lines"),
    [
        ("'''\na\n\nb\\n\nc'''", [15, 16, 17, 18]),
        ("'''a\nb'''", [14, 15]),
        ('"a\\nb"', [14, 14]),
        ('"""\na \\\n\n  b\nc\\\\n\\nd\ne"""', [15, 18, 18, 19]),
    ],
)
def test_script_lines_map_to_file_lines_in_every_kind_of_string(script, lines):
    file = read(f"{HEAD}script = {script}\n# script = '''\n")
    assert [file.file_line(line) for line in range(1, len(lines) + 2)] == [*lines, lines[-1]]


def test_click_at_is_flagged_in_code_but_not_in_comments_or_strings():
    script = '// app.clickAt(1, 2)\nprint("app.clickAt(");\n/* app.clickAt(\n*/ app.navigate("//a"); app.clickAt(1, 2);'
    assert [
        warning.line for warning in read(EXAMPLE.replace(SCRIPT, script)).warnings() if "clickAt" in warning.message
    ] == [18]


def test_a_script_that_checks_nothing_is_warned_of():
    [warning] = read(EXAMPLE.replace(SCRIPT, '// app.waitFor("p");\napp.click({ text: "assert" });')).warnings()
    assert "checks nothing" in warning.message
    assert read(EXAMPLE).warnings() == []


def test_a_written_file_looks_like_a_handwritten_one():
    assert write_monitor(read(EXAMPLE).monitor) == EXAMPLE


@given(script=TEXT, middle=st.sampled_from(["x", "x'''"]), text=TEXT)
def test_any_text_survives_the_file_and_json(script, middle, text):
    step = SourceStep(name=text, gherkin_step=text, scenario_id="1", scenario_name=text, promise_ids=["LOAN-1"])
    source = Source(journey_id="7", journey_name=text, version=3, steps=[step])
    spec = monitor(script=script + middle + script, evidence=False).spec
    original = new_monitor(Metadata(name="m", description=text, source=source), spec)
    file = read(write_monitor(original))
    assert file.monitor == original == Monitor.model_validate(json.loads(original.model_dump_json()))
    assert file.file_line(spec.script.count("\n") + 1) == file.text.count("\n")
    assert file.monitor.metadata.source.step(text) == step


@pytest.mark.parametrize(
    ("labels", "expression", "matching"),
    [
        ({}, None, "abc"),
        ({"zone": "eu"}, None, "a"),
        ({}, {"key": "zone", "operator": "In", "values": ["eu", "us"]}, "ab"),
        ({}, {"key": "zone", "operator": "NotIn", "values": ["eu"]}, "bc"),
        ({}, {"key": "zone", "operator": "Exists"}, "ab"),
        ({}, {"key": "zone", "operator": "DoesNotExist"}, "c"),
        ({"role": "edge"}, {"key": "zone", "operator": "NotIn", "values": ["eu"]}, "b"),
    ],
)
def test_a_selector_matches_runners_that_meet_every_condition(labels, expression, matching):
    runners = {"a": {"zone": "eu", "role": "edge"}, "b": {"zone": "us", "role": "edge"}, "c": {}}
    selector = Selector.model_validate({"matchLabels": labels, "matchExpressions": [expression] if expression else []})
    assert "".join(name for name, has in runners.items() if selector.matches(has)) == matching


@given(now=st.floats(1.7e9, 2e9), interval=st.sampled_from(["5s", "7.3s", "5m", "1d"]))
def test_a_restart_neither_repeats_nor_delays_a_start(now, interval):
    schedule, seconds = Schedule.of(monitor(interval=interval), "eu-1"), parse_duration(interval)
    start = schedule.next_start(now)
    assert 0 < start - now <= seconds + 0.001
    assert schedule.next_start(start - 0.001) == start
    assert schedule.next_start(start) - start == pytest.approx(seconds, abs=1e-4)


def test_offsets_spread_over_the_interval_by_runner_and_by_monitor():
    by_runner = {Schedule.of(monitor(), f"runner-{n}").offset_ms // 12_000 for n in range(100)}
    by_monitor = {Schedule.of(monitor(f"monitor-{n}"), "eu-1").offset_ms // 12_000 for n in range(100)}
    assert by_runner == by_monitor == set(range(10))


def test_load_is_the_sum_of_timeout_over_interval():
    assert worst_case_load([monitor(), monitor(interval="5s", timeout="10s")]) == 2.5
    assert worst_case_load([monitor(interval="10m")] * 20) == 2


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        ('app.request("GET", "/");', ["add app.assert"]),
        ('// app.request("GET", "/");\napp.assert(true);', ["add app.request"]),
        ('app.assert(app.request("GET", "/").ok);', []),
        ("// Later.", []),
    ],
)
def test_an_http_script_that_cannot_fail_gets_a_warning(script, advice):
    ((path, text),) = monitor_file("api", script).items()
    file = read_monitor(path, text.replace("browser = { startUrl", "http = { baseUrl").encode())
    assert [warning.message.rpartition("; ")[2] for warning in file.warnings()] == advice
