"""The line on which a fragment is written."""

from textual.widgets import Input

from wayline.service.core.text import printable

_CALLS = {
    "click": ("link", "button", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "treeitem"),
    "fill": ("textbox", "searchbox", "spinbutton"),
    "select": ("combobox", "listbox"),
    "check": ("checkbox", "radio", "switch"),
}
ELEMENT_CALLS = {
    "type": 'app.type(SELECTOR, "|")',
    "hover": "app.hover(SELECTOR)|",
    "scroll": 'app.scroll(SELECTOR, { until: { text: "|" } })',
    "upload": 'app.upload(SELECTOR, { name: "|", content: "" })',
    "download": "print(app.download(SELECTOR).name)|",
    "dismiss": "app.dismiss(SELECTOR)|",
    "oneTimeCode": 'app.type(SELECTOR, app.oneTimeCode("|"))',
    "waitForResponse": 'app.waitForResponse("/|", () => app.click(SELECTOR))',
    "soft": "app.soft(() => app.waitFor(SELECTOR))|",
}
"""The calls that no role suggests. `|` is where the cursor goes."""
PAGE_CALLS = {
    "back": "app.back()|",
    "tab": "app.tab(0|)",
    "emulate": 'app.emulate({ locale: "|", phone: true })',
    "authenticate": 'app.authenticate("|", app.secret("PASSWORD"))',
    "eventually": 'app.eventually(() => app.request("GET", "/|").ok)',
}
_TEMPLATES = {"fill": 'app.fill(SELECTOR, "|")', "select": 'app.select(SELECTOR, "|")', **ELEMENT_CALLS, **PAGE_CALLS}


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
        if selector and self.value.strip() and not self.value.endswith(")"):
            self.insert_text_at_cursor(selector)
            return
        template = _TEMPLATES.get(call, f"app.{call}(SELECTOR)|")
        before, after = (part.replace("SELECTOR", selector) for part in template.split("|"))
        self.offer(before + after)
        self.cursor_position = len(before)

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
