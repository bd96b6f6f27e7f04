from wayline.service.client.operations.tui.shell import COUNTED

PROMISES = f"""
query ($search: String!, $first: Int!, $after: String) {{
  promises(search: $search, first: $first, after: $after) {{
    nodes {{ id status oldestWip {{ owner since ageInDays }} scenarios {{ gates }} }} {COUNTED}
  }}
}}
"""
