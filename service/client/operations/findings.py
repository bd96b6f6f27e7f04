from wayline.service.client.operations.common import ERRORS, PAGE

_CHECK = "inputsDigest definitionCount stepsChecked errorCount warningCount infoCount checkedAt"
_FINDING = "code severity path line message featureId scenarioId outdated"

LAST_CHECK = f"query {{ lastCheck {{ {_CHECK} }} }}"

CHECK_RECORD = f"""
mutation ($findings: [FindingInput!]!, $inputsDigest: String!, $definitionCount: Int!, $stepsChecked: Boolean!) {{
  checkRecord(
    findings: $findings, inputsDigest: $inputsDigest, definitionCount: $definitionCount, stepsChecked: $stepsChecked
  ) {{ check {{ {_CHECK} }} {ERRORS} }}
}}
"""

FINDINGS = f"""
query ($featureId: ID, $scenarioId: ID, $severity: Severity, $after: String) {{
  findings(featureId: $featureId, scenarioId: $scenarioId, severity: $severity, first: 200, after: $after) {{
    nodes {{ {_FINDING} }} totalCount {PAGE}
  }}
}}
"""
