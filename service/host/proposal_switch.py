"""Scenario proposals are off until the service's operator turns them on."""

from wayline.service.core.errors import Refused
from wayline.service.host import settings


def proposals_are_on() -> bool:
    return settings.flag("ENABLE_SCENARIO_PROPOSALS")


def why_no_proposals() -> Refused | None:
    if proposals_are_on():
        return None
    return Refused("scenario proposals are off; start the service with WAYLINE_ENABLE_SCENARIO_PROPOSALS=true")
