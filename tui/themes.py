"""Dark, light, or the terminal's own colours. The choice is kept in the home."""

import os
from contextlib import suppress
from dataclasses import replace

from rich.console import Console
from textual.theme import BUILTIN_THEMES

from wayline.service.host import settings

_DARK, _LIGHT, _ANSI = (BUILTIN_THEMES[name] for name in ("textual-dark", "textual-light", "ansi-dark"))
_PLAIN_BARS = {f"scrollbar-background{state}": "ansi_default" for state in ("", "-hover", "-active")}
THEMES = {
    "dark": replace(
        _DARK,
        name="dark",
        panel="#262626",  # a grey, since 256 colours turn a tinted one to navy
        variables={"scrollbar": "#4a5560", "scrollbar-background": "#121212", "quiet": "#969696", "faint": "#7c8084"},
    ),
    "light": replace(
        _LIGHT,
        name="light",
        background="#fcfcfc",
        panel="#e4e4e4",
        variables={
            "scrollbar": "#b4bcc4",
            "scrollbar-background": "#fcfcfc",
            "quiet": "#666666",
            "faint": "#868a8e",
            "text-primary": "#0b5cad",
            "text-success": "#1a7f37",
            "text-warning": "#946200",
            "text-error": "#c4202f",
        },
    ),
    "terminal": replace(
        _ANSI,
        name="terminal",
        primary="ansi_cyan",
        variables=_ANSI.variables | _PLAIN_BARS | {"scrollbar": "ansi_cyan", "quiet": "dim", "faint": "dim"},
    ),
}


def usual_theme() -> str:
    """Rounded to 16 colours, the shades of the other themes vanish or clash."""
    if os.environ.get("NO_COLOR") or Console().color_system not in {"256", "truecolor"}:
        return "terminal"
    with suppress(OSError, UnicodeError):
        if (kept := (settings.home() / "theme").read_text("utf-8").strip()) in THEMES:
            return kept
    return "dark"


def keep_theme(name: str) -> None:
    with suppress(OSError):
        settings.home().mkdir(mode=0o700, parents=True, exist_ok=True)
        (settings.home() / "theme").write_text(name, "utf-8")
