from wayline.service.client.operations.common import ACTIONS, PAGE

COUNTED = f"totalCount {PAGE}"

SESSION = f"""
query {{ eventCursor viewer {{ handle role scenarioProposalsEnabled project {{ id name }} {ACTIONS} }} }}
"""

WAITING = "query { inbox(first: 0) { totalCount } }"
