"""What a script does with the keyboard: fill, type and press."""

import asyncio

from wayline.workers.browser import in_page, keys
from wayline.workers.browser.documents import Document
from wayline.workers.browser.driver import Driver
from wayline.workers.browser.hosts import origin_of
from wayline.workers.browser.pointer import react
from wayline.workers.browser.polling import Deadline, poll
from wayline.workers.browser.secrets import Secrets
from wayline.workers.browser.target import Target

_EDITOR_SECONDS = 1


async def fill(target: Target, value: str, secrets: Secrets) -> None:
    secret = secrets.held_in(value)
    document, field = await target.ready("fill", direct=not secret, value="" if secret else value)
    if field.is_password:
        target.driver.passwords.add(value)
    async with target.driver.gesture(target.navigation_seconds) as tab:
        if field.kind == "editor":
            await keys.select_all(tab)
        if secret:
            value = await _fill_secret(document, value, secrets)
        elif field.kind != "done":
            await (tab.page.keyboard.insert_text(value) if value else tab.page.keyboard.press("Delete"))
    if field.text:
        await _confirm_replaced(target, document, field.text, " ".join(value.split()))


async def _fill_secret(document: Document, stand_in: str, secrets: Secrets) -> str:
    """The field is held from the check of its address on, so no navigation can come between."""
    field = await document.held.element_handle(timeout=2000)
    value = str(secrets.reveal(stand_in, document.frame.url))
    await document.step("conceal")
    await field.fill(value, force=True, timeout=2000)
    return value


async def _confirm_replaced(target: Target, document: Document, old: str, new: str) -> None:
    """An editor may add the text to what it had. It is free to reformat the text, so no more is asked of it."""

    async def is_replaced() -> bool:
        now = await document.step("text")
        return now is None or now.count(old) <= new.count(old)

    if not await poll(target.driver, is_replaced, Deadline(_EDITOR_SECONDS)):
        raise target.failure("the editor kept its old text; select it with app.press, then use app.type")


async def type_text(target: Target, text: str, secrets: Secrets, delay_ms: float) -> None:
    """Presses a key for each character, after what the field holds. The keys follow the focus, as a person's do."""
    secret = secrets.held_in(text)
    document, field = await target.ready("focus", typing=True)
    if field.is_password:
        target.driver.passwords.add(text)
    if secret:
        text = secrets.reveal(text, document.frame.url)
    text = text.replace("\r\n", "\n")
    async with target.driver.gesture(target.navigation_seconds + len(text) * delay_ms / 1000) as tab:
        if secret:
            await document.step("conceal")
        if field.kind == "entered":
            await tab.page.keyboard.press("ControlOrMeta+End")
        # A call through Playwright between two keys would put the start of a secret into a trace, past its mask.
        place = await _place_of_focus(document) if secret else None
        for character in text:
            if secret and await _place_of_focus(document) != place:
                raise target.failure("the focus left its page while a secret was typed")
            await keys.type_character(tab, character)
            await asyncio.sleep(delay_ms / 1000)
        await react(tab)


async def _place_of_focus(document: Document) -> object:
    """Something that changes when the focus goes to another document."""
    return origin_of(document.frame.url), await document.tab.call(in_page.FOCUSED_FRAME)


async def press_on(target: Target, key: str) -> None:
    await target.ready("focus")
    await press(target.driver, key, target.navigation_seconds)


async def press(driver: Driver, key: str, seconds: float) -> None:
    async with driver.gesture(seconds) as tab:
        await tab.page.keyboard.press(key)
        await react(tab)
