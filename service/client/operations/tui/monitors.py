from wayline.service.client.operations.common import ACTIONS
from wayline.service.client.operations.tui.shell import COUNTED

_LINE = """
id name status failingSince
source { outdated }
states { result overdueAt runner { id name status overloaded } }
"""

BOARD = f"""
query (
  $search: String!, $failing: Boolean, $overdue: Boolean, $outdated: Boolean, $runner: ID, $first: Int!, $after: String
) {{
  monitors(
    search: $search, failing: $failing, overdue: $overdue, outdated: $outdated, runner: $runner, worstFirst: true,
    first: $first, after: $after
  ) {{ nodes {{ {_LINE} recentResults {{ result durationMs }} }} {COUNTED} }}
}}
"""

TALLY = """
query {
  all: monitors(first: 0) { totalCount }
  failing: monitors(failing: true, first: 0) { totalCount }
  overdue: monitors(overdue: true, first: 0) { totalCount }
  outdated: monitors(outdated: true, first: 0) { totalCount }
  runners(first: 200) { nodes { id name status overloaded } }
}
"""

MONITOR = f"""
query ($id: ID!) {{
  monitor(id: $id) {{
    {_LINE} path version owner description startUrl selector intervalSeconds timeoutSeconds {ACTIONS}
    source {{ journeyName journeyVersion journey {{ id }} }}
    states {{ runId startedAt error durationMs failingSince skippedRuns runner {{ load seenAt }} }}
    recentResults {{ result durationMs runnerId }}
  }}
}}
"""

MONITOR_NAMES = "query ($search: String!) { monitors(search: $search, first: 60) { nodes { id name } } }"

MONITOR_SCRIPT = "query ($id: ID!) { monitor(id: $id) { current { script } } }"

VERSIONS = f"""
query ($id: ID!) {{
  monitor(id: $id) {{ versions(first: 50) {{ nodes {{ version text createdBy createdAt }} {COUNTED} }} }}
}}
"""

_RUN_LINE = "id result startedAt durationMs triggeredBy monitor { id name } runner { id name }"

RUNS = f"""
query ($search: String!, $result: Result, $monitorId: ID, $runnerId: ID, $first: Int! = 60, $after: String) {{
  runs(search: $search, result: $result, monitor: $monitorId, runner: $runnerId, first: $first, after: $after) {{
    nodes {{ {_RUN_LINE} }} {COUNTED}
  }}
}}
"""

RUN = f"""
query ($id: ID!) {{
  run(id: $id) {{
    {_RUN_LINE} monitorVersion error scriptLine fileLine output blocked pageUrl evidenceError
    monitor {{ keepsEvidence source {{ journey {{ id name }} }} }}
    steps {{ text: name status: result durationMs }}
    version {{ path script }}
    origin {{ gherkinStep scenarioId scenarioName promiseIds }}
    evidence {{ id kind name url }}
  }}
}}
"""
