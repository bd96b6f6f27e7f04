"""Every module in `tests/fixtures` is a plugin, so its fixtures serve all tests."""

import gc
import pkgutil

import pytest
from hypothesis import settings

from tests import fixtures

pytest_plugins = [module.name for module in pkgutil.iter_modules(fixtures.__path__, "tests.fixtures.")]
pytest.register_assert_rewrite(*pytest_plugins)

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

# As in the `wayline` command: searching all the imported modules for garbage, again and again, is costly.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()
