"""Turns an emulation into the options of a browser context."""

from typing import Any

from wayline.service.core.monitors.emulation import Emulation
from wayline.service.core.monitors.model import Viewport

_PHONE_VIEWPORT = (390, 844)


def context_options(emulation: Emulation, viewport: tuple[int, int], browser_version: str) -> dict[str, Any]:
    """A phone has its own viewport, unless another one than the default was asked for."""
    options: dict[str, Any] = {"locale": emulation.locale, "timezone_id": emulation.timezone}
    if emulation.phone:
        major = browser_version.partition(".")[0]
        engine = f"AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{major}.0.0.0 Mobile Safari/537.36"
        options |= {"is_mobile": True, "has_touch": True, "user_agent": f"Mozilla/5.0 (Linux; Android 10; K) {engine}"}
        if viewport == (Viewport().width, Viewport().height):
            viewport = _PHONE_VIEWPORT
    return options | {"viewport": {"width": viewport[0], "height": viewport[1]}}
