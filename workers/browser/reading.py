"""Turns what Playwright reads from a page into what scripts see."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from playwright import async_api as playwright

from wayline.workers.browser import in_page
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.selectors import own_part
from wayline.workers.browser.snapshot import Node, box_key, hide_passwords, visible_only, walk, without_transparent

PAGE_LIMITS = {"elements": 100_000, "characters": 5_000_000}
"""The largest document that is read as a whole."""
_MOST_FRAMES = 20
_DEEPEST_FRAME = 3
_FRAME_SECONDS = 3


def too_large() -> Failure:
    limits = " or ".join(f"{most:,} {what}" for what, most in PAGE_LIMITS.items())
    return Failure("bound", f"the page has more than {limits}, which is too large for a snapshot; name a part of it")


async def tree(frame: playwright.Frame, root: str, typed: Collection[str], depth: int = 0) -> list[Node | str]:
    """The accessibility tree of what is seen under `root`. A frame's own tree is under its node's `content`.

    `typed` is what has been typed into password fields, which a page may since have turned into plain ones.
    """
    locator = frame.locator(f"{root} >> {own_part(itself=True)}")
    await locator.wait_for(state="attached")
    if not (corrections := await locator.evaluate_all(in_page.LOOK, ["treeCorrections", PAGE_LIMITS])):
        raise too_large()
    nodes: list[Node | str] = list(await locator.aria_snapshot_json(boxes=True))
    passwords = corrections["passwords"]
    in_names = [password["value"] for password in passwords if password["namesAnother"]]
    hide_passwords(nodes, [*typed, *(password["value"] for password in passwords)], in_names)
    for _, node in walk(nodes):
        for grouped in corrections["grouped"] if node["role"] == "combobox" and "box" in node else ():
            if (node["box"]["x"], node["box"]["y"]) == (grouped["x"], grouped["y"]):
                node["children"] = grouped["options"]
    if nodes and isinstance(top := nodes[0], dict) and top["role"] == "document":
        nodes = top.get("children", nodes)
    nodes = without_transparent(nodes, **corrections["transparent"])
    holders = [node for _, node in walk(nodes) if node["role"] == "iframe" and node["box"]["width"]]
    if holders and depth < _DEEPEST_FRAME:
        await _fill_frames(frame, holders[:_MOST_FRAMES], typed, depth + 1)
    return visible_only(nodes)


async def _fill_frames(parent: playwright.Frame, holders: list[Node], typed: Collection[str], depth: int) -> None:
    """The tree gives a frame only its box, so that tells which it is. A frame that does not answer is left empty."""

    async def fill(child: playwright.Frame) -> None:
        with suppress(playwright.Error, TimeoutError, Failure):
            async with asyncio.timeout(_FRAME_SECONDS):
                box = await (await child.frame_element()).evaluate(in_page.BOX)
                if holder := next((it for it in holders if box_key(it) == box and "content" not in it), None):
                    holder["content"] = []
                    holder["content"] = await tree(child, ":root", typed, depth)

    await asyncio.gather(*(fill(child) for child in parent.child_frames if child.url))
