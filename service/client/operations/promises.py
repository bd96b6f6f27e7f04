from wayline.service.client.operations.common import PAGE
from wayline.service.client.operations.results import RESULT_FIELDS

_WIP = "{ owner since ageInDays }"
_PROMISE = f"id status oldestWip {_WIP} journeys {{ id name status }} monitors {{ id name status }}"

PROMISES = f"""
query ($search: String! = "", $after: String) {{
  promises(search: $search, first: 200, after: $after) {{
    nodes {{ {_PROMISE} scenarios {{ scenario {{ id name }} }} }} totalCount {PAGE}
  }}
}}
"""

PROMISE = f"""
query ($id: ID!) {{
  promise(id: $id) {{
    {_PROMISE}
    scenarios {{ scenario {{ id name path line implemented }} gates wip {_WIP} lastResults {{ {RESULT_FIELDS} }} }}
  }}
}}
"""
