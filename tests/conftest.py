"""Every module in `tests/fixtures` is a plugin, so its fixtures serve all tests."""

import gc
import os
import pkgutil
from pathlib import Path

import pytest
from hypothesis import settings

from tests import fixtures

pytest_plugins = [module.name for module in pkgutil.iter_modules(fixtures.__path__, "tests.fixtures.")]
pytest.register_assert_rewrite(*pytest_plugins)

settings.register_profile("repeatable", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("repeatable")

# Playwright's driver starts with every browser, and would compile its code each time.
os.environ.setdefault("NODE_COMPILE_CACHE", str(Path(__file__).parents[1] / "build" / "node-cache"))

# However starved the machine is, a failure that a test expects stays one. The tests of pauses unset this.
os.environ["WAYLINE_IGNORE_PAUSES"] = "1"

# As in the `wayline` command: searching all the imported modules for garbage, again and again, is costly.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
