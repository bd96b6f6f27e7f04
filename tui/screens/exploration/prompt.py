"""The line on which a fragment is written."""

from textual.widgets import Input

from wayline.service.core.text import printable

_CALLS = {
    "click": ("link", "button", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "treeitem"),
    "fill": ("textbox", "searchbox", "spinbutton"),
    "select": ("combobox", "listbox"),
    "check": ("checkbox", "radio", "switch"),
}
_END_OF_VALUE = '")'


def usual_call(role: str) -> str:
    return next((call for call, roles in _CALLS.items() if role in roles), "waitFor")


class Prompt(Input):
    BINDINGS = [("up", "recall(-1)"), ("down", "recall(1)")]

    def __init__(self) -> None:
        hint = "A fragment of script. Enter runs it, ↑ recalls, esc goes to the page."
        super().__init__(placeholder=hint, compact=True, select_on_focus=False)
        self._history: list[str] = []
        self._place = 0

    def write(self, selector: str, call: str) -> None:
        """Into what is being typed, or else as a whole call, with the cursor where its value goes."""
        selector = "".join(
            character if printable(character) == character else f"\\u{ord(character):04x}" for character in selector
        )
        if self.value.strip() and not self.value.endswith(")"):
            self.insert_text_at_cursor(selector)
        elif call in {"fill", "select"}:
            self.offer(f'app.{call}({selector}, "{_END_OF_VALUE}')
            self.cursor_position -= len(_END_OF_VALUE)
        else:
            self.offer(f"app.{call}({selector})")

    def offer(self, fragment: str) -> None:
        self.value = fragment
        self.cursor_position = len(fragment)

    def take(self) -> str:
        fragment, self.value = self.value.strip(), ""
        if fragment and self._history[-1:] != [fragment]:
            self._history.append(fragment)
        self._place = len(self._history)
        return fragment

    def action_recall(self, by: int) -> None:
        self._place = max(0, min(self._place + by, len(self._history)))
        self.offer([*self._history, ""][self._place])
