from wayline.service.client.operations.common import ERRORS, PAGE

_SESSION = "id runner { name labels } openedBy trial browser open createdAt endsAt ending"
_PAGE = "result durationMs error { message line } output blocked url snapshot screenshot"

EXPLORATIONS = (
    f"query ($after: String) {{ explorations(first: 200, after: $after) {{ nodes {{ {_SESSION} }} {PAGE} }} }}"
)

EXPLORATION_START = f"""
mutation ($url: String!, $allowHosts: [String!], $viewport: ViewportInput, $runner: ID, $look: Boolean! = false) {{
  explorationStart(url: $url, allowHosts: $allowHosts, viewport: $viewport, runner: $runner, look: $look) {{
    exploration {{ {_SESSION} }} page {{ {_PAGE} }} {ERRORS}
  }}
}}
"""

EXPLORATION_DO = f"""
mutation ($id: ID!, $fragment: String!, $look: Boolean! = false) {{
  explorationDo(id: $id, fragment: $fragment, look: $look) {{ page {{ {_PAGE} }} {ERRORS} }}
}}
"""

EXPLORATION_STOP = f"mutation ($id: ID!) {{ explorationStop(id: $id) {{ exploration {{ {_SESSION} }} {ERRORS} }} }}"

PAIRING_CREATE = f"mutation {{ pairingCreate {{ code expiresAt {ERRORS} }} }}"

MONITOR_TRY = f"""
mutation (
  $text: String!, $path: String! = "monitor.toml", $runner: ID, $look: Boolean! = false, $trees: Boolean! = false
) {{
  monitorTry(text: $text, path: $path, runner: $runner, look: $look) {{
    trial {{
      runner {{ name }} result fileLine warnings screenshot screenshotType
      pages {{ number name label url snapshot tree @include(if: $trees) }}
    }}
    {ERRORS}
  }}
}}
"""

MONITOR_IMPORT_CHROME = f"""
mutation ($name: String!, $recording: String!) {{
  monitorImportChrome(name: $name, recording: $recording) {{ text warnings typedValues {ERRORS} }}
}}
"""
