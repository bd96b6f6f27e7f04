from wayline.service.client.operations.common import ERRORS, PAGE

_TOKEN = "id handle role explore createdAt revokedAt"

VIEWER = "query { viewer { handle role opensEveryProject project { id name } } }"

PROJECTS = (
    f"query ($after: String) {{ projects(first: 200, after: $after) {{ nodes {{ id name createdAt }} {PAGE} }} }}"
)

PROJECT_CREATE = (
    f"mutation ($name: String!) {{ projectCreate(name: $name) {{ project {{ id name }} secret {ERRORS} }} }}"
)

TOKENS = f"query ($after: String) {{ tokens(first: 200, after: $after) {{ nodes {{ {_TOKEN} }} {PAGE} }} }}"

TOKEN_CREATE = f"""
mutation ($handle: String!, $role: Role!, $explore: JSON) {{
  tokenCreate(handle: $handle, role: $role, explore: $explore) {{ token {{ {_TOKEN} }} secret {ERRORS} }}
}}
"""

TOKEN_REVOKE = f"mutation ($id: ID!) {{ tokenRevoke(id: $id) {{ token {{ {_TOKEN} }} {ERRORS} }} }}"
