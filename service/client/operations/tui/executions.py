from wayline.service.client.operations.common import ACTIONS
from wayline.service.client.operations.tui.shell import COUNTED

_ROW = "id status result durationMs createdAt journey { id name }"
_EVIDENCE = "evidence { id kind name url }"

EXECUTIONS = f"""
query ($search: String!, $result: Result, $journeyId: ID, $first: Int! = 60, $after: String) {{
  executions(search: $search, result: $result, journeyId: $journeyId, first: $first, after: $after) {{
    nodes {{ {_ROW} }} {COUNTED}
  }}
}}
"""

EXECUTION = f"""
query ($id: ID!) {{
  execution(id: $id) {{
    {_ROW} error baseUrl journeyVersion {ACTIONS} {_EVIDENCE} job {{ id finishedAt logLength }}
    steps {{
      id position scenarioPosition scenarioId scenarioName keyword text path line status durationMs error output snippet
      {_EVIDENCE}
    }}
  }}
}}
"""
