"""The message of success that a page shows after a write."""

from contextlib import suppress

from playwright import async_api as playwright

_SUCCESS = "[role=status], .notice, .success, .alert-success, .flash-success"
# A live region is in the page before it has anything to say.
_READ_SUCCESS = """(css) =>
  [...document.querySelectorAll(css)].find((element) => element.textContent.trim())?.outerHTML ?? ''"""


async def success_message(page: playwright.Page) -> str:
    """The HTML of the page's message of success, if it has one."""
    with suppress(playwright.Error):
        return str(await page.evaluate(_READ_SUCCESS, _SUCCESS))
    return ""


async def show_success_message(page: playwright.Page, html: str) -> None:
    """Shows a message that the server keeps in its session, as it would if it had only failed to save."""
    if not await success_message(page):
        with suppress(playwright.Error):
            await page.evaluate("(html) => document.body.insertAdjacentHTML('afterbegin', html)", html)
