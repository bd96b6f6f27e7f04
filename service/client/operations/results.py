from wayline.service.client.operations.common import ERRORS, PAGE

_SOURCE = "id os commitSha cliVersion runUrl ranAt"
RESULT_FIELDS = f"os passName status attempts durationMs error rowsRun rowsPassed outdated source {{ {_SOURCE} }}"

RESULTS_IMPORT = f"""
mutation ($reports: [ReportInput!]!, $os: String!, $commitSha: String, $cliVersion: String, $runUrl: String) {{
  resultsImport(reports: $reports, os: $os, commitSha: $commitSha, cliVersion: $cliVersion, runUrl: $runUrl) {{
    resultImport {{ {_SOURCE} runErrors matchedCount unmatchedCount unmatched {{ path line name reason }} }}
    changed markedCount {ERRORS}
  }}
}}
"""

LAST_RESULTS = f"""
query ($scenarioId: ID, $os: String, $passName: String, $status: ScenarioStatus, $after: String) {{
  lastResults(scenarioId: $scenarioId, os: $os, passName: $passName, status: $status, first: 200, after: $after) {{
    nodes {{ {RESULT_FIELDS} scenario {{ id path line name }} }} {PAGE}
  }}
}}
"""
