"""On `PYTHONPATH` under Wine, it has Playwright connect to a Chromium of Linux, where it would start one of Windows."""

import os
import subprocess

from playwright._impl import transport
from playwright.async_api import BrowserType


async def connect(self, **_):
    return await self.connect_over_cdp(os.environ["CHROMIUM_ON_LINUX"])


BrowserType.launch = connect
# Node under Wine cannot write to a pipe that Linux has opened.
transport._get_stderr_fileno = lambda: subprocess.DEVNULL
