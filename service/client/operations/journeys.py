from wayline.service.client.operations.common import ERRORS, PAGE

JOURNEY_FIELDS = """
id name persona description status version
steps { id position name reason scenarioId proposalId implemented changed fault }
readiness { ready missing { position name } }
"""
_PAYLOAD = f"{{ journey {{ {JOURNEY_FIELDS} }} {ERRORS} }}"

JOURNEYS = f"""
query ($status: JourneyStatus, $persona: String, $implemented: Boolean, $search: String! = "", $after: String) {{
  journeys(status: $status, persona: $persona, implemented: $implemented, search: $search, first: 100, after: $after) {{
    nodes {{ {JOURNEY_FIELDS} testState }} {PAGE}
  }}
}}
"""

JOURNEY = f"""
query ($id: ID!) {{
  journey(id: $id) {{
    {JOURNEY_FIELDS} testState approvedBy approvedAt
    steps {{ scenario {{ path line text background deletedAt }} pinned {{ text background }} }}
    unresolvedFeedback {{ id kind text stepName author createdAt }}
  }}
}}
"""

JOURNEY_HISTORY = """
query ($id: ID!) {
  journey(id: $id) { versions(first: 200) { nodes { version name summary createdBy createdAt steps { name } } } }
}
"""

JOURNEY_COMPARISON = """
query ($id: ID!, $old: Int!, $new: Int) {
  journey(id: $id) { comparison(old: $old, new: $new) { change name oldPosition newPosition } }
}
"""

JOURNEY_SAVE = f"""
mutation ($input: JourneyInput!, $id: ID, $version: Int) {{
  journeySave(input: $input, id: $id, expectedVersion: $version) {_PAYLOAD}
}}
"""

JOURNEY_APPROVE = (
    f"mutation ($id: ID!, $version: Int) {{ journeyApprove(id: $id, expectedVersion: $version) {_PAYLOAD} }}"
)

JOURNEY_ARCHIVE = (
    f"mutation ($id: ID!, $version: Int) {{ journeyArchive(id: $id, expectedVersion: $version) {_PAYLOAD} }}"
)

JOURNEY_RESTORE = f"mutation ($id: ID!) {{ journeyRestore(id: $id) {_PAYLOAD} }}"

JOURNEY_MOVE_STEP = f"""
mutation ($id: ID!, $version: Int!, $position: Int!, $to: Int!) {{
  journeyMoveStep(id: $id, expectedVersion: $version, position: $position, to: $to) {_PAYLOAD}
}}
"""

JOURNEY_REMOVE_STEP = f"""
mutation ($id: ID!, $version: Int!, $position: Int!) {{
  journeyRemoveStep(id: $id, expectedVersion: $version, position: $position) {_PAYLOAD}
}}
"""

JOURNEY_REPLACE_STEP = f"""
mutation ($id: ID!, $version: Int!, $position: Int!, $step: StepInput!) {{
  journeyReplaceStep(id: $id, expectedVersion: $version, position: $position, step: $step) {_PAYLOAD}
}}
"""

JOURNEY_ADD_STEP = f"""
mutation ($id: ID!, $version: Int!, $step: StepInput!, $position: Int, $before: Boolean! = false) {{
  journeyAddStep(id: $id, expectedVersion: $version, step: $step, position: $position, before: $before) {_PAYLOAD}
}}
"""

JOURNEY_RENAME = f"""
mutation ($id: ID!, $version: Int!, $name: String!) {{
  journeyRename(id: $id, expectedVersion: $version, name: $name) {_PAYLOAD}
}}
"""

JOURNEY_UNDO = f"mutation ($id: ID!, $version: Int!) {{ journeyUndo(id: $id, expectedVersion: $version) {_PAYLOAD} }}"

JOURNEY_COMMENT = f"""
mutation ($id: ID!, $text: String!, $stepId: ID, $rescope: Boolean! = false) {{
  journeyComment(id: $id, text: $text, stepId: $stepId, rescope: $rescope) {_PAYLOAD}
}}
"""
