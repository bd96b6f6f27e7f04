"""How a monitor names a team's suite, and the scenarios in it. None of this holds a step or a command."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from wayline.service.core.project.toml_file import Section

MAX_SUITE_TIMEOUT_SECONDS = 15 * 60
REVISION_LENGTH = 16
_ADDRESS = "suite:"


def check_suite_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]{0,62}", name):
        raise ValueError(
            f"is {name!r}, but a suite's name takes up to 63 letters, digits, dots, dashes and underscores"
        )
    return name


def suite_address(name: str) -> str:
    """What stands for a suite where a browser has an address, and among a runner's abilities."""
    return _ADDRESS + name


def suite_in(address: str) -> str | None:
    return address.removeprefix(_ADDRESS) if address.startswith(_ADDRESS) else None


def _tag_expression(tags: str) -> str:
    import cucumber_tag_expressions

    try:
        cucumber_tag_expressions.parse(tags)
    except cucumber_tag_expressions.TagExpressionError as error:
        raise ValueError(f"is not a tag expression: {str(error).splitlines()[0]}") from None
    return tags


SuiteName = Annotated[str, AfterValidator(check_suite_name)]
_Words = Annotated[str, Field(max_length=1000, pattern=r"^[^\x00]*$")]
TagExpression = Annotated[_Words, AfterValidator(_tag_expression)]


class PinnedFile(Section):
    path: _Words
    revision: Annotated[str, Field(pattern=f"^[0-9a-f]{{{REVISION_LENGTH}}}$")]
    """The start of the hash of what it does."""


class PinnedScenario(PinnedFile):
    name: _Words
