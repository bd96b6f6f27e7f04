"""What kind of visitor a browser pretends to be, for `spec.browser` and `app.emulate`."""

import re
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator

from wayline.service.core.project.toml_file import Section


def _locale(tag: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", tag):
        raise ValueError(f"is {tag!r}, but it takes a language tag such as de or de-DE")
    return tag


def _timezone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (LookupError, ValueError, OSError):
        raise ValueError(f"is {name!r}, but it takes the name of a time zone such as Europe/Berlin") from None
    return name


class Emulation(Section):
    locale: Annotated[str, AfterValidator(_locale)] | None = None
    timezone: Annotated[str, AfterValidator(_timezone)] | None = None
    phone: bool = False

    @property
    def emulates(self) -> bool:
        return bool(self.locale or self.timezone or self.phone)
