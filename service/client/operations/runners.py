from wayline.service.client.operations.common import ERRORS, PAGE

_RUNNER = """
id name labels status problems explore exploreSessions pairedBy concurrency monitorCount load overloaded platform
browserVersion browserSandboxed spooled appliedHash desiredHash upToDate seenAt
"""

RUNNERS = f"""
query ($after: String, $search: String! = "") {{
  runners(first: 200, after: $after, search: $search) {{ nodes {{ {_RUNNER} }} {PAGE} }}
}}
"""

RUNNER_REMOVE = f"mutation ($id: ID!) {{ runnerRemove(id: $id) {{ runner {{ {_RUNNER} }} {ERRORS} }} }}"

CHECK_IN = f"mutation ($input: JSON!) {{ runnerCheckIn(input: $input) {{ configurationHash time {ERRORS} }} }}"

LEAVE = f"mutation {{ runnerLeave {{ {ERRORS} }} }}"

CONFIGURATION = "query { runnerConfiguration }"

WORK = "subscription { runnerWork { configurationHash explorations requests { id kind arguments } } }"

RUN_REPORT = f"""
mutation ($report: JSON!, $sentAt: DateTime!) {{ runReport(report: $report, sentAt: $sentAt) {{ receipt {ERRORS} }} }}
"""

REQUEST_CLAIM = f"mutation ($id: ID!) {{ runnerRequestClaim(id: $id) {{ {ERRORS} }} }}"

REQUEST_PROGRESS = f"""
mutation ($id: ID!, $entries: [JSON!]!) {{ runnerRequestProgress(id: $id, entries: $entries) {{ {ERRORS} }} }}
"""

REQUEST_ANSWER = f"""
mutation ($id: ID!, $answer: JSON, $refusal: String) {{
  runnerRequestAnswer(id: $id, answer: $answer, refusal: $refusal) {{ {ERRORS} }}
}}
"""
