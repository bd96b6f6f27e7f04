from datetime import UTC, datetime

import pytest

from wayline.service.core.errors import BadInput
from wayline.service.core.monitors.model import Spec
from wayline.service.core.monitors.secret_use import SecretUse
from wayline.service.core.monitors.uptime import read_history_start
from wayline.service.core.text import percentage

NOW = datetime(2030, 2, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("share", "text"), [(None, "unknown"), (1, "100%"), (0.99999999999999, "99.99%"), (0.29, "29.00%"), (0, "0.00%")]
)
def test_only_a_perfect_uptime_reads_100_percent(share, text):
    assert percentage(share) == text


@pytest.mark.parametrize("since", ["36h", "1d12h", "2030-01-31", "2030-01-31T02:00+02:00"])
def test_a_period_starts_a_duration_ago_or_at_a_date(since):
    assert read_history_start(since, NOW) == datetime(2030, 1, 31, tzinfo=UTC)


@pytest.mark.parametrize(
    ("since", "says"),
    [("401d", "kept for 400 days"), ("999999999d", "400 days"), ("2031-01-01", "future"), ("1w", "such as 12h or 30d")],
)
def test_a_period_that_history_cannot_answer_is_refused(since, says):
    with pytest.raises(BadInput, match=says):
        read_history_start(since, NOW)


def test_a_runner_lacks_a_secret_that_has_no_value_for_any_of_the_monitors_hosts():
    script = r"""
      // app.secret("OLD")
      app.secret("api-key"); app.secret('SSO'); app.secret(`PIN`); app.secret(name);
      const step = { text: "I fill in \"Password\" with the secret \"PASSWORD\"" };"""
    http = {"baseUrl": "https://shop.test/", "allowHosts": ["*.login.test"]}
    use = SecretUse.of(Spec.model_validate({"interval": "1m", "selector": {}, "http": http, "script": script}))

    held = {"API_KEY": ["staging.shop.test"], "SSO": ["eu.login.test"], "PIN": ["*.test"]}

    assert use.lacking(held) == ["API_KEY", "PASSWORD"]
    assert use.lacking(None) == []
