"""Turns keys going down and up into presses and chords."""

import re

# Recorded with Command on a Mac, a chord must work with Control on a runner.
_MODIFIERS = {"Control": "Control", "Meta": "ControlOrMeta", "Alt": "Alt", "Shift": "Shift"}
_PRESSABLE = re.compile(
    r"[ -~]|Enter|Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|Arrow(Up|Down|Left|Right)|ContextMenu"
    r"|F([1-9]|1[0-2])|Space|Key[A-Z]|Digit[0-9]|NumpadEnter"
)
# These only shape the text that a `change` step holds in full.
_COMPOSING = {"AltGraph", "CapsLock", "Dead", "NumLock", "Process", "Unidentified"}


class Keyboard:
    """The keys held down. A key counts when it goes down, since Chrome loses some releases and records stray ones."""

    def __init__(self) -> None:
        self._held: set[str] = set()

    @property
    def modifiers(self) -> list[str]:
        return [name for key, name in _MODIFIERS.items() if key in self._held]

    def hold(self, key: str) -> None:
        self._held.add(key)

    def release(self, key: str) -> None:
        self._held.discard(key)

    def release_all(self) -> None:
        self._held.clear()

    def types(self, key: str) -> bool:
        """Whether the key gives a character, not a command."""
        return len(key) == 1 and self.modifiers in ([], ["Shift"])

    def chord(self, key: str) -> str | None:
        """What `app.press` takes; None for a key that it does not know."""
        if not _PRESSABLE.fullmatch(key):
            return None
        modifiers = [] if self.types(key) else self.modifiers
        return "+".join([*modifiers, "Space" if key == " " else key])


def only_modifies(key: str) -> bool:
    return key in _MODIFIERS or key in _COMPOSING
