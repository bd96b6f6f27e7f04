"""The views, and what adds to them. A new module is added to `load`.

| To add | See |
|---|---|
| A view on a number key | `widgets/view.py`; for a list with a preview, `widgets/split_view.py` and `screens/jobs.py` |
| An action on any view or tab | `actions.py` |
| A tab on a journey or an execution | `widgets/tabs.py` |
| A section in a scenario's preview | `screens/scenarios/sections.py` |
| Another kind of run in Runs | `screens/runs/sources.py` |
| A question, a picker or a page of text | `widgets/dialogs.py` |
| A link, a message, the client | `app.py`, which every part has as `shell` |
"""


def load() -> None:
    """Imports every screen, which registers its views, tabs and actions. The footer lists keys in this order."""
    # ruff: noqa: F401, I001
    from wayline.tui.screens import access, audit, everywhere
    from wayline.tui.screens.exploration import actions as exploration_actions
    from wayline.tui.screens import inbox, jobs
    from wayline.tui.screens.journeys import actions as journey_actions, agents, promotion, step_actions
    from wayline.tui.screens.monitors import board, charts, recording, run_now, runs, versions, with_assistant
    from wayline.tui.screens.incidents import channels, quiet, view as incidents_view
    from wayline.tui.screens import promises, proposals, runners
    from wayline.tui.screens.runs import actions as run_actions
    from wayline.tui.screens.scenarios import actions as scenario_actions
