from wayline.service.client.operations.common import ACTIONS
from wayline.service.client.operations.replays import BUG_FIELDS, REPLAY_FIELDS
from wayline.service.client.operations.tests import TEST_FIELDS

TESTS = f"""
query ($id: ID!) {{
  journey(id: $id) {{ test {{ {TEST_FIELDS} }} }}
  journeyReplay(journeyId: $id) {{ {REPLAY_FIELDS} }}
  bugs(journeyId: $id, first: 30) {{ nodes {{ {BUG_FIELDS} }} }}
  alignment(journeyId: $id) {{ journeyVersion model sourceText text notes outdated }}
  jobs(subjectId: $id, first: 30) {{ nodes {{ id kind status error }} }}
}}
"""

PROMOTION = f"""
query ($id: ID!) {{ promotion(journeyId: $id) {{ job {{ id status outcome error createdAt }} {ACTIONS} }} }}
"""
