"""What goes between a page and its server at a script's bidding: uploads, downloads, and an action's response."""

import asyncio
import base64
import mimetypes
from contextlib import suppress
from pathlib import Path

from playwright import async_api as playwright

from wayline.service.core.masking.masks import OVERHANG
from wayline.workers.browser.addresses import is_at
from wayline.workers.browser.driver import Driver
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.http_client import MAX_RESPONSE_BYTES, body_text
from wayline.workers.browser.pointer import react
from wayline.workers.browser.polling import Deadline, poll
from wayline.workers.browser.secrets import Secrets
from wayline.workers.browser.selectors import Options, Text, show
from wayline.workers.browser.target import Target

_ANSWERING_SECONDS = 2
_MOST_WATCHED_BYTES = 16 * MAX_RESPONSE_BYTES


class File(Options):
    name: str
    content: str = ""
    base64: str | None = None
    mime_type: str | None = None

    def payload(self) -> playwright.FilePayload:
        try:
            content = self.content.encode() if self.base64 is None else base64.b64decode(self.base64)
        except ValueError as error:
            raise Failure("script", f"app.upload: {self.name} is not base64: {error}") from None
        mime_type = self.mime_type or mimetypes.guess_type(self.name)[0] or "application/octet-stream"
        return {"name": self.name, "mimeType": mime_type, "buffer": content}


async def upload(target: Target, files: list[File]) -> None:
    """Gives files to a file input, or to the chooser that a click on the element opens."""
    payloads = [file.payload() for file in files]
    document, prepared = await target.ready("upload", purpose="upload", direct=False)
    field = document.held if prepared.kind == "input" else (await _open_chooser(target)).element
    async with target.driver.gesture(target.navigation_seconds) as tab:
        await field.set_input_files(payloads, timeout=0)
        await react(tab)


async def _open_chooser(target: Target) -> playwright.FileChooser:
    page = target.driver.tab.page
    choosers = asyncio.Queue[playwright.FileChooser]()

    def note(chooser: playwright.FileChooser) -> None:
        choosers.put_nowait(chooser)

    page.on("filechooser", note)
    try:
        await target.click()
        return await asyncio.wait_for(choosers.get(), max(target.deadline.left, _ANSWERING_SECONDS))
    except TimeoutError:
        raise target.failure("it is no file input, and clicking it opened no file chooser") from None
    finally:
        page.remove_listener("filechooser", note)


async def download(target: Target, secrets: Secrets) -> dict[str, object]:
    driver = target.driver
    driver.wanted_download = wanted = asyncio.get_running_loop().create_future()
    trouble = "clicking it started no download"
    try:
        await target.click()
        async with asyncio.timeout(max(target.deadline.left, _ANSWERING_SECONDS)):
            started = await wanted
            trouble = f"the download of {started.suggested_filename} did not end"
            with driver.translated():
                if failure := await started.failure():
                    raise target.failure(f"the download of {started.suggested_filename} failed: {failure}")
                return await asyncio.to_thread(_downloaded, started.suggested_filename, await started.path(), secrets)
    except TimeoutError:
        raise target.failure(f"{trouble} within {target.deadline.seconds:g}s") from None
    finally:
        driver.wanted_download = None


def _downloaded(name: str, path: Path, secrets: Secrets) -> dict[str, object]:
    """A larger file than a script may read is given by its start, and its whole size."""
    with path.open("rb") as file:
        # Once it is in base64, a short secret and the ends of a long one would not be recognised.
        content = secrets.mask_bytes(file.read(MAX_RESPONSE_BYTES + OVERHANG), MAX_RESPONSE_BYTES)
    size = path.stat().st_size
    path.unlink()
    text = body_text(content, "")
    return {"name": name, "size": size, "text": text, "base64": base64.b64encode(content).decode()}


class WantedResponse(Options):
    url: Text
    method: str | None = None
    status: int | None = None


