from datetime import datetime

import strawberry

from wayline.service.api.fields import Backed, column, described, object_type
from wayline.service.db.tables import verdicts as tables
from wayline.service.db.tables.verdicts import ScenarioVerdict


@object_type
class LastVerdict(Backed):
    """What `wayline prove` last found of a scenario."""

    row: strawberry.Private[tables.LastVerdict]
    verdict: ScenarioVerdict = column("PROVEN if a changed copy of the scenario failed a check; UNPROVEN if it passed.")
    reason: str = column("The change that the scenario noticed or missed, or why none decided.")
    waiver: str | None = column("The reason in the working copy's waiver of the scenario, if it has one.")
    recorded_by: str = column("Who sent the verdict.")
    recorded_at: datetime = column("When the verdict was sent.")
    outdated: bool = described("Whether the scenario's steps have changed since the proof.")
