"""The script of the direct path, on which a page's main frame is asked over the DevTools protocol.

Playwright sends its 340 kB page script to every document. On the direct path its selector engines are sent once for a
page, so selectors have one implementation, at a fraction of the CPU.
"""

import ast
import logging
import re
from functools import cache
from pathlib import Path

from playwright import async_api as playwright

from wayline.workers.browser import in_page

_BUNDLE = Path(playwright.__file__).parents[1] / "driver/package/lib/coreBundle.js"
# Everything else in the page script is for snapshots, code generation and Playwright's own actions.
_MODULES = re.compile(
    r"(string|dom|role|selector|layoutSelector)Utils|css(Tokenizer|Parser)|[sS]elector(Parser|Engine|Evaluator)"
)
_METHODS = re.compile(
    r"constructor|parseSelector|querySelector.*|_query.*|_create.*|createStacklessError|checkDeprecated.*"
)
_LEFT_OUT = """var asLocator, parseAriaSnapshot, generateAriaTree, findNewElement;
class UtilityScript {}
class ConsoleAPI {}
"""


@cache
def page_script() -> str | None:
    """The script for each new document, or None if Playwright's part cannot be had. There is no public way to it."""
    try:
        literals = re.findall(r"^ +source\d* = ('.*');$", _BUNDLE.read_text("utf-8"), re.MULTILINE)
        (engine,) = (ast.literal_eval(literal) for literal in literals if "var InjectedScript = class" in literal)
        engine = _selector_engines(engine)
    except (OSError, LookupError, ValueError, SyntaxError):
        logging.getLogger(__name__).warning(
            "Playwright's page script is not in %s, so every call goes through Playwright, which takes more CPU; "
            "install the Playwright version that Wayline pins",
            _BUNDLE,
        )
        return None
    return f"""if (window === top) (function () {{
const InjectedScript = (function () {{ {engine}\nreturn InjectedScript; }})();
const library = {in_page.library(isolated=True)};
{in_page.source("direct")}
}})();"""


def _selector_engines(script: str) -> str:
    """The part of the page script that finds elements. Every document pays for the size of what it is sent."""
    _, *parts = re.split(r"^// packages/(\S+)\n", script, flags=re.MULTILINE)
    modules = [text for name, text in zip(parts[::2], parts[1::2], strict=True) if _MODULES.search(name)]
    body, helpers = parts[-1].split("\n};\n", 1)
    head, *methods = re.split(r"^(?=  (?:async )?\w+\(.*\{$)", body, flags=re.MULTILINE)
    kept = [method for method in methods if _METHODS.fullmatch(method.partition("(")[0].strip())]
    # The listeners that these set up serve Playwright's clicks, and make the page do more work.
    idle = "_setupGlobalListenersRemovalDetection() {}\n_setupHitTargetInterceptors() {}\n"
    text = "".join([_LEFT_OUT, *modules, head, *kept, idle, "};\n", helpers])
    return re.sub(r"^ +(//.*\n)?", "", text, flags=re.MULTILINE)
