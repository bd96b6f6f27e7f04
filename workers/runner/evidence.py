"""Fits a page's evidence into what a run may keep, or a model may see."""

import base64
import io

from wayline.service.core.exploration.protocol import LOOK_PIXELS
from wayline.service.core.monitors.protocol import MAX_EVIDENCE_BYTES, PageEvidence
from wayline.workers.engine_api.evidence import Evidence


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
