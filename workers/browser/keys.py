"""Key presses that Playwright does not make: for any character, and without a record in a trace."""

import sys

from wayline.workers.browser.tab import Tab

_CONTROL, _META, _SHIFT = 2, 4, 8
# The name and number of each other key of a US keyboard, by its two characters.
_PUNCTUATION = {
    "  ": ("Space", 32),
    ";:": ("Semicolon", 186),
    "=+": ("Equal", 187),
    ",<": ("Comma", 188),
    "-_": ("Minus", 189),
    ".>": ("Period", 190),
    "/?": ("Slash", 191),
    "`~": ("Backquote", 192),
    "[{": ("BracketLeft", 219),
    "\\|": ("Backslash", 220),
    "]}": ("BracketRight", 221),
    "'\"": ("Quote", 222),
}
_KEYS = {
    **{f"{letter.lower()}{letter}": (f"Key{letter}", ord(letter)) for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{f"{digit}{mark}": (f"Digit{digit}", 48 + digit) for digit, mark in enumerate(")!@#$%^&*(")},
    **_PUNCTUATION,
}


async def type_character(tab: Tab, character: str) -> None:
    """Presses the key of a character. Playwright would insert one that a US keyboard lacks, with no key event."""
    if character == "\n":
        await _press(tab, {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 13}, {"text": "\r"})
        return
    if character == "\t":
        await _press(tab, {"key": "Tab", "code": "Tab", "windowsVirtualKeyCode": 9}, {})
        return
    key: dict[str, object] = {"key": character}
    for characters, (code, number) in _KEYS.items():
        if character in characters:
            key |= {"code": code, "windowsVirtualKeyCode": number, "modifiers": _SHIFT * characters.index(character)}
    await _press(tab, key, {"text": character})


async def select_all(tab: Tab) -> None:
    """Presses the key that selects everything, which a code editor needs since it keeps a selection of its own."""
    modifiers = _META if sys.platform == "darwin" else _CONTROL
    await _press(tab, {"key": "a", "code": "KeyA", "windowsVirtualKeyCode": 65, "modifiers": modifiers}, {})


async def _press(tab: Tab, key: dict[str, object], typed: dict[str, str]) -> None:
    await tab.send("Input.dispatchKeyEvent", {"type": "keyDown" if typed else "rawKeyDown", **key, **typed})
    await tab.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})
