from wayline.service.client.operations.common import ERRORS, PAGE

_SCENARIO = "id path line name tags implemented"
_FEATURE = "id path name language personas status version frozenAt"

SCENARIOS = f"""
query (
  $search: String! = "", $tag: String, $persona: String, $implemented: Boolean, $covered: Boolean, $after: String
) {{
  scenarios(
    search: $search, tag: $tag, persona: $persona, implemented: $implemented, covered: $covered
    first: 200, after: $after
  ) {{ nodes {{ {_SCENARIO} }} {PAGE} }}
}}
"""

SCENARIO = f"""
query ($id: ID!) {{
  scenario(id: $id) {{
    {_SCENARIO} rule text background deletedAt feature {{ id name personas }} journeys {{ id name status }}
  }}
}}
"""

SCENARIO_MARK = f"""
mutation ($id: ID!, $implemented: Boolean) {{
  scenarioMark(id: $id, implemented: $implemented) {{ scenario {{ {_SCENARIO} implementedMark }} {ERRORS} }}
}}
"""

FEATURES = f"query ($after: String) {{ features(first: 200, after: $after) {{ nodes {{ {_FEATURE} }} {PAGE} }} }}"

FEATURE = f"query ($id: ID!) {{ feature(id: $id) {{ {_FEATURE} text asIsText }} }}"

FEATURE_SET_STATUS = f"""
mutation ($id: ID!, $status: FeatureStatus!) {{
  featureSetStatus(id: $id, status: $status) {{ feature {{ {_FEATURE} }} {ERRORS} }}
}}
"""

FEATURE_FREEZE = f"mutation ($id: ID!) {{ featureFreeze(id: $id) {{ feature {{ {_FEATURE} }} {ERRORS} }} }}"

PERSONAS = "query { personas { name featureCount } }"
