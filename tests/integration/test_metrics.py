"""`/metrics` and the alert rules, with Prometheus's own tool as the judge."""

import json
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.fixtures.monitors import PlayedRunner, ago, monitor_file

ALERTS = Path(__file__).parents[2] / "docs" / "alerts.yml"


def scrape(project):
    return project.request("GET", "/metrics").raise_for_status().text


def samples(text, name, key):
    found = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    return {sample.labels[key]: sample.value for sample in found if sample.name == f"wayline_{name}"}


def test_the_series_show_the_latest_run_and_count_all(project, promtool):
    project.push(monitor_file("home"))
    runner = PlayedRunner(project)
    runner.report("home", startedAt=ago(minutes=5), skipped=3)
    runner.report("home", "failed", steps=["home", "cart", "home"])

    text = scrape(project)

    promtool("check", "metrics", stdin=text)
    assert 'wayline_monitor_up{monitor="home",owner="team-shop",runner="one"} 0.0' in text
    assert samples(text, "monitor_runs_total", "result") == {"passed": 1, "failed": 1, "error": 0, "skipped": 3}
    assert samples(text, "monitor_duration_seconds", "monitor") == {"home": 1.5}
    assert samples(text, "monitor_step_duration_seconds", "step") == {"home": 0.5, "cart": 0.25}
    assert samples(text, "runner_load", "runner") == {"one": 0.05}
    project.push({"monitors/home.toml": None})
    assert "monitor=" not in scrape(project)


def test_an_error_is_told_from_a_failure_and_a_certificate_counts_down(project):
    project.push(monitor_file("down") | monitor_file("buggy"))
    runner = PlayedRunner(project)
    delivery = runner.run_of("down", startedAt=ago(hours=12))
    delivery["result"]["certificateDaysLeft"] = 10
    runner.send(delivery)
    runner.report("down", "failed")
    runner.report("buggy", "error")

    text = scrape(project)

    assert samples(text, "monitor_error", "monitor") == {"down": 0, "buggy": 1}
    assert {
        name: round(days, 1) for name, days in samples(text, "monitor_certificate_days_left", "monitor").items()
    } == {"down": 9.5}


def test_any_step_name_or_label_stays_text_and_steps_past_32_are_other(project, promtool):
    project.push(monitor_file("home") | {"wayline.toml": '[monitors]\nmetricLabels = ["site.name", "runner", "9"]'})
    odd = 'a"} 1\nfake_series{b="\\'
    runner = PlayedRunner(project, **{"site.name": 'say "\\hi"', "runner": "mine"})
    runner.report("home", steps=[odd, *map(str, range(39))])

    text = scrape(project)

    promtool("check", "metrics", stdin=text)
    steps = samples(text, "monitor_step_duration_seconds", "step")
    assert (len(steps), steps[odd], steps["other"]) == (33, 0.25, 2.0)
    assert samples(text, "monitor_up", "site_name") == {'say "\\hi"': 1}
    assert samples(text, "monitor_up", "label_runner") == {"mine": 1}


def test_metrics_take_a_token_and_show_only_its_project(project, deployment, tmp_path):
    import httpx

    project.push(monitor_file("home"))
    PlayedRunner(project).report("home")
    assert "home" in scrape(project.acting_as("viewer"))
    assert "home" not in scrape(deployment.new_project(tmp_path / "other"))
    assert httpx.get(f"{project.url}/metrics", trust_env=False).status_code == 401


def test_a_scrape_is_compressed_only_for_a_client_that_accepts_it(project):
    import httpx

    project.push(monitor_file("home"))
    PlayedRunner(project).report("home")

    def get(encoding):
        headers = project.address.headers | {"Accept-Encoding": encoding}
        return httpx.get(f"{project.url}/metrics", headers=headers, trust_env=False)

    packed, plain = get("gzip"), get("identity")

    assert (packed.headers["content-encoding"], plain.headers.get("content-encoding")) == ("gzip", None)
    assert packed.text == plain.text
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2


def test_the_alert_rules_fire_on_what_the_service_exports(project, promtool, tmp_path):
    eu = '{ matchLabels = { zone = "eu" } }'
    settings = {"wayline.toml": '[monitors]\nmetricLabels = ["zone"]'}
    busy = monitor_file("busy", interval="5s", selector='{ matchLabels = { zone = "us" } }')
    project.push(
        settings | busy | monitor_file("broken", interval="1h") | monitor_file("local", interval="1h", selector=eu)
    )
    for name, zone in [("eu-1", "eu"), ("eu-2", "eu"), ("us-1", "us")]:
        runner = PlayedRunner(project, name, zone=zone)
        runner.report("broken", "failed")
        if zone == "eu":
            runner.report("local", "failed", startedAt=ago(hours=4 if name == "eu-2" else 0))

    # promtool's clock starts at 0, so timestamps are moved to count from the scrape.
    lines = [line.rpartition(" ") for line in scrape(project).splitlines() if not line.startswith("#")]
    now = max(float(value) for series, _, value in lines if "timestamp" in series)
    values = {series: float(value) - now * ("timestamp" in series) for series, _, value in lines}

    def alert(summary, severity="warning", **labels):
        return {"exp_labels": {"severity": severity, **labels}, "exp_annotations": {"summary": summary}}

    def silent(monitor, runner):
        labels = {"monitor": monitor, "owner": "team-shop", "runner": runner, "zone": runner[:2]}
        return alert(f"{monitor} has had no run on {runner} for three intervals", **labels)

    failing = alert("broken has not passed in 2 zones for 10 minutes", "critical", monitor="broken", owner="team-shop")
    expected = {
        "MonitorFailingInTwoZones": [failing],
        "MonitorNotRunning": [silent("busy", "us-1"), silent("local", "eu-2")],
        "RunnerOverloaded": [alert("us-1 has more monitors than it can be sure to run", runner="us-1")],
    }
    test = {
        "interval": "1m",
        "input_series": [{"series": series, "values": f"{value:f}+0x15"} for series, value in values.items()],
        "alert_rule_test": [{"eval_time": "12m", "alertname": name, "exp_alerts": it} for name, it in expected.items()],
    }
    (tmp_path / "test.yml").write_text(json.dumps({"rule_files": [str(ALERTS)], "tests": [test]}))
    promtool("check", "rules", ALERTS)
    promtool("test", "rules", tmp_path / "test.yml")