class ResponseWatch:
    """Hears the responses to requests that a context's pages start from now on."""

    def __init__(self, driver: Driver, wanted: WantedResponse) -> None:
        self._driver = driver
        self._wanted = wanted
        self._requests: list[playwright.Request] = []
        self._bodies: dict[playwright.Request, asyncio.Task[bytes | Failure]] = {}
        self._kept_bytes = 0
        self._listeners = {"request": self._note_request, "response": self._note_response}
        for event, listener in self._listeners.items():
            driver.context.on(event, listener)  # type: ignore[call-overload]

    def close(self) -> None:
        for event, listener in self._listeners.items():
            self._driver.context.remove_listener(event, listener)
        for body in self._bodies.values():
            body.cancel()

    async def response(self, deadline: Deadline) -> dict[str, object]:
        """The first response that fits, after redirects. Its status must be the wanted one, or else below 400."""
        wanted = self._wanted
        what = " ".join(filter(None, (wanted.method and wanted.method.upper(), show(wanted.url))))
        request: playwright.Request | None = None

        async def has_come() -> bool:
            nonlocal request
            request = request or await self._first_fitting()
            while request and request.redirected_to and not self._is_wanted_redirect(request):
                request = request.redirected_to
            if not request or not (response := request.existing_response):
                return bool(request and request.failure)
            redirects = "location" in response.headers and 300 <= response.status < 400
            return not redirects or self._is_wanted_redirect(request)

        if not await poll(self._driver, has_come, deadline) or not request:
            trouble = "it got no answer" if request else "the page sent no such request"
            raise Failure("check", f"waited {deadline.seconds:g}s for a response to {what}; {trouble}")
        if not (response := request.existing_response):
            raise Failure("check", f"{request.method} {request.url} failed: {request.failure}")
        if response.status != wanted.status and (wanted.status or response.status >= 400):
            expected = f", not {wanted.status}" if wanted.status else ""
            raise Failure("check", f"{request.method} {request.url} answered {response.status}{expected}")
        # Playwright gives a request its response a moment before it announces that.
        self._note_response(response)
        text = body_text(await self._body(request, deadline), response.headers.get("content-type", ""))
        return {"url": response.url, "status": response.status, "headers": response.headers, "text": text}

    def _is_wanted_redirect(self, request: playwright.Request) -> bool:
        return bool(request.existing_response and request.existing_response.status == self._wanted.status)

    async def _first_fitting(self) -> playwright.Request | None:
        while self._requests:
            request = self._requests[0]
            fits = await is_at(self._driver, request.url, self._wanted.url)
            del self._requests[0]
            if fits:
                return request
        return None

    async def _body(self, request: playwright.Request, deadline: Deadline) -> bytes:
        """The browser drops a body when its page is left, and a stream has no end. Both read as empty."""
        body: bytes | Failure = b""
        with suppress(TimeoutError, KeyError):
            body = await asyncio.wait_for(self._bodies[request], max(deadline.left, _ANSWERING_SECONDS))
        if isinstance(body, Failure):
            raise body
        return body

    def _note_request(self, request: playwright.Request) -> None:
        wanted = self._wanted.method
        # A request to another origin is preceded by the browser's own OPTIONS, whose answer says nothing about it.
        if request.method == wanted.upper() if wanted else request.method != "OPTIONS":
            self._requests.append(request)

    def _note_response(self, response: playwright.Response) -> None:
        request = response.request
        if request not in self._bodies and request.resource_type not in {"image", "media", "font"}:
            self._bodies[request] = asyncio.create_task(self._read(response))

    async def _read(self, response: playwright.Response) -> bytes | Failure:
        """Reads a body while the browser has it. Only the page can test a RegExp, so then any body may be wanted."""
        if isinstance(self._wanted.url, str) and not await self._leads_to(response.request):
            return b""
        too_large = Failure("bound", f"{response.url} answered with more than {MAX_RESPONSE_BYTES >> 20} MiB")
        length = response.headers.get("content-length", "")
        if length.isdecimal() and int(length) > MAX_RESPONSE_BYTES and response.request.method != "HEAD":
            return too_large
        try:
            body = await response.body()
        except playwright.Error as error:
            # The browser gives up a body that is too large to keep.
            return too_large if "evicted" in error.message else b""
        if len(body) > MAX_RESPONSE_BYTES:
            return too_large
        self._kept_bytes += len(body)
        if self._kept_bytes > _MOST_WATCHED_BYTES:
            most = f"{_MOST_WATCHED_BYTES >> 20} MiB"
            return Failure("bound", f"more than {most} of responses came before {response.url}; give its url as text")
        return body

    async def _leads_to(self, request: playwright.Request) -> bool:
        """Whether the wanted address is the request's, or redirected to it."""
        if await is_at(self._driver, request.url, self._wanted.url):
            return True
        return request.redirected_from is not None and await self._leads_to(request.redirected_from)
