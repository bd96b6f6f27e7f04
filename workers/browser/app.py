"""The parent's side of `app`: each call of `api.d.ts` that touches the browser, with its arguments checked."""

import asyncio
import base64
import mimetypes
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import cache
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import urljoin

from pydantic import ConfigDict, Field, ValidationError, validate_call
from pydantic.alias_generators import to_camel

from wayline.service.core.results.model import Activity
from wayline.workers.browser import waiting
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.contexts import Contexts
from wayline.workers.browser.driver import Driver, Element, Gesture
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.requests import RequestOptions
from wayline.workers.browser.selectors import Options, Selector, show
from wayline.workers.browser.snapshot import snapshot_text
from wayline.workers.browser.waiting import Address, Expectation, WaitOptions

Method = Callable[..., Awaitable[Any]]
M = TypeVar("M", bound=Method)
Tally = Literal["actions", "reads", "checks"]
CALLS: dict[str, tuple[Method, tuple[Tally, ...]]] = {}
PAGELESS_CALLS = {"request", "secret", "env", "wait", "as"}
"""The calls of `CALLS` that work without a browser."""


class File(Options):
    name: str
    content: str = ""
    base64: str | None = None
    mime_type: str | None = None


class Click(WaitOptions):
    click_count: Annotated[Literal[1, 2, 3], Field(alias="count")] = 1
    button: Literal["left", "middle", "right"] = "left"
    modifiers: list[Literal["Alt", "Control", "ControlOrMeta", "Meta", "Shift"]] = []


class DialogAnswer(Options):
    accept: bool = True
    text: str | None = None


def _call(*tallies: Tally) -> Callable[[M], M]:
    def register(method: M) -> M:
        CALLS[to_camel(method.__name__.rstrip("_"))] = (method, tallies)
        return method

    return register


@cache
def _validated(method: Method) -> Method:
    return validate_call(config=ConfigDict(coerce_numbers_to_str=True))(method)


