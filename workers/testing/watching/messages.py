"""The messages of success and error that a page shows after a write."""

from contextlib import suppress

from playwright import async_api as playwright

from wayline.workers.engine_api.conduct import Conduct

_SUCCESS = "[role=status], .notice, .success, .alert-success, .flash-success"
_ERROR = (
    "[aria-invalid=true], .is-invalid, .invalid-feedback, .error, .errors, .errorlist, .errornote, .error-message,"
    " .field-error, .alert-danger, .alert-error, #error, #error_explanation"
)
_READ_ERRORS = """(marks) => {
  const shown = (css) => [...document.querySelectorAll(css)].filter((element) => element.checkVisibility());
  const isMarked = shown(marks).some((element) => element.innerText?.trim() || "value" in element);
  return [isMarked, shown("[role=alert]").map((element) => element.innerText ?? "")];
}"""
# A live region is in the page before it has anything to say.
_READ_SUCCESS = """(css) =>
  [...document.querySelectorAll(css)].find((element) => element.textContent.trim())?.outerHTML ?? ''"""


async def note_errors(page: playwright.Page, conduct: Conduct) -> None:
    with suppress(playwright.Error):
        conduct.marks_an_error, conduct.alerts = await page.evaluate(_READ_ERRORS, _ERROR)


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
