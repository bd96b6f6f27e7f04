"""The Web Vitals of a step: time to first byte, largest contentful paint and cumulative layout shift."""

from wayline.service.core.results.runs import Vitals
from wayline.service.core.shape import Shape
from wayline.workers.browser import in_page
from wayline.workers.browser.tab import Tab

_LONGEST_GAP_MS = 1000
_LONGEST_BURST_MS = 5000


class _Reading(Shape):
    origin: float
    """When the document began to load, which tells it from every other."""
    now: float
    first_byte: float | None
    paint: float | None
    shifts: list[tuple[float, float]]
    """When each layout shift came, and its score."""


class VitalsMeter:
    """Gives each step the figures that came about since the step before."""

    def __init__(self) -> None:
        self._read_until: dict[float, float] = {}

    async def read(self, tab: Tab) -> Vitals:
        """Only a step that loaded the document has its time to first byte and its paint."""
        reading = _Reading.model_validate(await tab.call(in_page.VITALS, list(self._read_until)))
        since = self._read_until.get(reading.origin)
        self._read_until[reading.origin] = reading.now
        cls = round(worst_burst([shift for shift in reading.shifts if shift[0] >= (since or 0)]), 4)
        if since is not None:
            return Vitals(cls=cls)
        first_byte, paint = (None if it is None else round(it) for it in (reading.first_byte, reading.paint))
        return Vitals(ttfb_ms=first_byte, lcp_ms=paint, cls=cls)


def worst_burst(shifts: list[tuple[float, float]]) -> float:
    """The highest total of shifts that follow each other closely, which is how CLS is defined."""
    worst = total = 0.0
    first = last = float("-inf")
    for moment, score in shifts:
        if moment - last > _LONGEST_GAP_MS or moment - first > _LONGEST_BURST_MS:
            first, total = moment, 0.0
        last = moment
        total += score
        worst = max(worst, total)
    return worst