class App:
    def __init__(self, contexts: Contexts, budget: Budget, activity: Activity) -> None:
        self._contexts = contexts
        self._budget = budget
        self._activity = activity

    async def dispatch(self, name: str, arguments: list[Any]) -> object:
        method, tallies = CALLS[name]
        for tally in tallies:
            setattr(self._activity, tally, getattr(self._activity, tally) + 1)
        try:
            return await _validated(method)(self, *arguments)
        except ValidationError as error:
            raise Failure("script", f"app.{name}: {_complaint(error)}") from None

    @property
    def _driver(self) -> Driver:
        return self._contexts.driver

    def _seconds(self, options: WaitOptions | None) -> float:
        return self._budget.wait_timeout if options is None or options.timeout is None else options.timeout / 1000

    async def _perform(
        self, gesture: Gesture, selector: Selector, options: WaitOptions | None, *values: object, **how: object
    ) -> None:
        seconds = self._seconds(options)
        await waiting.only_match(self._driver, selector, seconds, hidden_too=gesture == "set_input_files")
        try:
            await self._driver.perform(gesture, selector, max(seconds, 2), *values, **how)
        except Failure as failure:
            raise Failure(failure.cause, f"{selector}: {failure.message}") from None

    async def _element(self, selector: Selector, options: WaitOptions | None) -> Element:
        await waiting.only_match(self._driver, selector, self._seconds(options))
        if not (found := await self._look(selector)):
            raise Failure("action", f"{selector} went away while it was read")
        return found[0]

    async def _look(self, selector: Selector) -> list[Element]:
        return await waiting.once_settled(self._driver, lambda: self._driver.describe(selector))

    @_call("actions")
    async def navigate(self, url: str) -> None:
        url = urljoin(self._contexts.site.start_url, url)
        if self._contexts.secrets.held_in(url):
            raise Failure("script", "app.navigate takes no secret; only app.fill and app.request do")
        self._contexts.guard.require(url)
        await self._driver.navigate(url)

    @_call("actions")
    async def reload(self) -> None:
        await self._driver.navigate(None)

    @_call("actions")
    async def click(self, selector: Selector, options: Click | None = None) -> None:
        how = options.model_dump(exclude={"timeout"}, exclude_defaults=True, by_alias=False) if options else {}
        await self._perform("click", selector, options, **how)

    @_call("actions")
    async def click_at(self, x: float, y: float) -> None:
        await self._driver.click_at(x, y)

    @_call("actions")
    async def hover(self, selector: Selector, options: WaitOptions | None = None) -> None:
        await self._perform("hover", selector, options)

    @_call("actions")
    async def fill(self, selector: Selector, value: str, options: WaitOptions | None = None) -> None:
        secrets = self._contexts.secrets
        if not secrets.held_in(value):
            await self._perform("fill", selector, options, value)
            return
        seconds = self._seconds(options)
        await waiting.only_match(self._driver, selector, seconds)
        await self._driver.fill_secret(selector, max(seconds, 2), lambda url: secrets.reveal(value, url))

    @_call("actions")
    async def clear(self, selector: Selector, options: WaitOptions | None = None) -> None:
        await self._perform("fill", selector, options, "")

    @_call("actions")
    async def press(self, target: str | Selector, key: str | None = None, options: WaitOptions | None = None) -> None:
        if key is not None:
            await self._perform("press", Selector.model_validate(target), options, key)
        elif isinstance(target, str):
            await self._driver.press(target)
        else:
            raise Failure("script", 'app.press needs a key, such as "Enter"')

    @_call("actions")
    async def select(self, selector: Selector, choice: str | list[str], options: WaitOptions | None = None) -> None:
        await self._perform("select_option", selector, options, choice)

    @_call("actions")
    async def check(self, selector: Selector, options: WaitOptions | None = None) -> None:
        await self._perform("set_checked", selector, options, True)

    @_call("actions")
    async def uncheck(self, selector: Selector, options: WaitOptions | None = None) -> None:
        await self._perform("set_checked", selector, options, False)

    @_call("actions")
    async def upload(self, selector: Selector, files: File | list[File], options: WaitOptions | None = None) -> None:
        payloads = [_payload(file) for file in (files if isinstance(files, list) else [files])]
        await self._perform("set_input_files", selector, options, payloads)

    @_call("actions")
    async def drag(self, source: Selector, target: Selector, options: WaitOptions | None = None) -> None:
        seconds = self._seconds(options)
        for selector in (source, target):
            await waiting.only_match(self._driver, selector, seconds)
        await self._driver.drag(source, target, max(seconds, 2))

    @_call("actions")
    async def close_popup(self) -> None:
        await self._driver.close_page()

    @_call("reads")
    async def request(self, method: str, url: str, options: RequestOptions | None = None) -> object:
        contexts = self._contexts
        method = method.upper()
        self._activity.actions += method not in {"GET", "HEAD"}
        url = urljoin(contexts.site.start_url, url)
        options = options or RequestOptions()
        return (await contexts.requests.send(contexts.visitor, method, url, options)).model_dump()

    @_call("reads", "checks")
    async def wait_for(self, target: dict[str, Any] | str, options: Expectation | None = None) -> None:
        if isinstance(target, dict) and "url" in target:
            address = Address.model_validate(target)
            if not address.url:
                raise Failure("script", "app.waitFor: url is empty, so every address would match")
            if extra := sorted(options.model_fields_set - {"timeout"}) if options else []:
                raise Failure("script", f"app.waitFor: an address takes no option {extra[0]}")
            await waiting.expect_address(self._driver, address.url, self._seconds(options or address))
        else:
            selector = Selector.model_validate(target)
            await waiting.expect(self._driver, selector, options or Expectation(), self._seconds(options))

    @_call("reads")
    async def find(self, selector: Selector) -> object:
        found = await self._look(selector)
        self._activity.glances += not found
        return asdict(found[0]) if found else None

    @_call("reads")
    async def count(self, selector: Selector) -> int:
        count = await waiting.once_settled(self._driver, lambda: self._driver.count(selector))
        self._activity.glances += not count
        return count

    @_call("reads")
    async def text(self, selector: Selector, options: WaitOptions | None = None) -> str:
        return (await self._element(selector, options)).text

    @_call("reads")
    async def value(self, selector: Selector, options: WaitOptions | None = None) -> str | None:
        return (await self._element(selector, options)).value

    @_call("reads")
    async def attribute(self, selector: Selector, name: str, options: WaitOptions | None = None) -> str | None:
        return (await self._element(selector, options)).attributes.get(name)

    @_call("reads")
    async def url(self) -> str:
        return self._driver.url

    @_call("reads")
    async def snapshot(self, selector: Selector | None = None) -> str:
        if selector:
            await waiting.only_match(self._driver, selector, self._budget.wait_timeout)
        tree = await waiting.once_settled(self._driver, lambda: self._driver.tree(selector))
        return snapshot_text(self._contexts.secrets.mask_within(tree))

    @_call("reads")
    async def dialogs(self) -> list[str]:
        return self._driver.dialogs

    @_call()
    async def answer_dialogs(self, answer: DialogAnswer) -> None:
        self._driver.accept_dialogs = answer.accept
        self._driver.dialog_answer = answer.text

    @_call()
    async def as_(self, name: str) -> None:
        await self._contexts.open(name)
        await self._contexts.start()

    @_call()
    async def secret(self, name: str) -> str:
        return self._contexts.secrets.stand_in(name)

    @_call()
    async def env(self, name: str) -> str:
        variables = self._contexts.site.env
        if name not in variables:
            known = ", ".join(variables) or "none"
            remedy = "set it in the target's env or the monitor's spec.env"
            raise Failure("script", f"there is no variable {name}; {remedy}. The variables here are: {known}")
        return variables[name]

    @_call()
    async def wait(self, milliseconds: Annotated[float, Field(ge=0)]) -> None:
        self._budget.spend_wait(milliseconds)
        await asyncio.sleep(milliseconds / 1000)


def _payload(file: File) -> dict[str, object]:
    try:
        content = file.content.encode() if file.base64 is None else base64.b64decode(file.base64)
    except ValueError as error:
        raise Failure("script", f"app.upload: {file.name} is not base64: {error}") from None
    mime_type = file.mime_type or mimetypes.guess_type(file.name)[0] or "application/octet-stream"
    return {"name": file.name, "mimeType": mime_type, "buffer": content}


def _complaint(error: ValidationError) -> str:
    details = error.errors()[0]
    # The first positional argument is the App itself, so a script's arguments count from 1.
    place = " ".join(
        f"argument {part}" if isinstance(part, int) else part for part in details["loc"] if "[" not in str(part)
    )
    if details["type"] == "extra_forbidden":
        return f"there is no option {details['loc'][-1]}"
    if details["type"] == "model_type":
        return f"{place} must be an object in braces, not {show(details['input'])[:80]}".lstrip()
    return f"{place}: {details['msg'].removeprefix('Value error, ')}".removeprefix(": ")
