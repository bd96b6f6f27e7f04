from wayline.service.client.operations.common import ERRORS, PAGE
from wayline.service.client.operations.files import REPORT

_SUMMARY = "id subject action status name path scenarioId author reason createdAt conflict"
PROPOSAL_FIELDS = f"""
{_SUMMARY} baseText text currentText reviewedBy reviewedAt reviewNote supersededById revertsId
wouldGoStale {{ id name }} waitingJourneys {{ id name }}
warnings assertionChanges {{ kind line text newLine newText }}
"""
_RESULT = f"proposal {{ {PROPOSAL_FIELDS} }} {ERRORS}"

PROPOSALS = f"""
query ($status: ProposalStatus, $after: String) {{
  proposals(status: $status, first: 200, after: $after) {{ nodes {{ {_SUMMARY} }} {PAGE} }}
}}
"""

PROPOSAL = f"query ($id: ID!) {{ proposal(id: $id) {{ {PROPOSAL_FIELDS} }} }}"

PROPOSE_CREATE = f"""
mutation ($feature: ID!, $text: String!, $reason: String! = "", $rule: String) {{
  proposalCreateScenario(featureId: $feature, text: $text, reason: $reason, rule: $rule) {{ {_RESULT} }}
}}
"""

PROPOSE_UPDATE = f"""
mutation ($scenario: ID!, $text: String!, $reason: String! = "") {{
  proposalUpdateScenario(scenarioId: $scenario, text: $text, reason: $reason) {{ {_RESULT} }}
}}
"""

PROPOSE_DELETE = f"""
mutation ($scenario: ID!, $reason: String! = "") {{
  proposalDeleteScenario(scenarioId: $scenario, reason: $reason) {{ {_RESULT} }}
}}
"""

PROPOSE_MONITOR = f"""
mutation ($text: String!, $reason: String! = "", $version: Int) {{
  proposalSaveMonitor(text: $text, reason: $reason, expectedVersion: $version) {{ {_RESULT} }}
}}
"""

PROPOSAL_ACCEPT = f"mutation ($id: ID!) {{ proposalAccept(id: $id) {{ {_RESULT} {REPORT} }} }}"

PROPOSAL_REJECT = (
    f"""mutation ($id: ID!, $note: String! = "") {{ proposalReject(id: $id, note: $note) {{ {_RESULT} }} }}"""
)

PROPOSAL_REVERT = f"""
mutation ($id: ID!, $reason: String! = "") {{ proposalRevert(id: $id, reason: $reason) {{ {_RESULT} }} }}
"""
