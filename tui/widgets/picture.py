"""A screenshot, as well as the terminal can draw it."""

import os

# It asks the terminal what it can draw, which is possible only before the app has started.
from textual_image.widget import Image, UnicodeImage

Picture = UnicodeImage if os.environ.get("NO_COLOR") else Image
"""Without colour, half blocks would be mere stripes."""
