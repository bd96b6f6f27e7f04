"""A recording in, a monitor file out. Nothing is read, written or run."""

from dataclasses import dataclass

from wayline.service.core.errors import BadFiles, BadInput, Problem
from wayline.service.core.monitors import model
from wayline.service.core.monitors.selector import LOCAL_RUNNER
from wayline.service.core.monitors.write import write_monitor
from wayline.service.core.recordings.addresses import host_of, web_address
from wayline.service.core.recordings.read import Recording, read_recording
from wayline.service.core.recordings.script import ScriptWriter
from wayline.service.core.text import printable, storable

_INTERVAL = "5m"
_ALWAYS = [
    "a recording checks nothing, so the script ends by waiting for a heading; make it wait for what shows success",
    "allowHosts has only the hosts of the recorded pages; add those that their scripts, styles and APIs come from",
]


@dataclass(frozen=True, slots=True)
class Imported:
    text: str
    """The monitor file."""
    warnings: list[str]
    typed_values: list[str]
    """What was typed and now stands in the file."""


def convert_recording(name: str, content: bytes, path: str = "recording") -> Imported:
    """The monitor that a recording describes. `path` only names the recording in messages."""
    try:
        model.check_name(name)
    except ValueError as error:
        raise BadInput(f"the monitor's name {error}", field="name") from None
    recording = read_recording(path, content)
    start = next((step.opens for step in recording.steps if step.opens), None)
    if start is None:
        raise BadFiles([Problem(path, 'this recording has no "navigate" step to an http or https page to start from')])
    writer = ScriptWriter(recording, start)
    script = writer.write()
    if len(script.encode()) > model.MAX_SCRIPT_BYTES:
        limit = f"its script would pass the limit of {model.MAX_SCRIPT_BYTES >> 10} KiB; record shorter parts"
        raise BadFiles([Problem(path, f"this recording is too long: {limit}")])
    browser = model.BrowserSettings(
        start_url=start.geturl(),
        allow_hosts=_hosts(recording),
        viewport=_viewport(recording),
        phone=next((step.is_mobile for step in recording.steps if step.type == "setViewport"), False),
    )
    monitor = model.new_monitor(
        model.Metadata(name=name, description=printable(recording.title)[:200]),
        model.Spec(interval=_INTERVAL, selector=LOCAL_RUNNER, browser=browser, script=script),
    )
    warnings = [*writer.warnings, *_ALWAYS]
    return Imported(write_monitor(monitor), warnings, list(dict.fromkeys(map(storable, writer.typed_values))))


def _hosts(recording: Recording) -> list[str]:
    urls = []
    for step in recording.steps:
        urls += [step.url, step.target, *(event.url for event in step.asserted_events)]
    return list(dict.fromkeys(host_of(address) for address in map(web_address, urls) if address))


def _viewport(recording: Recording) -> model.Viewport:
    for step in recording.steps:
        if step.type == "setViewport" and step.width and step.height:
            return model.Viewport(width=_pixels(step.width), height=_pixels(step.height))
    return model.Viewport()


def _pixels(recorded: float) -> int:
    return round(min(max(recorded, model.MIN_VIEWPORT_PIXELS), model.MAX_VIEWPORT_PIXELS))
