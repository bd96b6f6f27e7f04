"""What a page had met when a run failed on it: its status, and a short network and console log."""

from pydantic import Field

from wayline.service.core.shape import Shape
from wayline.service.core.traces.model import Message, Request

MOST_ENTRIES = 50
LONGEST_TEXT = 500
_MOST_NAMED = 5


class PageLog(Shape):
    url: str
    status: int | None = Field(default=None, ge=0, lt=2**31)
    """The status with which the page came, or None if no page did."""
    requests: list[Request] = Field(default=[], max_length=MOST_ENTRIES)
    """The latest requests, oldest first. Those that failed are the last to be dropped."""
    console: list[Message] = Field(default=[], max_length=MOST_ENTRIES)
    """The latest lines of the console, then the errors that the page did not catch."""

    def shortened(self) -> "PageLog":
        """The log with its long texts cut. Secrets must be masked first, or one cut in two would escape."""
        requests = [request.model_copy(update={"url": request.url[:LONGEST_TEXT]}) for request in self.requests]
        console = [line.model_copy(update={"text": line.text[:LONGEST_TEXT]}) for line in self.console]
        return PageLog(url=self.url[:LONGEST_TEXT], status=self.status, requests=requests, console=console)

    def without_entries(self) -> "PageLog":
        """For a monitor whose file turns evidence off."""
        return PageLog(url=self.url.partition("?")[0], status=self.status)

    def explain(self, message: str) -> str:
        """A failure's message, with whatever the page met that may be its cause."""
        is_refused = self.status is not None and self.status >= 400
        lines = [f"the page answered {self.status}: {message}" if is_refused else message]
        # A blocked tracker is seldom the cause, so it comes after the requests that a server failed.
        failed = sorted((it for it in reversed(self.requests) if it.failed), key=lambda it: it.status is None)
        lines += _first_few("failed request", [request.title.partition("?")[0] for request in failed])
        lines += _first_few("uncaught error", [line.text for line in self.console if line.level == "uncaught"])
        return "\n".join(lines)

    def lines(self) -> list[str]:
        """The whole log, for a person."""
        answer = "gave no status" if self.status is None else f"answered {self.status}"
        sections = {
            "Network:": [f"{request.title} ({request.duration_ms:,} ms)" for request in self.requests],
            "Console:": [f"{line.level}: {line.text}" for line in self.console],
        }
        listed = [[title, *(f"  {item}" for item in items)] for title, items in sections.items() if items]
        return [f"The page {self.url} {answer}.", *(line for section in listed for line in section)]


def _first_few(what: str, items: list[str]) -> list[str]:
    items = list(dict.fromkeys(" ".join(item.split()) for item in items))
    more = [f"  and {len(items) - _MOST_NAMED} more"] if len(items) > _MOST_NAMED else []
    return [*(f"  {what}: {item}" for item in items[:_MOST_NAMED]), *more]
