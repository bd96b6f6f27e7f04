from wayline.service.client.operations.common import ERRORS, PAGE

JOB_FIELDS = "id kind title subjectId status attempt outcome error requestedBy createdAt startedAt finishedAt"

JOB = f"query ($id: ID!) {{ job(id: $id) {{ {JOB_FIELDS} }} }}"

JOBS = f"""
query ($status: JobStatus, $after: String) {{
  jobs(status: $status, first: 200, after: $after) {{ nodes {{ {JOB_FIELDS} }} {PAGE} }}
}}
"""

JOB_LOG = f"""
subscription ($id: ID!, $after: Int! = 0) {{
  jobLog(id: $id, after: $after) {{ lines {{ number text at }} job {{ {JOB_FIELDS} }} last }}
}}
"""

JOB_CANCEL = f"mutation ($id: ID!) {{ jobCancel(id: $id) {{ job {{ {JOB_FIELDS} }} {ERRORS} }} }}"

JOB_RETRY = f"mutation ($id: ID!) {{ jobRetry(id: $id) {{ job {{ {JOB_FIELDS} logLength }} {ERRORS} }} }}"
