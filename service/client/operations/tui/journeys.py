from wayline.service.client.operations.common import ACTIONS
from wayline.service.client.operations.tui.shell import COUNTED

_ROW = "id name persona status testState readiness { ready } latestExecution { id status result createdAt }"

JOURNEYS = f"""
query (
  $search: String!, $status: JourneyStatus, $persona: String, $implemented: Boolean, $first: Int! = 60, $after: String
) {{
  journeys(
    search: $search, status: $status, persona: $persona, implemented: $implemented, first: $first, after: $after
  ) {{ nodes {{ {_ROW} }} {COUNTED} }}
}}
"""

JOURNEY = f"""
query ($id: ID!) {{
  journey(id: $id) {{
    {_ROW} description version approvedBy {ACTIONS}
    steps {{
      id name reason implemented changed fault
      scenario {{ id path text background deletedAt feature {{ language }} }}
      pinned {{ text background }}
      proposal {{ id name path status baseText text reason {ACTIONS} wouldGoStale {{ id name }} }}
    }}
    unresolvedFeedback {{ id kind text author stepId stepName resolved }}
    feedback(first: 30) {{ nodes {{ id kind text author stepId stepName resolved }} }}
  }}
}}
"""

STEP_CHOICES = """
query ($text: String!, $proposals: Boolean!) {
  scenarioMatches(text: $text) { id name path text implemented feature { language } }
  proposals(status: PENDING, search: $text, first: 20) @include(if: $proposals) {
    nodes { id subject action name path text }
  }
}
"""
