"""Every module in `tests/fixtures` is a plugin, so its fixtures serve all tests."""

import pkgutil

from hypothesis import settings

from tests import fixtures

pytest_plugins = [module.name for module in pkgutil.iter_modules(fixtures.__path__, "tests.fixtures.")]

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")
