"""Writes the README's screenshot from the real demo: `make screenshot`."""

import asyncio
import sys
from pathlib import Path
from types import SimpleNamespace

from tests.benchmarks.embedded import embedded_stack
from tests.fixtures.demo_shop import running_shop
from tests.fixtures.terminal import terminal
from wayline.service.client import sync
from wayline.service.client.address import Address
from wayline.service.client.service import Service
from wayline.service.demo.project_files import PROJECT, copy_project
from wayline.tui.cli.demo_project import fill


async def capture(address, folder):
    await sync.create_project(address)
    async with Service(address) as service:
        await fill(service, folder)
    async with terminal(SimpleNamespace(address=address), size=(112, 24)) as tui:
        await tui.sees("Buy a product · Customer")
        await tui.press("j", "j", "enter", "j", "j")
        await tui.sees("▌◆  3 Add a second product", "a accept", "1 waiting · ● live")
        return tui.app.export_screenshot(title="wayline demo")


if __name__ == "__main__":
    with embedded_stack() as (stack, home), running_shop(home) as url:
        picture = asyncio.run(capture(Address(stack.url, stack.token, PROJECT), copy_project(home / "demo", url)))
    Path(sys.argv[1]).write_text(picture)
