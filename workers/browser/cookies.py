"""Whom a request comes from: a browser context, or a script that has no page."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.cookiejar import parse_ns_headers  # type: ignore[attr-defined]
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import urlsplit

from wayline.workers.browser.hosts import canonical, host_of
from wayline.workers.browser.upstream import is_this_machine

if TYPE_CHECKING:
    from playwright import async_api as playwright


@dataclass(frozen=True, slots=True)
class Cookie:
    name: str
    value: str
    domain: str
    """A host, or with a leading dot that host and those below it."""
    path: str
    expires: float | None
    secure: bool
    http_only: bool
    same_site: str

    @property
    def expired(self) -> bool:
        return self.expires is not None and self.expires <= time.time()

    def goes_to(self, url: str) -> bool:
        address = urlsplit(url)
        host = host_of(url)
        path = address.path or "/"
        is_below = path == self.path or path.startswith(f"{self.path.removesuffix('/')}/")
        is_safe = not self.secure or address.scheme == "https" or is_this_machine(host)
        return _covers(self.domain, host) and is_below and is_safe and not self.expired


def read_cookie(header: str, url: str) -> Cookie | None:
    """The cookie of a Set-Cookie header; None if it is malformed, or names a domain that the host is not in."""
    parsed = parse_ns_headers([header])
    if not parsed or parsed[0][0][1] is None:
        return None
    (name, value), *pairs = parsed[0]
    attributes = {key.lower(): text for key, text in pairs}
    host = host_of(url)
    named = canonical((attributes.get("domain") or "").removeprefix("."))
    domain = f".{named}" if "." in named else host
    if named not in {"", host} and not ("." in named and _covers(domain, host)):
        return None
    expires = attributes.get("expires")
    with suppress(TypeError, ValueError):
        expires = time.time() + int(attributes.get("max-age"))  # type: ignore[arg-type]
    path = attributes.get("path") or ""
    same_site = (attributes.get("samesite") or "").title()
    return Cookie(
        name=name,
        value=value,
        domain=domain,
        path=path if path.startswith("/") else urlsplit(url).path.rpartition("/")[0] or "/",
        expires=expires,
        secure="secure" in attributes,
        http_only="httponly" in attributes,
        same_site=same_site if same_site in {"Strict", "None"} else "Lax",
    )


def _covers(domain: str, host: str) -> bool:
    return f".{host}".endswith(domain) if domain.startswith(".") else host == domain


class Visitor(Protocol):
    async def headers_for(self, url: str) -> dict[str, str]:
        """The headers that every request of the visitor to that address has, such as its cookies."""

    async def keep(self, cookie: Cookie) -> None:
        """Stores a cookie. One that has expired removes its namesake."""


@dataclass
class PagelessVisitor:
    cookies: dict[tuple[str, str, str], Cookie] = field(default_factory=dict)

    async def headers_for(self, url: str) -> dict[str, str]:
        return _cookie_header([(cookie.name, cookie.value) for cookie in self.cookies.values() if cookie.goes_to(url)])

    async def keep(self, cookie: Cookie) -> None:
        self.cookies[cookie.domain, cookie.path, cookie.name] = cookie


@dataclass
class PageVisitor:
    """A browser context, whose cookies and user agent its requests share."""

    context: "playwright.BrowserContext"
    user_agent: str | None = None

    async def headers_for(self, url: str) -> dict[str, str]:
        cookies = [(cookie["name"], cookie["value"]) for cookie in await self.context.cookies(url)]
        self.user_agent = self.user_agent or await self._browsers_user_agent()
        return {"user-agent": self.user_agent} | _cookie_header(cookies)

    async def keep(self, cookie: Cookie) -> None:
        from playwright.async_api import Error

        fields: Any = {"name": cookie.name, "value": cookie.value, "domain": cookie.domain, "path": cookie.path}
        fields |= {"secure": cookie.secure, "httpOnly": cookie.http_only, "sameSite": cookie.same_site}
        if cookie.expires is not None:
            fields["expires"] = max(cookie.expires, 1)
        with suppress(Error):  # a browser ignores a cookie that breaks its rules
            await self.context.add_cookies([fields])

    async def _browsers_user_agent(self) -> str:
        assert self.context.browser
        session = await self.context.browser.new_browser_cdp_session()
        version = await session.send("Browser.getVersion")
        await session.detach()
        return str(version["userAgent"])


def _cookie_header(cookies: list[tuple[str, str]]) -> dict[str, str]:
    # A header is sent as Latin-1, and a page may have written any text into a cookie.
    pairs = "; ".join(f"{name}={value}" for name, value in cookies)
    return {"cookie": pairs.encode().decode("latin-1")} if pairs else {}
