from wayline.service.client.operations.common import ACTIONS
from wayline.service.client.operations.tui.shell import COUNTED

_LINE = "id name labels status load overloaded monitorCount"
_MONITORS = "nodes { id name states { result overdueAt runner { id } } }"

RUNNERS = f"""
query ($search: String!, $after: String) {{
  runners(search: $search, first: 100, after: $after) {{ nodes {{ {_LINE} }} {COUNTED} }}
}}
"""

RUNNER = f"""
query ($id: ID!) {{
  runner(id: $id) {{
    {_LINE} problems explore concurrency platform browserVersion browserSandboxed spooled appliedHash desiredHash
    upToDate seenAt exploreSessions openSessions pairedBy {ACTIONS}
  }}
  failing: monitors(runner: $id, failing: true, first: 20) {{ {_MONITORS} }}
  others: monitors(runner: $id, failing: false, first: 20) {{ {_MONITORS} }}
}}
"""
