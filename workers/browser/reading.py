"""Turns what Playwright reads from a page into what scripts see."""

from contextlib import suppress
from typing import Any

from playwright import async_api as playwright

from wayline.workers.browser import in_page
from wayline.workers.browser.snapshot import visible_only, walk

_MOST_FRAMES = 5


async def own_tree(root: playwright.Locator, timeout: float | None = None) -> list[Any]:
    """The visible accessibility tree under `root`, without the content of frames."""
    tree: list[Any] = list(await root.aria_snapshot_json(boxes=True, timeout=timeout))
    if lists := [node for _, node in walk(tree) if node["role"] == "combobox" and "box" in node]:
        for grouped in await root.evaluate(in_page.GROUPED_OPTIONS, timeout=timeout):
            for node in lists:
                if (node["box"]["x"], node["box"]["y"]) == (grouped["x"], grouped["y"]):
                    node["children"] = grouped["options"]
    if tree and tree[0]["role"] == "document":
        tree = tree[0].get("children", tree)
    return visible_only(tree)


async def add_frames(root: playwright.Locator, tree: list[Any]) -> None:
    """Puts each frame's own tree under its node's `content`. A frame that does not answer is left empty."""
    frames = [node for _, node in walk(tree) if node["role"] == "iframe"]
    for index, node in enumerate(frames[:_MOST_FRAMES]):
        with suppress(playwright.Error):
            frame = root.locator("iframe >> visible=true").nth(index).content_frame
            node["content"] = await own_tree(frame.locator(":root"), timeout=1000)


async def masked_screenshot(page: playwright.Page, hide: list[str]) -> bytes:
    """A PNG of the viewport, with every element that shows one of the `hide` texts painted over."""
    covered = [frame.get_by_text(text) for text in hide for frame in page.frames]
    for frame in page.frames if hide else ():
        # The values are compared here, since a frame's own scripts can read what is sent to it.
        fields = frame.locator("input, textarea")
        values = await fields.evaluate_all("(fields) => fields.map((field) => field.value)")
        covered += [fields.nth(n) for n, value in enumerate(values) if any(text in value for text in hide)]
    return await page.screenshot(mask=covered, caret="initial")
