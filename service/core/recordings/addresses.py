"""The addresses in a recording: which can be opened, their hosts, and how to recognise them on a later run."""

import re
from itertools import takewhile
from urllib.parse import SplitResult, urlsplit

from pydantic import TypeAdapter

from wayline.service.core.project.project_file import HostPattern, WebUrl
from wayline.service.core.text import printable

_WEB_URL = TypeAdapter(WebUrl)
_HOST = TypeAdapter(HostPattern)


def web_address(url: str | None) -> SplitResult | None:
    """The address without its user name and password, or None if a run cannot open it, as with chrome://newtab/."""
    try:
        address = urlsplit(_WEB_URL.validate_python(printable(url or "")))
        _HOST.validate_python(host_of(address))
    except ValueError:
        return None
    return address._replace(netloc=address.netloc.rpartition("@")[2])


def host_of(address: SplitResult) -> str:
    host = address.hostname or ""
    return f"[{host}]" if ":" in host else host


def landmark(address: SplitResult, start: SplitResult) -> str:
    """What `app.waitFor({ url })` can expect on every run: no query, and nothing from the number in /orders/17 on."""
    first, *rest = address.path.removeprefix("/").split("/")
    path = "/".join(["", first, *takewhile(lambda part: not re.search(r"\d", part), rest)])
    return path if address[:2] == start[:2] else f"{address.scheme}://{address.netloc}{path}"
