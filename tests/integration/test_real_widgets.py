"""The same calls through Wayline and through Playwright, on widgets from MUI, Radix and Shoelace.

Neither tool is the judge. An action is right if the widget's own handler reports it, and a check has a known truth.
"""

import hashlib
import json
import os
import subprocess
from pathlib import Path

import pytest
from playwright import async_api as playwright

from wayline.service.core.monitors.emulation import Emulation
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.session import Session

SOURCES = Path(__file__).parents[1] / "data" / "widgets"
PACKAGES = (
    *("react@19.3.1", "react-dom@19.3.1", "@mui/material@9.6.0", "@emotion/react@11.14.0", "@emotion/styled@11.14.1"),
    *("radix-ui@1.9.1", "@shoelace-style/shoelace@2.20.1", "esbuild@0.28.2"),
)
PAGE = """<!doctype html><div id=root></div><script>note = (text) => (document.title = text)</script>
<script src=/bundle.js></script>"""
SECONDS = 4

# A call, its selector, its argument, and what the widget must then report or whether the check is true.
FORM = [
    ("fill", {"label": "Name"}, "Ann", "Name Ann"),
    ("check", {"role": "checkbox", "name": "Gift"}, None, "Gift true"),
    ("is", {"text": "Gift"}, "checked", True),
    ("uncheck", {"label": "Gift"}, None, "Gift false"),
    ("uncheck", {"role": "switch", "name": "News"}, None, "News false"),
    ("check", {"text": "News"}, None, "News true"),
    ("check", {"role": "radio", "name": "By post"}, None, "By post"),
    ("is", {"text": "Pay"}, "enabled", False),
    ("select", {"role": "combobox", "name": "Size"}, "Large", "Size Large"),
]
DIALOG = [
    ("click", {"role": "button", "name": "Delete"}, None, None),
    ("is", {"text": "Really?"}, "visible", True),
    ("fill", {"label": "Name"}, "tea", "Asked tea"),
    ("click", {"role": "button", "name": "Confirm"}, None, "Deleted"),
    ("is", {"text": "Really?"}, "hidden", True),
]
ONLY_MUI = [
    ("select", {"role": "combobox", "name": "Town"}, "Rome", "Town Rome"),
    ("select", {"role": "combobox", "name": "Tags"}, ["Small", "Large"], "Tags Small,Large"),
    ("is", {"text": "Saved"}, "visible", False),
]
CALLS = {"mui": FORM + ONLY_MUI + DIALOG, "radix": FORM + DIALOG, "shoelace": FORM + DIALOG}


def bundle(folder, library):
    source = (SOURCES / f"{library}.jsx").read_bytes()
    built = folder / f"{library}-{hashlib.sha256(source).hexdigest()[:12]}.js"
    if not built.exists():
        options = [
            "--bundle",
            "--minify",
            "--loader=jsx",
            "--jsx=automatic",
            '--define:process.env.NODE_ENV="production"',
        ]
        done = subprocess.run(["node_modules/.bin/esbuild", *options], input=source, cwd=folder, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        draft = built.with_suffix(f".{os.getpid()}")
        draft.write_bytes(done.stdout)
        draft.rename(built)
    return built.read_text("utf-8")


async def through_wayline(session, call, selector, argument, truth):
    patience = {"timeout": 0} if truth is False else {}
    if call == "is":
        call, argument = "waitFor", {"state": argument, **patience}
    arguments = [selector] if argument is None else [selector, argument]
    error = (await session.run(f"app.{call}(...{json.dumps(arguments)})", Budget(60))).error
    return error and error.message


async def through_playwright(page, call, selector, argument, truth):
    [(way, words), *name] = selector.items()
    locator = getattr(page, f"get_by_{way}")(words, exact=True, **dict(name))
    try:
        if call == "is":
            await getattr(playwright.expect(locator), f"to_be_{argument}")(timeout=SECONDS * 1000 if truth else 300)
        else:
            act = getattr(locator, "select_option" if call == "select" else call)
            await act(*filter(None, [argument]), timeout=SECONDS * 1000)
    except (playwright.Error, AssertionError) as error:
        return str(error).partition("\n")[0]
    return None


async def is_right(page, error, truth):
    if isinstance(truth, bool):
        return (error is None) == truth
    return error is None and truth in {None, await page.title()}


@pytest.mark.parametrize("library", CALLS)
async def test_where_wayline_and_playwright_disagree_wayline_is_right(library, npm, warm_browser, web):
    web.pages["/"] = PAGE
    web.pages["/bundle.js"] = (200, {"Content-Type": "text/javascript"}, bundle(npm(*PACKAGES), library))
    wrong = {"wayline": [], "playwright": []}
    async with Session(warm_browser, Site(web.url), evidence=False) as session:
        await session.run('app.waitFor({ text: "Gift" })')
        ours = session.contexts.driver.tab.page
        async with warm_browser.page(await session.contexts.guard.address(), (1280, 800), Emulation()) as theirs:
            await theirs.goto(web.url)
            for call, selector, argument, truth in CALLS[library]:
                errors = {
                    "wayline": (ours, await through_wayline(session, call, selector, argument, truth)),
                    "playwright": (theirs, await through_playwright(theirs, call, selector, argument, truth)),
                }
                for tool, (page, error) in errors.items():
                    if not await is_right(page, error, truth):
                        wrong[tool].append(f"{call} {selector}: {error or 'no error'}")
    print(
        f"Playwright is wrong in {len(wrong['playwright'])} of {len(CALLS[library])}:", *wrong["playwright"], sep="\n"
    )
    assert wrong["wayline"] == []
    # The comparison is worth something only if Playwright, too, could work the page.
    assert 0 < len(wrong["playwright"]) <= len(CALLS[library]) * 3 / 4
