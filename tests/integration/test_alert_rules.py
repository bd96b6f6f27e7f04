"""docs/alerts.yml through outages and slow scrapes, with Prometheus's own tool as the judge."""

import json
from pathlib import Path

import pytest

ALERTS = Path(__file__).parents[2] / "docs" / "alerts.yml"
SHOP = {"job": "wayline", "monitor": "shop", "runner": "eu"}


def series(name, values, instance="a", labels=SHOP):
    pairs = ",".join(f'{key}="{value}"' for key, value in (labels | {"instance": instance}).items())
    return {"series": f"{name}{{{pairs}}}", "values": values}


def scraped(values, instance="a"):
    return series("up", values, instance, {"job": "wayline"})


@pytest.fixture
def judge(promtool, tmp_path):
    """`judge(inputs, {time: names})` holds that just those alerts fire then. Scrapes are a minute apart."""

    def run(inputs, firing):
        checks = [
            {
                "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
                "eval_time": time,
                "exp_samples": [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in names],
            }
            for time, names in firing.items()
        ]
        test = {"interval": "1m", "input_series": inputs, "promql_expr_test": checks}
        suite = {"rule_files": [str(ALERTS)], "evaluation_interval": "15s", "tests": [test]}
        (tmp_path / "test.yml").write_text(json.dumps(suite))
        promtool("test", "rules", tmp_path / "test.yml")

    return run


def test_an_alert_outlasts_an_outage_of_the_service_and_resolves_only_on_a_pass(judge):
    inputs = [scraped("1x14 0x59 1x20"), series("wayline_monitor_up", "0x14 stale _x59 0x4 1x15")]
    during = ["MonitorFailing", "WaylineDown"]
    judge(inputs, {"14m": ["MonitorFailing"], "25m": during, "74m": during, "78m": ["MonitorFailing"], "82m": []})


def test_replicas_give_one_alert_which_resolves_when_its_monitor_is_removed(judge):
    replicas = [scraped("1x30", "a"), scraped("1x12 0x17", "b")]
    failing = [series("wayline_monitor_up", "0x19 stale", "a"), series("wayline_monitor_up", "0x12 stale", "b")]
    judge(replicas + failing, {"11m": ["MonitorFailing"], "18m": ["MonitorFailing"], "22m": []})


def test_a_monitor_without_a_runner_and_a_service_without_a_replica_both_alert(judge):
    runners = series("wayline_monitor_runners", "1x4 0x14 stale", labels={"job": "wayline", "monitor": "shop"})
    firing = {"4m": [], "12m": ["MonitorHasNoRunner"], "30m": ["MonitorHasNoRunner", "WaylineDown"]}
    judge([scraped("1x19 stale"), runners], firing)


def test_an_error_is_not_a_failure(judge):
    results = [series("wayline_monitor_up", "0x30"), series("wayline_monitor_error", "1x14 0x15")]
    judge([scraped("1x30"), *results], {"12m": ["MonitorBroken"], "28m": ["MonitorFailing"]})


def test_errors_between_failures_do_not_keep_an_outage_from_alerting(judge):
    results = [series("wayline_monitor_up", "0x19 1x9"), series("wayline_monitor_error", "0x4 1x4 0x4 1x4 0x9")]
    judge([scraped("1x30"), *results], {"12m": ["MonitorFailing"], "17m": ["MonitorFailing"], "22m": []})


def test_a_service_that_answers_but_can_neither_store_nor_page_alerts(judge):
    channel = {"job": "wayline", "channel": "on-call"}
    inputs = [
        series("wayline_server_up", "1x4 0x9 1x15", labels={"job": "wayline", "server": "postgres"}),
        series("wayline_notifications_undelivered", "0x9 1x20", labels=channel),
        series("wayline_notifications_waiting", "0x9 1x9 0x10", labels=channel),
    ]
    firing = {"4m": [], "9m": ["WaylineCannotStoreResults"], "17m": ["WaylineCannotPage"], "22m": []}
    judge([scraped("1x30"), *inputs], firing)


def test_a_quick_monitor_is_not_late_between_scrapes_nor_while_its_runs_time_out(judge):
    settings = [
        series("wayline_monitor_interval_seconds", "5x30"),
        series("wayline_monitor_longest_run_seconds", "60x30"),
    ]
    runs = series("wayline_monitor_last_run_timestamp_seconds", "-55+60x19 1085x10")
    judge([scraped("1x30"), *settings, runs], {"10m45s": [], "19m45s": [], "22m": ["MonitorNotRunning"]})
