"""Fits a page's evidence into what a run may keep, or a model may see."""

import base64
import io

from wayline.service.core.errors import BadInput
from wayline.service.core.exploration.protocol import LOOK_PIXELS
from wayline.service.core.monitors.protocol import MAX_EVIDENCE_BYTES, MAX_REPLAY_CHARACTERS, PageEvidence
from wayline.service.core.traces.archive import read_archive
from wayline.service.core.traces.convert import convert
from wayline.service.core.traces.outside import read_outside_archive
from wayline.workers.engine_api.evidence import Evidence, Trace
from wayline.workers.engine_api.monitors import MonitorRun


def evidence_of(run: MonitorRun) -> PageEvidence | None:
    """What a runner delivers: the page at the failure, and the replay of a retry."""
    evidence = fitted(run.evidence[-1].evidence) if run.evidence else None
    if replay := _replay(run.traces):
        evidence = evidence or PageEvidence()
        evidence.replay = replay
    return evidence


def _replay(traces: list[Trace]) -> str | None:
    """A replay that is too large loses its screenshots and pages, from the first action on."""
    read = read_outside_archive if any(trace.is_a_suites for trace in traces) else read_archive
    try:
        replay = convert([(trace.context, trace.archive) for trace in traces], read) if traces else None
    except BadInput:
        return None
    while replay and len(text := replay.model_dump_json()) > MAX_REPLAY_CHARACTERS:
        replay = replay.without_early_captures() if replay.pages or replay.screenshots else None
    return text if replay else None


def fitted(page: Evidence) -> PageEvidence:
    """Evidence within a run's limit. A screenshot that is too large becomes a JPEG, and then a smaller one."""
    evidence = PageEvidence(url=page.url[:2000], snapshot=page.snapshot)
    if not page.screenshot:
        return evidence
    room = MAX_EVIDENCE_BYTES - evidence.size
    fits = len(page.screenshot) <= room
    return PageEvidence(
        url=evidence.url,
        snapshot=evidence.snapshot,
        screenshot=base64.b64encode(page.screenshot if fits else _jpeg(page.screenshot, room)),
        screenshot_type="image/png" if fits else "image/jpeg",
    )


def for_a_look(png: bytes) -> bytes:
    """A JPEG small enough to show to a model."""
    from PIL import Image

    picture = Image.open(io.BytesIO(png)).convert("RGB")
    picture.thumbnail((LOOK_PIXELS, LOOK_PIXELS))
    picture.save(encoded := io.BytesIO(), "JPEG", quality=75)
    return encoded.getvalue()


def _jpeg(png: bytes, room: int) -> bytes:
    from PIL import Image

    picture = Image.open(io.BytesIO(png)).convert("RGB")
    while True:
        picture.save(encoded := io.BytesIO(), "JPEG", quality=75)
        if encoded.tell() <= room:
            return encoded.getvalue()
        picture = picture.reduce(2)
