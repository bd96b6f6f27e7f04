from wayline.service.client.operations.common import ERRORS, PAGE
from wayline.service.client.operations.jobs import JOB_FIELDS

_EXECUTION = "id status result error durationMs createdAt baseUrl journeyVersion journey { id name }"

EXECUTION = f"""
query ($id: ID!) {{
  execution(id: $id) {{
    {_EXECUTION} job {{ id }} evidence {{ id kind name url }}
    steps {{
      position scenarioPosition scenarioId scenarioName keyword text path line status durationMs error output snippet
      evidence {{ id kind name url }}
    }}
  }}
}}
"""

EXECUTIONS = f"""
query ($journeyId: ID, $after: String) {{
  executions(journeyId: $journeyId, first: 200, after: $after) {{ nodes {{ {_EXECUTION} }} {PAGE} }}
}}
"""

JOURNEY_RUN = f"""
mutation ($id: ID!, $target: String) {{
  journeyRun(id: $id, target: $target) {{ execution {{ {_EXECUTION} }} job {{ {JOB_FIELDS} }} {ERRORS} }}
}}
"""
