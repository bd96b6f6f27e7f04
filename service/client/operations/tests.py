from wayline.service.client.operations.common import ERRORS
from wayline.service.client.operations.jobs import JOB_FIELDS

TEST_FIELDS = """
id journeyVersion status label blockedBy outdated gatesPassed model path files texts changedFiles acceptedAt
job { id } execution { id }
proof {
  holds warnings
  scenarios { name line verdict reason blocks waiver waiverLapsed thens { keyword text line verdict detail warnings } }
}
review { criterion met comment }
stepsLeft { scenario step reason blocks }
"""

TEST = f"query ($id: ID!) {{ journeyTest(id: $id) {{ {TEST_FIELDS} }} }}"

JOURNEY_TEST = f"query ($id: ID!) {{ journey(id: $id) {{ name test {{ {TEST_FIELDS} }} }} }}"

JOURNEY_GENERATE = f"""
mutation ($id: ID!, $model: String, $target: String) {{
  journeyGenerate(id: $id, model: $model, target: $target) {{ test {{ id }} job {{ {JOB_FIELDS} }} {ERRORS} }}
}}
"""

JOURNEY_WAIVE = f"""
mutation ($id: ID!, $scenario: String!, $reason: String!) {{
  journeyWaive(id: $id, scenario: $scenario, reason: $reason) {{ test {{ {TEST_FIELDS} }} {ERRORS} }}
}}
"""
