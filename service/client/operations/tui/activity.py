from wayline.service.client.operations.common import ACTIONS
from wayline.service.client.operations.jobs import JOB_FIELDS
from wayline.service.client.operations.tui.shell import COUNTED

JOBS = f"""
query ($search: String!, $status: JobStatus, $first: Int! = 60, $after: String) {{
  jobs(search: $search, status: $status, first: $first, after: $after) {{
    nodes {{ id title status createdAt }} {COUNTED}
  }}
}}
"""

JOB = f"query ($id: ID!) {{ job(id: $id) {{ {JOB_FIELDS} logLength page {{ title url snapshot }} {ACTIONS} }} }}"

AUDIT = f"""
query ($search: String!, $first: Int! = 60, $after: String) {{
  audit(search: $search, first: $first, after: $after) {{
    nodes {{ id: cursor kind subjectId summary actor at }} {COUNTED}
  }}
}}
"""

INBOX = f"""
query ($search: String!, $first: Int! = 60, $after: String) {{
  inbox(search: $search, first: $first, after: $after) {{ nodes {{ kind subjectId title detail since }} {COUNTED} }}
}}
"""
