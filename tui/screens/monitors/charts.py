"""A monitor's uptime and the duration of each of its steps, over a day, a week and a month."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from wayline.service.client.operations.uptime import MONITOR_CHARTS, ChartRow, UptimeFigures
from wayline.service.core.text import counted, percentage
from wayline.tui.actions import action
from wayline.tui.screens.monitors.board import MonitorsView
from wayline.tui.text import ACCENT, BAD, GOOD, MUTED, WARN, dotted, duration, fit, line, lines, when
from wayline.tui.widgets.dialogs import tell

_DIALOG_WIDTH = 110
_DIALOG_FRAME = 7
_MOST_SPANS = 30
_RANGE_WIDTH = 17
_LABEL_WIDTH = 22
_BARS = "▁▂▃▄▅▆▇█"
_UNKNOWN = ("·", MUTED)
_LOOKS_FROM_UPTIME = {1: ("█", GOOD), 0.99: ("▆", WARN), 0.9: ("▄", WARN), 0: ("✗", BAD)}
_LEGEND = "Uptime: █ 100%  ▆ from 99%  ▄ from 90%  ✗ less  · unknown"


@action(MonitorsView, "u", "Chart its uptime and its steps' durations", label="uptime")
async def show_charts(board: MonitorsView) -> None:
    monitor = board.subject
    found = await board.client.get(MONITOR_CHARTS(id=monitor["id"]))
    width = min(board.app.size.width, _DIALOG_WIDTH) - _DIALOG_FRAME
    page = [
        line(_LEGEND, MUTED),
        *_period("Day", found["dayUptime"], found["day"], width),
        *_period("Week", found["weekUptime"], found["week"], width),
        *_period("Month", found["monthUptime"], found["month"], width),
    ]
    await tell(board.shell, f"History of {monitor['name']}", lines(page))


def _period(title: str, figures: UptimeFigures, chart: ChartRow, width: int) -> Iterator[Content]:
    bar_width = max((width - _LABEL_WIDTH - _RANGE_WIDTH) // _MOST_SPANS, 1)
    label_width = width - _RANGE_WIDTH - bar_width * _MOST_SPANS - 2
    spans = chart["spans"]

    def row(label: str, looks: Sequence[tuple[str, str]], remark: str = "") -> Content:
        bars = Content.assemble(*((sign * bar_width, colour) for sign, colour in looks))
        return fit(line(label), label_width) + " " + fit(bars, bar_width * _MOST_SPANS) + " " + line(remark, MUTED)

    yield Content()
    yield dotted(
        line(title, "bold"),
        percentage(figures["uptime"]),
        f"{figures['failed']:,} of {counted(figures['runs'], 'run')} failed",
        counted(figures["incidents"], "incident"),
    )
    yield row("Uptime", [_uptime_look(span["uptime"]) for span in spans])
    yield row("Median run", *_durations([span["p50Ms"] for span in spans]))
    for step in chart["steps"]:
        yield row(step["name"], *_durations(step["meanMs"]))
    axis = f"from {when(spans[0]['startsAt'])}, {chart['spanHours']} h a bar"
    yield Content(" " * (label_width + 1)) + line(axis, MUTED)


def _uptime_look(uptime: float | None) -> tuple[str, str]:
    if uptime is None:
        return _UNKNOWN
    return next(look for least, look in _LOOKS_FROM_UPTIME.items() if uptime >= least)


def _durations(course: Sequence[int | None]) -> tuple[list[tuple[str, str]], str]:
    """A bar for each span, on a scale from zero to the slowest, and the range in words."""
    known = [took for took in course if took is not None]
    top = max([*known, 1])
    looks = [_UNKNOWN if took is None else (_BARS[took * (len(_BARS) - 1) // top], ACCENT) for took in course]
    ends = dict.fromkeys([duration(min(known)), duration(max(known))]) if known else {}
    return looks, " to ".join(ends)
