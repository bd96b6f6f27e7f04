"""The tables, one module per domain."""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    # Foreign keys name tables of other modules, so all of them load together.
    importlib.import_module(f"{__name__}.{_module.name}")
