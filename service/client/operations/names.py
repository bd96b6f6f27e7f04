from wayline.service.client.operations.common import PAGE

JOURNEY_NAMES = f"query ($after: String) {{ journeys(first: 200, after: $after) {{ nodes {{ id name }} {PAGE} }} }}"

MONITOR_NAMES = f"query ($after: String) {{ monitors(first: 200, after: $after) {{ nodes {{ name }} {PAGE} }} }}"
