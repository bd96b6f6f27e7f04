from wayline.service.client.operations.common import ACTIONS, ERRORS, PAGE
from wayline.service.client.operations.jobs import JOB_FIELDS

REPLAY_FIELDS = f"opened reviewedBy reviewedAt evidence {{ url }} execution {{ id createdAt }} {ACTIONS}"
BUG_FIELDS = f"""
id status description executionId actionNumber action step scenarioId scenarioName locator pageUrl reportedBy createdAt
fixFailure replayId note closedBy closedAt journey {{ id name }} job {{ id }} {ACTIONS}
"""
_REPLAY = f"replay {{ {REPLAY_FIELDS} }} {ERRORS}"
_BUG = f"bug {{ {BUG_FIELDS} }} {ERRORS}"
_JOB = f"job {{ {JOB_FIELDS} }} {ERRORS}"

REPLAY = f"query ($id: ID!) {{ replay(executionId: $id) {{ {REPLAY_FIELDS} }} }}"

JOURNEY_REPLAY = f"query ($id: ID!) {{ journeyReplay(journeyId: $id) {{ {REPLAY_FIELDS} }} }}"

REPLAY_OPEN = f"mutation ($id: ID!) {{ replayOpen(executionId: $id) {{ {_REPLAY} }} }}"

REPLAY_REVIEW = f"mutation ($id: ID!) {{ replayReview(executionId: $id) {{ {_REPLAY} }} }}"

BUG = f"query ($id: ID!) {{ bug(id: $id) {{ {BUG_FIELDS} }} }}"

BUGS = f"""
query ($journeyId: ID, $closed: Boolean, $after: String) {{
  bugs(journeyId: $journeyId, closed: $closed, first: 200, after: $after) {{ nodes {{ {BUG_FIELDS} }} {PAGE} }}
}}
"""

BUG_REPORT = f"""
mutation ($executionId: ID!, $description: String!, $action: Int, $locator: String) {{
  bugReport(executionId: $executionId, description: $description, action: $action, locator: $locator) {{ {_BUG} }}
}}
"""

BUG_FIX = f"mutation ($id: ID!, $model: String) {{ bugFix(id: $id, model: $model) {{ {_JOB} }} }}"

BUG_MARK_FIXED = f'mutation ($id: ID!, $note: String! = "") {{ bugMarkFixed(id: $id, note: $note) {{ {_JOB} }} }}'

BUG_DISMISS = f'mutation ($id: ID!, $note: String! = "") {{ bugDismiss(id: $id, note: $note) {{ {_BUG} }} }}'

JOURNEY_PROMOTE = f"""
mutation (
  $id: ID!, $target: String, $name: String, $interval: String, $selector: JSON, $owner: String,
  $timeout: String, $dryRun: Boolean! = false
) {{
  journeyPromote(
    id: $id, target: $target, name: $name, interval: $interval, selector: $selector, owner: $owner, dryRun: $dryRun,
    timeout: $timeout
  ) {{ {_JOB} }}
}}
"""
