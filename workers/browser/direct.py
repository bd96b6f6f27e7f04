"""The script of the direct path, on which a page's main frame is asked over the DevTools protocol.

Playwright sends its 340 kB page script to every document. On the direct path that same script is sent once for a page,
so selectors have one implementation, at a fraction of the CPU.
"""

import ast
import logging
import re
from functools import cache
from pathlib import Path

from playwright import async_api as playwright

from wayline.workers.browser import in_page

_BUNDLE = Path(playwright.__file__).parents[1] / "driver/package/lib/coreBundle.js"


@cache
def page_script() -> str | None:
    """The script for each new document, or None if Playwright's part cannot be had. There is no public way to it."""
    try:
        literals = re.findall(r"^ +source\d* = ('.*');$", _BUNDLE.read_text("utf-8"), re.MULTILINE)
        (engine,) = (ast.literal_eval(literal) for literal in literals if "var InjectedScript = class" in literal)
    except (OSError, ValueError, SyntaxError):
        logging.getLogger(__name__).warning(
            "Playwright's page script is not in %s, so every call goes through Playwright, which takes more CPU; "
            "install the Playwright version that Wayline pins",
            _BUNDLE,
        )
        return None
    return f"""if (window === top) (function () {{
const module = {{}};
(function () {{ {engine}\n}})();
const library = {in_page.library(isolated=True)};
{in_page.source("direct")}
}})();"""
