from wayline.service.client.operations.common import ACTIONS, PAGE
from wayline.service.client.operations.proposals import PROPOSAL_FIELDS
from wayline.service.client.operations.tui.shell import COUNTED

_SCENARIO = "id name implemented"
_FEATURE = "id name path status"

FEATURES = f"""
query ($first: Int!, $after: String) {{
  features(first: $first, after: $after) {{ nodes {{ {_FEATURE} scenarios {{ {_SCENARIO} }} }} {PAGE} }}
  scenarios(first: 0) {{ totalCount }}
}}
"""

SCENARIOS = f"""
query (
  $search: String!, $persona: String, $implemented: Boolean, $covered: Boolean, $first: Int! = 60, $after: String
) {{
  scenarios(
    search: $search, persona: $persona, implemented: $implemented, covered: $covered, first: $first, after: $after
  ) {{ nodes {{ {_SCENARIO} feature {{ {_FEATURE} }} }} {COUNTED} }}
}}
"""

SCENARIO = f"""
query ($id: ID!) {{
  scenario(id: $id) {{
    {_SCENARIO} path line rule tags text background implementedMark deletedAt {ACTIONS}
    feature {{ id name language }} journeys {{ id name status }}
  }}
}}
"""

FEATURE = f"query ($id: ID!) {{ feature(id: $id) {{ {_FEATURE} language personas frozenAt text {ACTIONS} }} }}"

PROPOSALS = f"""
query ($search: String!, $status: ProposalStatus, $first: Int! = 60, $after: String) {{
  proposals(search: $search, status: $status, first: $first, after: $after) {{
    nodes {{ id name action status conflict }} {COUNTED}
  }}
}}
"""

PROPOSAL = f"query ($id: ID!) {{ proposal(id: $id) {{ {PROPOSAL_FIELDS} {ACTIONS} }} }}"
