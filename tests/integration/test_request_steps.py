"""Features about an API, written in ready-made steps, and the variables of their targets."""

import json

import pytest

from wayline.service.core.monitors.read import read_monitor

ORDERS = """\
Feature: Orders
  Scenario: Place one
    Given I use the secret "TOKEN" as a bearer token
    When I send a POST request to "/orders" with JSON:
      \"""
      { "item": "{env:ITEM}" }
      \"""
    And I save the JSON at "id" as "order"
    And I send a GET request to "/orders/{saved:order}"
    Then the response status should be 200
    And the response header "Content-Type" should contain "json"
    And the response should contain "paid"
    And the response should arrive within 60000 ms
    And the JSON at "lines[0].item" should be "{env:ITEM}"
    And the JSON at "paid" should be false
    And the JSON at "lines" should have 1 item
    And the JSON at "id" should exist
    And the JSON should include:
      \"""
      { "lines": [{ "count": 2 }] }
      \"""

  @no-browser
  Scenario: In the project's own words
    Then there is an order
"""
WRONG = {
    "the response status should be 201": "the status 201, but found 200",
    'the response should contain "refund"': '"refund"',
    'the response header "ETag" should contain "1"': "but found nothing",
    'the JSON at "id" should be "7"': "but found 7",
    'the JSON at "lines[0]" should be {"count": 2}': "at lines[0]",
    'the JSON at "lines" should have 2 items': "a list of 2",
    'the JSON at "lines[0].constructor" should exist': "but found nothing",
    'the JSON should include:\n"""\n{"lines": []}\n"""': "expected",
}


@pytest.fixture
def shop(cli, web):
    """A working copy aimed at an API, on a machine without a browser."""
    order = {"id": 7, "paid": False, "lines": [{"item": 'Tea "Earl"', "count": 2}]}
    web.pages["/orders"] = web.pages["/orders/7"] = (200, {"Content-Type": "application/json"}, json.dumps(order))
    cli.settings |= {"WAYLINE_BROWSER": "/no/such/browser"}
    cli.settings |= {"WAYLINE_SECRET_TOKEN": "tiger-lily", "WAYLINE_SECRET_TOKEN_HOSTS": "127.0.0.1"}
    (cli.cwd / "wayline.toml").write_text(f"[target]\nbaseUrl = '{web.url}'\nenv = {{ ITEM = 'Tea \"Earl\"' }}")
    steps = cli.cwd / "user-journey-tests" / "step_definitions"
    steps.mkdir(parents=True)
    (steps / "own.js").write_text('Then("there is an order", () => app.assert(app.request("GET", "/orders/7").ok));')
    return cli


def test_a_feature_about_requests_runs_without_a_browser(shop, web):
    (shop.cwd / "orders.feature").write_text(ORDERS)

    assert shop.json("test", "orders.feature")["result"] == "passed"

    assert [visit.path for visit in web.visits] == ["/orders", "/orders/7", "/orders/7"]
    assert json.loads(web.visits[0].body) == {"item": 'Tea "Earl"'}
    assert [visit.headers.get("authorization") for visit in web.visits] == ["Bearer tiger-lily"] * 2 + [None]


def test_each_check_fails_on_a_wrong_answer(shop):
    scenarios = [
        f'Scenario: {n}\nWhen I send a GET request to "/orders/7"\nThen {step}' for n, step in enumerate(WRONG)
    ]
    (shop.cwd / "wrong.feature").write_text("\n".join(["Feature: Wrong", *scenarios]))

    result = shop.json("test", "wrong.feature", status=1)

    for scenario, says in zip(result["scenarios"], WRONG.values(), strict=True):
        sending, checking = scenario["steps"]
        assert (sending["status"], checking["status"]) == ("passed", "failed")
        assert says in checking["error"]["message"]


def test_monitor_new_writes_either_kind_and_each_fails_on_an_error_page(cli, web):
    cli("monitor", "new", "api", "--url", web.url)
    cli("monitor", "new", "page", "--url", web.url, "--browser")
    cli("monitor", "new", "api", "--url", web.url, status=1)
    assert "must be an http or https address" in cli("monitor", "new", "bad", "--url", "shop.test", status=2).stderr

    spec = read_monitor("api.toml", (cli.cwd / "monitors/api.toml").read_bytes()).monitor.spec
    assert (spec.http.base_url, spec.browser, spec.script) == (web.url, None, "")
    assert cli.json("monitor", "run", "monitors/api.toml")["result"] == "passed"
    web.pages["/"] = (503, {}, "<h1>Away</h1>")
    for name in ("api", "page"):
        assert "503" in cli.json("monitor", "run", f"monitors/{name}.toml", status=1)["error"]["message"]
