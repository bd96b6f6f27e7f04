"""What a script does with the mouse, besides a plain click: tick, choose, hover, drag and scroll."""

from typing import Literal

from wayline.service.core.shape import Shape
from wayline.workers.browser.documents import Document, Point, Prepared, find
from wayline.workers.browser.driver import Driver
from wayline.workers.browser.polling import Deadline, click_point, once_settled, poll
from wayline.workers.browser.selectors import Selector, own_part, show
from wayline.workers.browser.tab import Tab
from wayline.workers.browser.target import Target

Direction = Literal["down", "up", "right", "left"]
_DIRECTIONS: dict[Direction, tuple[int, int]] = {"down": (0, 1), "up": (0, -1), "right": (1, 0), "left": (-1, 0)}
# Each turn of the wheel leaves some of the view in sight, so that no row is skipped.
_SHARE_OF_VIEW = 0.8
_ANSWERING_SECONDS = 2
_BEFORE_SEARCHING_SECONDS = 0.5


async def react(tab: Tab) -> None:
    """Gives the page a moment to start a navigation in answer to input."""
    await tab.call("() => new Promise((done) => setTimeout(done, 30))")


async def click_at(driver: Driver, x: float, y: float) -> None:
    async with driver.gesture() as tab:
        await tab.page.mouse.click(x, y)
        await react(tab)


async def hover(target: Target) -> None:
    _, prepared = await target.ready("point", hover=True)
    async with target.driver.gesture(target.navigation_seconds) as tab:
        await _move(tab, prepared)


async def set_checked(target: Target, checked: bool) -> None:
    """Clicks if need be, and waits for the tick, which a page may show only once it has saved the change."""
    navigations = target.driver.tab.navigations
    if not (document := await target.click_when_ready("tick", {"checked": checked})):
        return
    async with target.driver.gesture(target.navigation_seconds) as tab:
        await react(tab)

    async def took() -> bool:
        state = await document.step("checked")
        if state is None and document.tab.navigations == navigations:
            # The page drew the box anew. One that has gone for good, as a task that is done, has taken the click.
            found = await (await find(target.driver, target.selector, "read")).describe(front=True)
            return len(found) != 1 or found[0].checked == checked
        return state in {checked, None}

    target.deadline.allow(_ANSWERING_SECONDS)
    if not await poll(target.driver, took, target.deadline):
        raise target.failure("clicking it did not change its state")


class _DropDown(Shape):
    open: bool = False
    closes: bool = False
    several: bool = False
    options: list[str] = []
    selected: list[str] = []


async def select(target: Target, choices: list[str]) -> None:
    """Chooses from a `<select>`, or from an ARIA drop-down as a person does."""
    document, prepared = await target.ready("select", choices=choices)
    if prepared.kind == "done":
        async with target.driver.gesture(target.navigation_seconds) as tab:
            await react(tab)
        return
    chosen = [await _choose(target, document, choice, prepared.kind == "searchable") for choice in choices]
    state = await _state_of(document)
    if state.several:
        for label in set(state.selected) - set(chosen):
            await _click_option(target, document, label)
        if state.closes and (await _state_of(document)).open:
            async with target.driver.gesture() as tab:
                await tab.page.keyboard.press("Escape")


async def _state_of(document: Document) -> _DropDown:
    return _DropDown.model_validate(await once_settled(document.driver, lambda: document.step("dropDown")) or {})


async def _choose(target: Target, document: Document, choice: str, searchable: bool) -> str:
    """Opens the list and clicks an option. Gives the option's label."""
    label = None

    async def is_listed() -> bool:
        nonlocal label
        label = await document.step("optionLabel", choice)
        return label is not None

    if not (await _state_of(document)).open:
        await _click_part(target, document, own_part(held="dropDown"))
    target.deadline.allow(_ANSWERING_SECONDS)
    if searchable and not await poll(target.driver, is_listed, Deadline(_BEFORE_SEARCHING_SECONDS)):
        async with target.driver.gesture() as tab:
            box = own_part(held="dropDown")
            await document.prepare(box, {"purpose": "act", "nth": None}, "fill", {"value": choice})
            await tab.page.keyboard.insert_text(choice)
    if not await poll(target.driver, is_listed, target.deadline):
        options = ", ".join(map(show, (await _state_of(document)).options)) or "none"
        raise target.failure(f"did not find the option {show(choice)}; there are {options}")
    state = await _state_of(document)
    if not (state.several and label in state.selected):
        await _click_option(target, document, choice)
    return str(label)


async def _click_option(target: Target, document: Document, choice: str) -> None:
    await _click_part(target, document, own_part(option=choice))


async def _click_part(target: Target, document: Document, selector: str) -> None:
    """Clicks a part of the drop-down that the document holds. Once it is open, its selector may no longer find it."""
    prepared = Prepared(count=0)

    async def is_ready() -> bool:
        nonlocal prepared
        prepared = await document.prepare(selector, {"purpose": "act", "nth": 0}, "point", {})
        return bool(prepared.point) and not prepared.why_not

    target.deadline.allow(_ANSWERING_SECONDS)
    while await poll(target.driver, is_ready, target.deadline) and prepared.point:
        if await click_point(document, prepared.point, target.navigation_seconds):
            return
        if not target.deadline.left:
            break
    raise target.failure(prepared.why_not or "its list went away, or another element took the click")


async def drag(source: Target, goal: Target) -> None:
    await goal.ready("hold")
    _, start = await source.ready("point", hover=True)
    async with source.driver.gesture() as tab:
        point = await _move(tab, start)
        await tab.page.mouse.down()
        # A drag begins once the mouse has moved, and that must happen before the page is scrolled.
        await tab.page.mouse.move(point.x + 6, point.y + 6, steps=2)
    _, end = await goal.ready("drop")
    async with source.driver.gesture(source.navigation_seconds) as tab:
        await _move(tab, end, steps=5)
        await tab.page.mouse.up()
        await react(tab)


async def scroll(target: Target, direction: Direction, pixels: float | None, until: Selector | None) -> None:
    """Turns the wheel over an element: by so many pixels, by one view, or view by view until something shows."""
    driver = target.driver
    document, prepared = await target.ready("wheel")
    assert prepared.size
    across, down = _DIRECTIONS[direction]
    distance = pixels if pixels is not None else (prepared.size.x if across else prepared.size.y) * _SHARE_OF_VIEW

    async def turn() -> None:
        async with driver.gesture() as tab:
            await _move(tab, prepared)
            await tab.page.mouse.wheel(across * distance, down * distance)
            await document.step("drawn")

    async def is_there() -> bool:
        assert until
        first = until.model_copy(update={"nth": until.nth or 0})
        _, found = await (await find(driver, first)).prepare("reveal", {})
        return found.count == 1

    if not until:
        await turn()
        return
    while not await poll(driver, is_there, Deadline(0)):
        if not target.deadline.left:
            raise target.failure(f"scrolled {direction} for {target.deadline.seconds:g}s, but nothing matched {until}")
        await turn()


async def _move(tab: Tab, prepared: Prepared, steps: int = 1) -> Point:
    assert prepared.point
    await tab.page.mouse.move(prepared.point.x, prepared.point.y, steps=steps)
    return prepared.point
