"""Sections of a preview, to which any module may add one:

    @section("scenario", "Findings", order=30, watches=("contract.",))
    async def findings(service: Service, scenario: Data) -> Content | None: ...

The hosts are "scenario" and "feature"; each has at least `id`, `name` and `path`, and a scenario its `line`.
A section that returns nothing is left out.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from textual.content import Content

from wayline.service.client.client import Client
from wayline.service.client.service import Data
from wayline.tui.text import heading, lines

Describe = Callable[[Client, Data], Awaitable[Content | None]]


@dataclass(frozen=True)
class Section:
    title: str
    order: int
    watches: tuple[str, ...]
    describe: Describe


SECTIONS: dict[str, list[Section]] = defaultdict(list)


def section(host: str, title: str, *, order: int, watches: tuple[str, ...] = ()) -> Callable[[Describe], Describe]:
    def register(describe: Describe) -> Describe:
        SECTIONS[host].append(Section(title, order, watches, describe))
        return describe

    return register


async def sections_of(host: str, client: Client, subject: Data) -> list[Content]:
    ordered = sorted(SECTIONS[host], key=lambda it: it.order)
    bodies = await asyncio.gather(*(it.describe(client, subject) for it in ordered))
    return [lines([heading(it.title), body]) for it, body in zip(ordered, bodies, strict=True) if body]
