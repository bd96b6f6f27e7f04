"""Why a script cannot pass."""

from wayline.service.core.results.verdicts import Cause


class Failure(Exception):
    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause: Cause = cause
        self.message = message


class Unsettled(Failure):
    """The page could not answer now, as in the middle of a navigation. A wait asks again."""

    def __init__(self, message: str) -> None:
        super().__init__("action", message)
