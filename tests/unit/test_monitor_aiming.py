"""Aiming a monitor at another address."""

import pytest

from tests.fixtures.monitors import monitor_file
from wayline.service.core.monitors.aiming import aimed_at
from wayline.service.core.monitors.read import read_monitor
from wayline.service.core.project.project_file import Target
from wayline.workers.browser.barred import barred_now, barring


def _aimed(own, base, script=";", known=()):
    ((path, text),) = monitor_file("m", script, url=own).items()
    return aimed_at(read_monitor(path, text.encode()).monitor.spec, Target(base_url=base), known)


@pytest.mark.parametrize(
    ("own", "base", "known", "url"),
    [
        ("https://shop.test", "http://new.test:8000/", [], "http://new.test:8000/"),
        ("https://shop.test/cart?a=1", "http://new.test", [], "http://new.test/cart?a=1"),
        ("https://shop.test/cart", "http://new.test/pr-7/", [], "http://new.test/pr-7/cart"),
        ("https://shop.test/app/cart", "http://new.test/app/", [], "http://new.test/app/cart"),
        ("https://shop.test/live/cart", "http://new.test/", ["https://shop.test/live/"], "http://new.test/cart"),
        ("https://shop.test/lively", "http://new.test/", ["https://shop.test/live"], "http://new.test/lively"),
    ],
)
def test_a_monitor_keeps_its_path_under_the_new_address(own, base, known, url):
    assert _aimed(own, base, known=known).start_url == url


def test_its_address_is_replaced_in_its_script_and_no_other_is():
    script = 'go("https://shop.test/a", "https://shop.test.org/", "https://shop.test:444/", "https://shop.test")'
    aimed = _aimed("https://shop.test/", "http://new.test/", script).script
    assert aimed == 'go("http://new.test/a", "https://shop.test.org/", "https://shop.test:444/", "http://new.test")\n'


def test_own_addresses_are_barred_on_both_usual_ports_but_never_the_one_aimed_at():
    own = ["https://Shop.test/", "http://127.0.0.1:81/", "http://localhost:82/x"]
    with barring(own, but_not="http://127.0.0.1:82/"):
        assert barred_now().endpoints == {("shop.test", 80), ("shop.test", 443), ("localhost", 81)}
    assert not barred_now().covers(own[0])


def test_on_the_host_aimed_at_a_monitors_own_path_is_barred():
    with barring(["https://shop.test/"], but_not="https://shop.test/pr-7/"):
        assert [barred_now().covers(f"https://shop.test/{path}") for path in ("orders", "pr-77", "pr-7", "pr-7/a")] == [
            True,
            True,
            False,
            False,
        ]
