"""Whether a page or a request is at the address that a script names."""

import re
from urllib.parse import unquote, urljoin, urlsplit

from wayline.workers.browser.driver import Driver
from wayline.workers.browser.selectors import Text

_ROUTE = re.compile(r"#!?(/.*)", re.DOTALL)


async def is_at(driver: Driver, url: str, wanted: Text) -> bool:
    return address_fits(url, wanted) if isinstance(wanted, str) else await driver.test(wanted, url)


def address_fits(url: str, wanted: str) -> bool:
    """Whether `url` is the wanted address or lies below it. People write /café, where the page has /caf%C3%A9."""
    if not wanted.startswith(("/", "http://", "https://", "#/", "#!/")):
        return wanted in url or _readable(wanted) in _readable(url)
    page, route = _apart(_readable(url))
    wanted_page, wanted_route = _apart(_readable(urljoin(url, wanted)))
    if wanted_route:
        return _lies_at(page, wanted_page) and _lies_at(route or "/", wanted_route)
    # The root alone is not every route of an application that keeps its routes behind "#".
    return _lies_at(page, wanted_page) and (not _is_root(wanted_page) or _lies_at(route or "/", "/"))


def _apart(url: str) -> tuple[str, str | None]:
    """The address without its `#/route`, and that route."""
    route = _ROUTE.search(url)
    return (url[: route.start()], route[1]) if route else (url, None)


def _is_root(url: str) -> bool:
    return not any(urlsplit(url.removesuffix("/"))[2:])


def _lies_at(url: str, wanted: str) -> bool:
    start = wanted.removesuffix("/")
    if not url.startswith(start):
        return False
    rest = url.removeprefix(start)
    # Every address lies below the root, so that one must match exactly.
    if _is_root(wanted):
        return rest.removeprefix("/")[:1] in "?#"
    return rest[:1] in "/?#&"


def _readable(url: str) -> str:
    """Unescapes an address. An escaped delimiter stays escaped, since it delimits nothing."""
    return unquote(re.sub("%(?=2[356F]|3F)", "%25", url, flags=re.IGNORECASE))
