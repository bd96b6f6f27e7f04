"""The views, and what adds to them. Every module here is imported at start, so there is no list to edit.

| To add | See |
|---|---|
| A view on a number key | `widgets/view.py`; for a list with a preview, `widgets/browser.py` and `screens/jobs.py` |
| An action on any view or tab | `actions.py` |
| A tab on a journey or an execution | `widgets/tabs.py` |
| A section in a scenario's preview | `widgets/sections.py` |
| Another kind of run in Runs | `screens/runs/sources.py` |
| A question, a picker or a page of text | `widgets/dialogs.py` |
| A link, a message, the client | `app.py`, which every part has as `shell` |
"""

import importlib
import pkgutil


def load() -> None:
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        importlib.import_module(module.name)
