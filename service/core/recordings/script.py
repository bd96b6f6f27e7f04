"""Writes the script for a recording, step by step, and notes what a person still has to do."""

import json
from collections import Counter
from urllib.parse import SplitResult

from wayline.service.core.monitors.model import DEFAULT_TIMEOUT_SECONDS
from wayline.service.core.recordings.addresses import landmark, web_address
from wayline.service.core.recordings.fields import (
    Fields,
    answers_a_cookie_banner,
    kind_of_field,
    names_a_one_time_code,
    names_a_password,
    same_element,
    starts_a_download,
    without_typing,
)
from wayline.service.core.recordings.javascript import Code, call, comment
from wayline.service.core.recordings.keyboard import Keyboard, only_modifies
from wayline.service.core.recordings.read import Recording, Step
from wayline.service.core.recordings.selectors import Selector, choose
from wayline.service.core.recordings.waits import wait_calls
from wayline.service.core.text import printable

_LONGEST_STEP_NAME = 80
_FARTHEST_SCROLL = 10_000_000
_CHOSEN_FILE = "C:\\fakepath\\"
_BUTTONS = {"primary": None, "secondary": "right", "auxiliary": "middle"}
_CHANGE = """
// The recording does not say whether these fields are text boxes, lists or checkboxes.
function change(field, value) {
  app.waitFor(field);
  const { tag, attributes } = app.find(field);
  if (tag === "select") app.select(field, value);
  else if (!["checkbox", "radio"].includes(attributes.type)) app.fill(field, value);
  else if (["", "false"].includes(value)) app.uncheck(field);
  else app.check(field);
}
"""


class Untranslatable(Exception):
    """A step that has no equal in the script API. Its text says why."""


