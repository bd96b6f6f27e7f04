from wayline.service.client.operations.common import ACTIONS, ERRORS, PAGE
from wayline.service.client.operations.files import REPORT

_ROW = """
id name path version owner description status failingSince intervalSeconds timeoutSeconds selector
source { journeyId journeyName journeyVersion outdated }
states {
  result runId error startedAt durationMs failingSince passedRuns failedRuns errorRuns skippedRuns
  runner { id name labels status load overloaded }
}
recentResults { runId runnerId result startedAt durationMs }
"""
_RUN_ROW = "id result startedAt durationMs triggeredBy monitorVersion error monitor { id name } runner { id name }"
_RUN = f"""
{_RUN_ROW} scriptLine fileLine output blocked pageUrl evidenceError
steps {{ name durationMs result }}
version {{ path script }}
origin {{ gherkinStep scenarioId scenarioName promiseIds }}
evidence {{ id kind name mediaType size url }}
"""
_REQUEST = f"id status progress error runner {{ id name }} run {{ {_RUN} }}"

MONITORS = f"""
query ($after: String, $search: String! = "", $failing: Boolean, $outdated: Boolean, $journeyId: ID, $runner: ID) {{
  monitors(
    first: 200, after: $after, search: $search, failing: $failing, outdated: $outdated, journeyId: $journeyId,
    runner: $runner
  ) {{ nodes {{ {_ROW} }} {PAGE} }}
}}
"""

MONITOR = f"""
query ($id: ID!) {{
  monitor(id: $id) {{
    {_ROW} startUrl keepsEvidence {ACTIONS}
    current {{ script }}
    versions(first: 20) {{ nodes {{ version hash createdBy createdAt }} }}
  }}
}}
"""

MONITOR_ROLLBACK = f"""
mutation ($id: ID!, $version: Int, $expectedVersion: Int) {{
  monitorRollback(id: $id, version: $version, expectedVersion: $expectedVersion) {{
    monitor {{ id name path version }} {REPORT} {ERRORS}
  }}
}}
"""

MONITOR_RUN = f"""
mutation ($id: ID!, $runner: ID) {{ monitorRun(id: $id, runner: $runner) {{ requests {{ {_REQUEST} }} {ERRORS} }} }}
"""

RUN_PROGRESS = f"subscription ($id: ID!) {{ runnerRequest(id: $id) {{ {_REQUEST} }} }}"

RUNS = f"""
query (
  $first: Int! = 200, $after: String, $monitor: ID, $runner: ID, $result: Result, $manual: Boolean,
  $search: String! = ""
) {{
  runs(
    first: $first, after: $after, monitor: $monitor, runner: $runner, result: $result, manual: $manual, search: $search
  ) {{ nodes {{ {_RUN_ROW} }} {PAGE} }}
}}
"""

RUN = f"query ($id: ID!) {{ run(id: $id) {{ {_RUN} }} }}"
