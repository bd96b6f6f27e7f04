"""Turns Playwright's errors into failures that say what happened and whose fault it is."""

import re

from playwright import async_api as playwright

from wayline.workers.browser.failure import Failure, Unsettled
from wayline.workers.browser.guard import Guard

_WHY_NOT_READY = re.compile(r"- (element is .*|.* intercepts pointer events|did not find some options)")


def explain(error: playwright.Error, guard: Guard) -> Failure:
    headline = headline_of(error)
    if isinstance(error, playwright.TimeoutError):
        reasons = _WHY_NOT_READY.findall(error.message)
        return Failure("action", reasons[-1] if reasons else "the element never became ready")
    if load := re.match(r"(net::\w+) at (\S+)", headline):
        return guard.explain(load[2], load[1])
    if headline == "Download is starting":
        return Failure("script", "this address is a download; read it with app.request")
    if re.search(r"crashed|[Cc]onnection closed", headline):
        return Failure("runner", f"the browser stopped: {headline}")
    if re.search(r"context was destroyed|navigat|detached|not attached|has been closed|net::", headline):
        return Unsettled(headline)
    return Failure("action" if "did not change its state" in headline else "script", headline)


def headline_of(error: playwright.Error) -> str:
    """The error's first line, without the name of Playwright's call."""
    return re.sub(r"^\w+\.\w+: (Error: )*", "", error.message.partition("\n")[0])
