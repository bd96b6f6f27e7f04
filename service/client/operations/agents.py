from wayline.service.client.operations.common import ERRORS
from wayline.service.client.operations.jobs import JOB_FIELDS

_QUEUED = f"{{ job {{ {JOB_FIELDS} }} {ERRORS} }}"

JOURNEY_DISCOVER = f"""
mutation ($intent: String, $persona: String, $limit: Int! = 10, $model: String) {{
  journeyDiscover(intent: $intent, persona: $persona, limit: $limit, model: $model) {_QUEUED}
}}
"""

JOURNEY_REFINE = f"""
mutation ($id: ID!, $feedback: String, $model: String) {{
  journeyRefine(id: $id, feedback: $feedback, model: $model) {_QUEUED}
}}
"""

JOURNEY_ALIGN = f"""
mutation ($id: ID!, $model: String, $reuse: Boolean! = false) {{
  journeyAlign(id: $id, model: $model, reuse: $reuse) {_QUEUED}
}}
"""

ALIGNMENT = """
query ($id: ID!, $version: Int) {
  alignment(journeyId: $id, version: $version) {
    id journeyId journeyVersion model path text diff notes outdated
    scenarios { position name line scenarioId sourcePath tags }
  }
}
"""

TOKEN_USE = "query ($id: ID!) { job(id: $id) { tokenUse { model requests inputTokens outputTokens budget } } }"
