"""`app.request`: HTTP with a visitor's cookies, where every hop answers to the guard and to the secrets' hosts."""

import json
import time
from typing import Annotated, Any
from urllib.parse import urlencode, urljoin, urlsplit

from pydantic import Field

from wayline.workers.browser.cookies import Visitor, read_cookie
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.guard import Guard
from wayline.workers.browser.hosts import host_of
from wayline.workers.browser.http_client import MAX_RESPONSE_BYTES, Request, Response, exchange, milliseconds
from wayline.workers.browser.secrets import Secrets
from wayline.workers.browser.selectors import Options
from wayline.workers.browser.upstream import basic_login
from wayline.workers.engine_api.evidence import Evidence

_MOST_REDIRECTS = 10
_EVIDENCE_CHARACTERS = 16_000


class Login(Options):
    username: str
    password: str = ""


class RequestOptions(Options):
    headers: dict[str, str] = {}
    auth: Login | None = None
    timeout: Annotated[float, Field(ge=0)] | None = None
    form: dict[str, str | bool | list[str]] | None = None
    body: str | None = None
    json_body: Any = None

    model_config = Options.model_config | {"alias_generator": lambda name: name.removesuffix("_body")}


class Requests:
    """Sends the requests of one run or execution, and remembers what they showed."""

    def __init__(self, guard: Guard, secrets: Secrets) -> None:
        self.certificate_days_left: float | None = None
        """The fewest days that any certificate had left."""
        self._guard = guard
        self._secrets = secrets
        self._latest: tuple[str, Response] | None = None

    async def send(self, visitor: Visitor, method: str, url: str, options: RequestOptions) -> Response:
        """The answer at the end of the redirects, with its whole body."""
        response = await self.follow(visitor, method, url, options)
        if response.bytes > MAX_RESPONSE_BYTES:
            raise Failure("bound", f"{response.url} answered with more than {MAX_RESPONSE_BYTES >> 20} MiB")
        return response

    async def follow(self, visitor: Visitor, method: str, url: str, options: RequestOptions) -> Response:
        """As `send`, but a body that is too large is cut short. The total time covers every hop."""
        began = time.monotonic()
        asked = url
        for _ in range(_MOST_REDIRECTS + 1):
            response = await self._hop(visitor, method, url, options)
            if response.status not in {301, 302, 303, 307, 308} or "location" not in response.headers:
                response.timings.total_ms = milliseconds(time.monotonic() - began)
                return response
            previous = url
            url = _redirected(url, response.headers["location"])
            self._secrets.check_redirect(asked, url)
            if response.status < 307:
                method = "HEAD" if method == "HEAD" else "GET"
                options = RequestOptions(headers=options.headers, auth=options.auth)
            if urlsplit(url)[:2] != urlsplit(previous)[:2]:
                options = options.model_copy(update={"headers": {}, "auth": None})
        raise Failure("action", f"{url} redirects more than {_MOST_REDIRECTS} times")

    @property
    def latest(self) -> Response | None:
        return self._latest[1] if self._latest else None

    def start_afresh(self) -> None:
        self._latest = None

    def evidence(self) -> Evidence | None:
        """The latest answer, which stands in for the page where there is none. Its cookies are left out."""
        if not self._latest:
            return None
        method, response = self._latest
        lines = [f"{method} {response.url} answered {response.status}"]
        lines += [f"{name}: {value}" for name, value in response.headers.items() if name != "set-cookie"]
        text = self._secrets.mask("\n".join([*lines, "", response.text]), _EVIDENCE_CHARACTERS)
        return Evidence(self._secrets.mask(response.url), None, text, None)

    async def _hop(self, visitor: Visitor, method: str, url: str, options: RequestOptions) -> Response:
        self._guard.require(url)
        self._latest = None
        content_type, body = _encode(options, self._secrets, url)
        headers = await visitor.headers_for(url) | content_type | self._own_headers(options, url)
        request = Request(method, self._secrets.reveal(url, url), host_of(url), headers, body)
        response = await exchange(request)
        self._latest = (method, response)
        if (days := response.certificate_days_left) is not None:
            self.certificate_days_left = min(days, self.certificate_days_left or days)
        for header in response.cookies:
            if cookie := read_cookie(header, url):
                await visitor.keep(cookie)
        return response

    def _own_headers(self, options: RequestOptions, url: str) -> dict[str, str]:
        headers = {key.lower(): value for key, value in self._secrets.reveal(options.headers, url).items()}
        if not options.auth:
            return headers
        login = basic_login(*self._secrets.reveal([options.auth.username, options.auth.password], url))
        if self._secrets.held_in(options.auth):
            self._secrets.hide(login.removeprefix("Basic "))
        return headers | {"authorization": login}


def _redirected(url: str, location: str) -> str:
    try:
        return urljoin(url, location)
    except ValueError:
        raise Failure("action", f"{url} redirects to {location}, which is not an address") from None


def _encode(options: RequestOptions, secrets: Secrets, url: str) -> tuple[dict[str, str], bytes | None]:
    if options.json_body is not None:
        return {"content-type": "application/json"}, json.dumps(secrets.reveal(options.json_body, url)).encode()
    if options.form is not None:
        fields = {key: json.dumps(value) if isinstance(value, bool) else value for key, value in options.form.items()}
        encoded = urlencode(secrets.reveal(fields, url), doseq=True)
        return {"content-type": "application/x-www-form-urlencoded"}, encoded.encode()
    if options.body is None:
        return {}, None
    return {"content-type": "application/octet-stream"}, secrets.reveal(options.body, url).encode()
