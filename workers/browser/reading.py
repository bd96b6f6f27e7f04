"""Turns what Playwright reads from a page into what scripts see."""

import asyncio
from contextlib import suppress

from playwright import async_api as playwright

from wayline.workers.browser import in_page
from wayline.workers.browser.selectors import own_part
from wayline.workers.browser.snapshot import Node, box_key, visible_only, walk, without_transparent

_MOST_FRAMES = 20
_DEEPEST_FRAME = 3
_FRAME_SECONDS = 3


async def tree(frame: playwright.Frame, root: str = ":root", depth: int = 0) -> list[Node | str]:
    """The accessibility tree of what is seen under `root`. A frame's own tree is under its node's `content`."""
    locator = frame.locator(f"{root} >> {own_part(itself=True)}")
    nodes: list[Node | str] = list(await locator.aria_snapshot_json(boxes=True))
    corrections = await locator.evaluate_all(in_page.LOOK, ["treeCorrections"])
    for _, node in walk(nodes):
        for grouped in corrections["grouped"] if node["role"] == "combobox" and "box" in node else ():
            if (node["box"]["x"], node["box"]["y"]) == (grouped["x"], grouped["y"]):
                node["children"] = grouped["options"]
    if nodes and isinstance(top := nodes[0], dict) and top["role"] == "document":
        nodes = top.get("children", nodes)
    nodes = without_transparent(nodes, **corrections["transparent"])
    holders = [node for _, node in walk(nodes) if node["role"] == "iframe" and node["box"]["width"]]
    if holders and depth < _DEEPEST_FRAME:
        await _fill_frames(frame, holders[:_MOST_FRAMES], depth + 1)
    return visible_only(nodes)


async def _fill_frames(parent: playwright.Frame, holders: list[Node], depth: int) -> None:
    """The tree gives a frame only its box, so that tells which it is. A frame that does not answer is left empty."""

    async def fill(child: playwright.Frame) -> None:
        with suppress(playwright.Error, TimeoutError):
            async with asyncio.timeout(_FRAME_SECONDS):
                box = await (await child.frame_element()).evaluate(in_page.BOX)
                if holder := next((it for it in holders if box_key(it) == box and "content" not in it), None):
                    holder["content"] = []
                    holder["content"] = await tree(child, depth=depth)

    await asyncio.gather(*(fill(child) for child in parent.child_frames if child.url))


async def masked_screenshot(page: playwright.Page, hide: list[str]) -> bytes:
    """A PNG of the viewport, with every element that shows one of the `hide` texts painted over."""
    frames = [frame for frame in page.frames if frame.url]
    covered = [frame.get_by_text(text) for text in hide for frame in frames]
    for frame in frames if hide else ():
        # The values are compared here, since a frame's own scripts can read what is sent to it.
        fields = frame.locator("input, textarea")
        values = await fields.evaluate_all("(fields) => fields.map((field) => field.value)")
        covered += [fields.nth(n) for n, value in enumerate(values) if any(text in value for text in hide)]
    return await page.screenshot(mask=covered, caret="initial")
