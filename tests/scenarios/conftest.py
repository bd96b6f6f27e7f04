"""How the tag vocabulary reaches pytest. `pytest tests/scenarios -m wip` is the wip pass."""

import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "wip: a scenario that is not trusted yet, and runs only with -m wip")


def pytest_bdd_apply_tag(tag, function):
    marks = {"wip": pytest.mark.wip, "manual": pytest.mark.skip(reason="@manual scenarios never run automatically")}
    return marks[tag](function) if tag in marks else function


def pytest_runtest_setup(item):
    if item.get_closest_marker("wip") and item.config.option.markexpr != "wip":
        pytest.skip("@wip scenarios do not gate")