class ScriptWriter:
    def __init__(self, recording: Recording, start: SplitResult) -> None:
        self.warnings: list[str] = []
        self.typed_values: list[str] = []
        self._recording = recording
        self._start = start
        self._fields = Fields(recording.steps)
        self._keyboard = Keyboard()
        self._lines: list[str] = []
        self._step_names: Counter[str] = Counter()
        self._number = 0
        self._target = "main"
        self._last_on_element: Step | None = None
        self._needs_change = False
        self._scrolled: dict[str, tuple[int, int]] = {}
        """How far the page, and each element by its selectors, has been scrolled."""

    def write(self) -> str:
        for number, step in without_typing(self._recording.steps):
            self._number = number
            try:
                self._translate(step)
            except Untranslatable as reason:
                self._warn(f"{reason}; it is left as a TODO(import)")
                self._lines.append(comment(f"TODO(import): {self._original(step)}"))
        self._lines.append(comment("TODO(import): name this heading, or wait for whatever shows that all went well"))
        self._do(call("app.waitFor", {"role": "heading"}))
        return "\n".join(self._lines).lstrip() + "\n" + (_CHANGE if self._needs_change else "")

    def _translate(self, step: Step) -> None:
        if not self._step_names:
            self._before_first_page(step)
        elif step.type == "navigate":
            self._navigate(step)
        else:
            self._on_page(step)

    def _on_page(self, step: Step) -> None:
        self._follow_target(step)
        # A navigation inside a frame leaves the page and its address as they were.
        event = None if step.frame else step.navigation
        address = web_address(event.url) if event else None
        if event:
            self._begin_step(event.title, address)
        self._act(step)
        if step.selectors:
            self._last_on_element = step
        if event:
            self._keyboard.release_all()
        if address:
            self._do(call("app.waitFor", {"url": landmark(address, self._start)}, timeout=self._timeout(step)))

    def _before_first_page(self, step: Step) -> None:
        if step.opens == self._start:
            self._authenticate(step)
            self._begin_step(step.navigation.title if step.navigation else "", self._start)
        elif step.type != "setViewport":
            raise Untranslatable(f"{step.type} comes before the first web page")

    def _act(self, step: Step) -> None:
        match step.type:
            case "click" if step.button == "back":
                self._do(call("app.back"))
            case "click" if answers_a_cookie_banner(step):
                self._warn("this looks like a cookie banner, so it is dismissed whenever it shows")
                self._do(call("app.dismiss", self._selector(step)))
            case "click" if starts_a_download(step):
                self._warn("this looks like a download, so the run fails if no file comes")
                self._do(call("app.download", self._selector(step), timeout=self._timeout(step)))
            case "scroll":
                self._scroll(step)
            case "click" | "doubleClick":
                self._click(step)
            case "hover":
                self._do(call("app.hover", self._selector(step), timeout=self._timeout(step)))
            case "change":
                self._change(step)
            case "keyDown":
                self._key_down(step.key or "")
            case "keyUp":
                self._keyboard.release(step.key or "")
            case "waitForElement":
                self._wait(step)
            case "close" if step.target != "main":
                self._target = "main"
                self._do(call("app.closePopup"))
            case _:
                raise Untranslatable(f"the script API has no equal of {step.type}")

    def _navigate(self, step: Step) -> None:
        if not (address := step.opens):
            raise Untranslatable("only http and https pages can be opened")
        self._keyboard.release_all()
        self._begin_step(step.navigation.title if step.navigation else "", address)
        self._authenticate(step)
        self._do(call("app.navigate", address.geturl()))

    def _authenticate(self, step: Step) -> None:
        if step.holds_login and step.opens:
            names = ("SITE_USER", "SITE_PASSWORD")
            self._todo(f"the user name and password in the address were dropped; set the secrets {' and '.join(names)}")
            secrets = [call("app.secret", name) for name in names]
            self._do(call("app.authenticate", *secrets, url=f"{step.opens.scheme}://{step.opens.netloc}"))

    def _scroll(self, step: Step) -> None:
        """A recording has the place that was scrolled to, and the wheel goes by a distance."""
        if step.frame and not step.selectors:
            raise Untranslatable("a frame is scrolled by naming an element in it")
        where = [self._selector(step)] if step.selectors else []
        key = json.dumps(step.selectors)
        before = self._scrolled.get(key, (0, 0))
        self._scrolled[key] = after = (round(step.x or 0), round(step.y or 0))
        for start, end, (back, forth) in zip(before, after, [("left", "right"), ("up", "down")], strict=True):
            if start != end:
                direction = forth if end > start else back
                self._do(call("app.scroll", *where, direction=direction, by=min(abs(end - start), _FARTHEST_SCROLL)))

    def _click(self, step: Step) -> None:
        if step.button not in _BUTTONS:
            raise Untranslatable(f"the script API cannot click with the {step.button} button")
        count = 2 if step.type == "doubleClick" else None
        options = {"count": count, "button": _BUTTONS[step.button], "modifiers": self._keyboard.modifiers or None}
        self._do(call("app.click", self._selector(step), **options, timeout=self._timeout(step)))

    def _change(self, step: Step) -> None:
        if step.value is None:
            raise Untranslatable("change has no value")
        field = self._selector(step)
        if step.value.startswith(_CHOSEN_FILE):
            self._todo("a recording holds no chosen file, so give its content here")
            self._do(call("app.upload", field, {"name": step.value.removeprefix(_CHOSEN_FILE), "content": ""}))
            return
        kind = kind_of_field(step)
        if timeout := self._timeout(step):
            self._do(call("app.waitFor", field, timeout=timeout))
        if kind == "check":
            self._check(step, field)
        elif names_a_one_time_code(step):
            self._todo("a one-time code was dropped; put its seed in the secret OTP_SEED")
            self._do(call("app.type", field, call("app.oneTimeCode", "OTP_SEED")))
        elif self._fields.is_password(step.value):
            name = self._fields.secret_name(step.value)
            self._todo(f"a password was dropped; set WAYLINE_SECRET_{name} and WAYLINE_SECRET_{name}_HOSTS")
            self._do(call("app.fill", field, call("app.secret", name)))
        else:
            self._needs_change |= kind is None
            self.typed_values.append(step.value)
            self._do(call(f"app.{kind}" if kind else "change", field, step.value))

    def _check(self, step: Step, field: Selector) -> None:
        """Sets a checkbox, unless a click just did: the value recorded then is its attribute, not its state."""
        last = self._last_on_element
        if not (last and last.type == "click" and same_element(last, step)):
            self._do(call("app.uncheck" if step.value in {"", "false"} else "app.check", field))

    def _key_down(self, key: str) -> None:
        if only_modifies(key):
            self._keyboard.hold(key)
        elif self._keyboard.types(key) and self._last_on_element and names_a_password(self._last_on_element):
            self._warn("a key typed into a password field was dropped")
        elif chord := self._keyboard.chord(key):
            if self._keyboard.types(key):
                self.typed_values.append(key)
            self._do(call("app.press", chord))
        elif self._keyboard.types(key) and key.isprintable():
            self.typed_values.append(key)
            self._do(call("app.type", ":focus", key))
        else:
            raise Untranslatable("app.press does not know this key")

    def _wait(self, step: Step) -> None:
        expected = [step.attributes, step.properties]
        if self._fields.mask(expected) != expected:
            raise Untranslatable("this wait holds a password")
        if not (calls := wait_calls(step, self._selector(step), self._timeout(step))):
            raise Untranslatable("app.waitFor cannot say this condition")
        self._do(*calls)

    def _selector(self, step: Step) -> Selector:
        if not (choice := choose(self._fields.selectors(step), step.frame)):
            raise Untranslatable(f"{step.type} has no selector that the script API can use")
        if choice.last_resort:
            self._warn("only an XPath or pierce selector could be used, which breaks easily; prefer a role and name")
        if step.frame:
            self._warn("the frame is chosen by its position among the visible frames; prefer its title or id")
        if choice.alternatives:
            self._lines.append(comment("or: " + " | ".join(" >> ".join(chain) for chain in choice.alternatives)))
        return choice.selector

    def _timeout(self, step: Step) -> int | None:
        milliseconds = step.timeout or self._recording.timeout
        return round(min(max(milliseconds, 1), DEFAULT_TIMEOUT_SECONDS * 1000)) if milliseconds else None

    def _follow_target(self, step: Step) -> None:
        if step.target == self._target or "target" not in step.model_fields_set:
            return
        self._target = step.target
        if step.target == "main":
            self._do(call("app.tab", 0))
            return
        self._todo("the recording moves to a pop-up or another site's frame; a frame needs `frame`, and no app.tab")
        if address := web_address(step.target):
            self._do(call("app.tab", {"url": landmark(address, self._start)}, timeout=self._timeout(step)))

    def _begin_step(self, title: str, address: SplitResult | None) -> None:
        name = " ".join(printable(title).split()) or (address and (address.path.strip("/") or address.netloc)) or "page"
        name = name[:_LONGEST_STEP_NAME]
        self._scrolled.clear()
        self._step_names[name] += 1
        self._lines.append("")
        self._do(call("app.step", name if self._step_names[name] == 1 else f"{name} ({self._step_names[name]})"))

    def _original(self, step: Step) -> str:
        recorded = step.model_dump(exclude_unset=True, exclude={"value"} if names_a_password(step) else None)
        if step.selectors:
            recorded["selectors"] = self._fields.selectors(step)
        return json.dumps(self._fields.mask(recorded), ensure_ascii=False)

    def _do(self, *calls: Code) -> None:
        self._lines += [f"{code};" for code in calls]

    def _todo(self, advice: str) -> None:
        self._warn(advice)
        self._lines.append(comment(f"TODO(import): {advice}"))

    def _warn(self, message: str) -> None:
        self.warnings.append(printable(f"step {self._number}: {message}"))
