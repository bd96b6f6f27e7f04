"""What a row's past results say."""

from datetime import UTC, datetime, timedelta

import pytest

from wayline.service.core.results.history import KEPT_RESULTS, Past, expired, trend_of

START = datetime(2026, 1, 1, tzinfo=UTC)


def history(*results):
    """Each result is a commit and a status, with attempts and a duration where they matter."""
    filled = [(*result, *(1, 1000)[len(result) - 2 :]) for result in results]
    return [Past(number, START + timedelta(hours=number), *result) for number, result in enumerate(filled)]


@pytest.mark.parametrize(
    ("results", "flaky", "commit"),
    [
        ([("a", "failed"), ("a", "passed"), ("b", "passed")], True, "a"),
        ([("a", "passed", 2)], True, "a"),
        ([("a", "failed"), ("b", "passed")], False, None),
        ([("a", "failed", 3)], False, None),
        ([(None, "failed"), (None, "passed")], False, None),
        ([("a", "unknown"), ("a", "passed")], False, None),
    ],
)
def test_flaky_is_a_pass_and_a_failure_on_one_commit(results, flaky, commit):
    trend = trend_of(history(*results))
    assert (trend.flaky, trend.flaky_commit) == (flaky, commit)


@pytest.mark.parametrize(
    ("durations", "slowing"),
    [
        ([1000, 1100, 900, 2000, 2100, 2200], (1000, 2100)),
        ([1000, 1000, 1000, 1000, 1000, 9000], (None, None)),
        ([10, 10, 40, 40], (None, None)),
        ([1000, 5000, 5000], (None, None)),
    ],
)
def test_slower_takes_several_passes_and_a_difference_that_matters(durations, slowing):
    trend = trend_of(history(*(("a", "passed", 1, duration) for duration in durations)))
    assert (trend.usual_duration_ms, trend.recent_duration_ms) == slowing


def test_the_commit_since_which_a_row_fails_outlasts_the_limit():
    results = history(("a", "failed"), ("b", "passed"), ("c", "failed"), *[("d", "failed")] * (KEPT_RESULTS + 1))
    kept = [past for past in results if past not in expired(results)]
    assert (len(kept), trend_of(kept).failing_since_commit) == (KEPT_RESULTS + 1, "c")
