"""Tells whether a step that failed under a team's suite is the application's problem or the suite's."""

import re

from wayline.service.core.results.model import ScenarioResult, StepResult, first_error

_OF_THE_APPLICATION = re.compile(
    r"time(d)?[ _-]?out|ECONN|ENOTFOUND|EHOSTUNREACH|net::ERR_|fetch failed|socket hang up"
    r"|Connect(ion)? ?(Error|Exception|Refused|Reset|Aborted)|RemoteDisconnected|(HTTP|URL)\w*Error|status code"
    r"|NoSuchElement|ElementNot|StaleElement",
    re.IGNORECASE,
)


def with_blame(scenario: ScenarioResult) -> ScenarioResult:
    """A failed check, a timeout and a failed request are the application's. Any other exception is the suite's."""
    parts = [_blamed(part) for part in scenario.parts]
    return scenario.model_copy(update={"parts": parts, "error": first_error(parts) or scenario.error})


def _blamed(part: StepResult) -> StepResult:
    error = part.error
    if not error or error.cause != "unknown" or part.status == "undefined":
        return part
    # A stack's frames may name anything, such as a function that sets a timeout.
    said = [line for line in error.message.splitlines() if not line[:1].isspace()]
    cause = "action" if _OF_THE_APPLICATION.search(" ".join([error.exception or "", *said])) else "script"
    return part.model_copy(update={"error": error.model_copy(update={"cause": cause})})
