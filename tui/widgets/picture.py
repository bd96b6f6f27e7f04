"""A screenshot, as well as the terminal can draw it.

On import, textual-image asks the terminal what it can draw, which is possible only before the app has started.
"""

import io
import logging
import os
import sys
from importlib import import_module

# It logs a traceback for a terminal that does not answer, and then goes on with a usual size.
logging.getLogger("textual_image").addHandler(logging.NullHandler())


def _ask_the_terminal() -> bool:
    """Whether the answers made sense. A size of zero, a garbled answer or a key pressed meanwhile does not."""
    try:
        import_module("textual_image.widget")
    except (ValueError, ZeroDivisionError):
        # Where the output is no terminal, textual-image asks nothing.
        terminal, sys.__stdout__ = sys.__stdout__, io.StringIO()  # type: ignore[misc, assignment]
        try:
            import_module("textual_image.widget")
        finally:
            sys.__stdout__ = terminal  # type: ignore[misc]
        return False
    return True


_has_answered = _ask_the_terminal()

from textual_image.widget import HalfcellImage, Image, UnicodeImage  # noqa: E402

_Coloured = Image if _has_answered else HalfcellImage
Picture = UnicodeImage if os.environ.get("NO_COLOR") else _Coloured
"""Without colour, half blocks would be mere stripes."""
