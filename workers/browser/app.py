"""The parent's side of `app`: each call of `api.d.ts` that touches the browser, with its arguments checked."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import asdict
from functools import cache
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import urljoin

from pydantic import ConfigDict, Field, ValidationError, validate_call
from pydantic.alias_generators import to_camel

from wayline.service.core.monitors.emulation import Emulation
from wayline.service.core.results.model import Activity
from wayline.service.core.text import counted
from wayline.workers.browser import keyboard, pointer, transfers, waiting
from wayline.workers.browser.addresses import is_at
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.contexts import Contexts
from wayline.workers.browser.documents import Element, Purpose, find
from wayline.workers.browser.driver import NAVIGATION_SECONDS, Driver
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.hosts import origin_of
from wayline.workers.browser.pointer import Direction
from wayline.workers.browser.polling import ANSWER_SECONDS, Deadline, once_settled, poll
from wayline.workers.browser.requests import Login, RequestOptions
from wayline.workers.browser.selectors import Options, Selector, Text, own_part, show
from wayline.workers.browser.snapshot import snapshot_text
from wayline.workers.browser.target import Target
from wayline.workers.browser.transfers import File, ResponseWatch, WantedResponse
from wayline.workers.browser.waiting import Address, Expectation, Milliseconds, WaitOptions

Method = Callable[..., Awaitable[Any]]
M = TypeVar("M", bound=Method)
_MOST_OVERLAYS = 16
Tally = Literal["actions", "reads", "checks"]
CALLS: dict[str, tuple[Method, tuple[Tally, ...]]] = {}
SETUP_CALLS = {"secret", "oneTimeCode", "env", "authenticate", "emulate", "dismiss"}
"""The calls of `CALLS` that do not load the start page, so that they can come before it."""
PAGELESS_CALLS = {"request", "wait", "as", *SETUP_CALLS}
"""The calls of `CALLS` that work without a browser."""


class Typing(WaitOptions):
    delay: Annotated[Milliseconds, Field(le=1000)] = 0


class Scrolling(WaitOptions):
    direction: Direction = "down"
    by: Annotated[float, Field(gt=0, le=1e7)] | None = None
    until: Selector | None = None


class At(Options):
    url: Text


class Realm(Options):
    url: str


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
        self._watches: dict[int, ResponseWatch] = {}

    async def dispatch(self, name: str, arguments: list[Any]) -> object:
        method, tallies = CALLS[name]
        for tally in tallies:
            setattr(self._activity, tally, getattr(self._activity, tally) + 1)
        try:
            return await _validated(method)(self, *arguments)
        except ValidationError as error:
            raise Failure("script", f"app.{name}: {complaint(error)}") from None

    def close(self) -> None:
        while self._watches:
            self._watches.popitem()[1].close()

    @property
    def _driver(self) -> Driver:
        return self._contexts.driver

    def _seconds(self, options: WaitOptions | None) -> float:
        return self._budget.wait_timeout if options is None or options.timeout is None else options.timeout / 1000

    def _target(self, selector: Selector, options: WaitOptions | None) -> Target:
        hurried = options is not None and options.timeout is not None
        return Target(self._driver, selector, Deadline(self._seconds(options)), hurried)

    async def _element(self, selector: Selector, options: WaitOptions | None, purpose: Purpose) -> Element:
        await self._target(selector, options).ready("hold", purpose=purpose)
        if not (found := await self._look(selector, purpose)):
            raise Failure("action", f"{selector} went away while it was read")
        return found[0]

    async def _look(self, selector: Selector, purpose: Purpose) -> list[Element]:
        async def describe() -> list[Element]:
            return await (await find(self._driver, selector, purpose)).describe(front=True)

        found = await once_settled(self._driver, describe)
        return [element.for_script(self._contexts.secrets) for element in found[:1]]

    @_call("actions")
    async def navigate(self, url: str, options: WaitOptions | None = None) -> None:
        url = urljoin(self._contexts.site.start_url, url)
        if self._contexts.secrets.held_in(url):
            raise Failure("script", "app.navigate takes no secret; for a login in the address, use app.authenticate")
        self._contexts.guard.require(url)
        await self._driver.navigate(url, _answering_seconds(options))

    @_call("actions")
    async def reload(self, options: WaitOptions | None = None) -> None:
        await self._driver.navigate(None, _answering_seconds(options))

    @_call("actions")
    async def back(self) -> None:
        await self._driver.back()

    @_call()
    async def tab(self, which: int | At, options: WaitOptions | None = None) -> None:
        driver = self._driver
        fitting = []

        async def is_open() -> bool:
            nonlocal fitting
            tabs = driver.tabs
            if isinstance(which, At):
                fitting = [tab for tab in tabs if await is_at(driver, tab.page.url, which.url)]
            else:
                fitting = [tabs[which]] if -len(tabs) <= which < len(tabs) else []
            return bool(fitting)

        if not await poll(driver, is_open, Deadline(self._seconds(options))):
            wanted = f"at {show(which.url)}" if isinstance(which, At) else which
            addresses = ", ".join(tab.page.url for tab in driver.tabs)
            raise Failure("action", f"there is no tab {wanted}, only {counted(len(driver.tabs), 'tab')}: {addresses}")
        await driver.switch_to(fitting[-1], max(self._seconds(options), ANSWER_SECONDS))

    @_call("actions")
    async def click(self, selector: Selector, options: Click | None = None) -> None:
        how = options or Click()
        await self._target(selector, how).click(tuple(how.modifiers), button=how.button, click_count=how.click_count)

    @_call("actions")
    async def click_at(self, x: float, y: float) -> None:
        await pointer.click_at(self._driver, x, y)

    @_call("actions")
    async def hover(self, selector: Selector, options: WaitOptions | None = None) -> None:
        await pointer.hover(self._target(selector, options))

    @_call("actions")
    async def scroll(self, where: dict[str, Any] | str | None = None, options: Scrolling | None = None) -> None:
        if where is None or (isinstance(where, dict) and where.keys() <= Scrolling.model_fields.keys()):
            options = options or Scrolling.model_validate(where or {})
            where = None
        how = options or Scrolling()
        target = self._target(Selector.model_validate(where or ":root"), how)
        if where and how.model_fields_set <= {"timeout"}:
            await target.ready("reveal")
        else:
            await pointer.scroll(target, how.direction, how.by, how.until)

    @_call("actions")
    async def fill(self, selector: Selector, value: str, options: WaitOptions | None = None) -> None:
        await keyboard.fill(self._target(selector, options), value, self._contexts.secrets)

    @_call("actions")
    async def clear(self, selector: Selector, options: WaitOptions | None = None) -> None:
        await keyboard.fill(self._target(selector, options), "", self._contexts.secrets)

    @_call("actions")
    async def type_(self, selector: Selector, text: str, options: Typing | None = None) -> None:
        delay = options.delay if options else 0
        await keyboard.type_text(self._target(selector, options), text, self._contexts.secrets, delay)

    @_call("actions")
    async def press(self, target: str | Selector, key: str | None = None, options: WaitOptions | None = None) -> None:
        if key is not None:
            await keyboard.press_on(self._target(Selector.model_validate(target), options), key)
        elif isinstance(target, str):
            await keyboard.press(self._driver, target, NAVIGATION_SECONDS)
        else:
            raise Failure("script", 'app.press needs a key, such as "Enter"')

    @_call("actions")
    async def select(self, selector: Selector, choice: str | list[str], options: WaitOptions | None = None) -> None:
        await pointer.select(self._target(selector, options), [choice] if isinstance(choice, str) else choice)

    @_call("actions")
    async def check(self, selector: Selector, options: WaitOptions | None = None) -> None:
        await pointer.set_checked(self._target(selector, options), True)

    @_call("actions")
    async def uncheck(self, selector: Selector, options: WaitOptions | None = None) -> None:
        await pointer.set_checked(self._target(selector, options), False)

    @_call("actions")
    async def upload(self, selector: Selector, files: File | list[File], options: WaitOptions | None = None) -> None:
        await transfers.upload(self._target(selector, options), files if isinstance(files, list) else [files])

    @_call("actions", "reads")
    async def download(self, selector: Selector, options: WaitOptions | None = None) -> object:
        return await transfers.download(self._target(selector, options), self._contexts.secrets)

    @_call("actions")
    async def drag(self, source: Selector, target: Selector, options: WaitOptions | None = None) -> None:
        await pointer.drag(self._target(source, options), self._target(target, options))

    @_call("actions")
    async def close_popup(self) -> None:
        await self._driver.close_popup(max(self._seconds(None), ANSWER_SECONDS))

    @_call()
    async def watch_response(self, wanted: WantedResponse) -> int:
        if not wanted.url:
            raise Failure("script", "app.waitForResponse: url is empty, so every response would match")
        number = max(self._watches, default=0) + 1
        self._watches[number] = ResponseWatch(self._driver, wanted)
        return number

    @_call("reads", "checks")
    async def await_response(self, number: int, options: WaitOptions | None = None) -> object:
        with closing(self._watches.pop(number)) as watch:
            return await watch.response(Deadline(self._seconds(options)))

    @_call("reads")
    async def request(self, method: str, url: str, options: RequestOptions | None = None) -> object:
        contexts = self._contexts
        method = method.upper()
        self._activity.actions += method not in {"GET", "HEAD"}
        url = urljoin(contexts.site.start_url, url)
        options = options or RequestOptions()
        login = contexts.habits.logins.get(origin_of(url))
        if login and "authorization" not in map(str.lower, options.headers):
            options.auth = options.auth or Login(username=login[0], password=login[1])
        try:
            async with asyncio.timeout(seconds := _answering_seconds(options)):
                return (await contexts.requests.send(contexts.visitor, method, url, options)).model_dump()
        except TimeoutError:
            raise Failure("action", f"{method} {url} did not answer within {seconds:g}s") from None

    @_call("reads", "checks")
    async def wait_for(self, target: dict[str, Any] | str, options: Expectation | None = None) -> None:
        if isinstance(target, dict) and "url" in target:
            address = Address.model_validate(target)
            if not address.url:
                raise Failure("script", "app.waitFor: url is empty, so every address would match")
            if extra := sorted(options.model_fields_set - {"timeout", "hold_for"}) if options else []:
                raise Failure("script", f"app.waitFor: an address takes no option {extra[0]}")
            how = options or address
            await waiting.expect_address(self._driver, address.url, self._seconds(how), how.hold_for)
        else:
            selector = Selector.model_validate(target)
            await waiting.expect(self._driver, selector, options or Expectation(), self._seconds(options))

    @_call("reads")
    async def find(self, selector: Selector) -> object:
        found = await self._look(selector, "see")
        self._activity.glances += not found
        return {key: value for key, value in asdict(found[0]).items() if key != "is_password"} if found else None

    @_call("reads")
    async def count(self, selector: Selector) -> int:
        async def read() -> int:
            return await (await find(self._driver, selector)).count()

        count = await once_settled(self._driver, read)
        self._activity.glances += not count
        return count

    @_call("reads")
    async def text(self, selector: Selector, options: WaitOptions | None = None) -> str:
        return (await self._element(selector, options, "read")).text

    @_call("reads")
    async def value(self, selector: Selector, options: WaitOptions | None = None) -> str | None:
        return (await self._element(selector, options, "read")).value

    @_call("reads")
    async def attribute(self, selector: Selector, name: str, options: WaitOptions | None = None) -> str | None:
        return (await self._element(selector, options, "read")).attributes.get(name)

    @_call("reads")
    async def url(self) -> str:
        return self._driver.url

    @_call("reads")
    async def snapshot(self, selector: Selector | None = None) -> str:
        frame, root = None, ":root"
        if selector:
            document, _ = await self._target(selector, None).ready("hold", purpose="see", direct=False)
            frame, root = document.frame, own_part(held="element")
        tree = await once_settled(self._driver, lambda: self._driver.tree(frame, root))
        return snapshot_text(self._contexts.secrets.mask_within(tree))

    @_call("reads")
    async def dialogs(self) -> list[str]:
        return self._driver.dialogs

    @_call()
    async def answer_dialogs(self, answer: DialogAnswer) -> None:
        self._contexts.habits.accept_dialogs = answer.accept
        self._contexts.habits.dialog_answer = answer.text

    @_call()
    async def dismiss(self, selector: Selector) -> None:
        overlays = self._contexts.habits.overlays
        overlays[str(selector)] = selector
        if len(overlays) > _MOST_OVERLAYS:
            raise Failure("bound", f"app.dismiss may watch for {_MOST_OVERLAYS} overlays")

    @_call()
    async def emulate(self, emulation: Emulation) -> None:
        await self._contexts.emulate(emulation)

    @_call()
    async def authenticate(self, username: str, password: str, realm: Realm | None = None) -> None:
        seconds = max(self._seconds(None), ANSWER_SECONDS)
        await self._contexts.authenticate(username, password, realm.url if realm else None, seconds)

    @_call()
    async def one_time_code(self, name: str) -> str:
        return self._contexts.secrets.code_stand_in(name)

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


def _answering_seconds(options: WaitOptions | RequestOptions | None) -> float:
    """How long a server may take to answer."""
    return NAVIGATION_SECONDS if options is None or options.timeout is None else options.timeout / 1000


def complaint(error: ValidationError) -> str:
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
