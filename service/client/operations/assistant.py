from wayline.service.client.operations.common import ERRORS
from wayline.service.client.operations.jobs import JOB_FIELDS

_QUEUED = f"{{ job {{ {JOB_FIELDS} }} {ERRORS} }}"
_MEANS = "$runner: ID, $look: Boolean! = false, $localRun: JSON, $model: String"
_GIVEN = "runner: $runner, look: $look, localRun: $localRun, model: $model"

MONITOR_WRITE = f"""
mutation (
  $intent: String!, $url: String!, $allowHosts: [String!], $name: String, $owner: String, $interval: String,
  $selector: JSON, {_MEANS}
) {{
  monitorWrite(
    intent: $intent, url: $url, allowHosts: $allowHosts, name: $name, owner: $owner, interval: $interval,
    selector: $selector, {_GIVEN}
  ) {_QUEUED}
}}
"""

MONITOR_REPAIR = f"mutation ($id: ID!, {_MEANS}) {{ monitorRepair(id: $id, {_GIVEN}) {_QUEUED} }}"

MONITOR_CHECK = "query ($text: String!) { monitorCheck(text: $text) { errors warnings } }"

MONITOR_FILE = """
query ($id: ID!) {
  monitor(id: $id) {
    name path version status failingSince current { text }
    states { runner { name } result runId error startedAt }
  }
}
"""
