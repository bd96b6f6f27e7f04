from wayline.service.client.operations.common import ACTIONS
from wayline.service.client.operations.jobs import JOB_FIELDS
from wayline.service.client.operations.tui.shell import COUNTED

JOBS = f"""
query ($search: String!, $status: JobStatus, $after: String) {{
  jobs(search: $search, status: $status, first: 60, after: $after) {{ nodes {{ id title status createdAt }} {COUNTED} }}
}}
"""

JOB = f"query ($id: ID!) {{ job(id: $id) {{ {JOB_FIELDS} logLength {ACTIONS} }} }}"

AUDIT = f"""
query ($search: String!, $after: String) {{
  audit(search: $search, first: 60, after: $after) {{
    nodes {{ id: cursor kind subjectId summary actor at }} {COUNTED}
  }}
}}
"""

INBOX = f"""
query ($search: String!, $after: String) {{
  inbox(search: $search, first: 60, after: $after) {{ nodes {{ kind subjectId title detail since }} {COUNTED} }}
}}
"""
