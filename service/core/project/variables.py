"""The plain variables of a target or a monitor, which scripts read with `app.env`."""

import re
from typing import Annotated

from pydantic import AfterValidator

from wayline.service.core.text import storable


def _variables(variables: dict[str, str]) -> dict[str, str]:
    for name, value in variables.items():
        if not re.fullmatch(r"[A-Za-z0-9_-]+", name):
            raise ValueError(f"has {name!r}, but a variable's name takes letters, digits, dashes and underscores")
        if storable(value) != value:
            raise ValueError(f"has a NUL character in {name}; remove it")
    return variables


Variables = Annotated[dict[str, str], AfterValidator(_variables)]
