"""What a recording typed and where, so that no password leaves it.

A recording does not say what kind a field is: only its selectors can give a password away.
"""

import re

from wayline.service.core.recordings.read import Chain, Step
from wayline.service.core.recordings.selectors import split

_PASSWORD = re.compile(
    r"pass[ _-]?(w|code|phrase)|pwd|secret|kennwort|mot.de.passe|contrase[nñ]a|senha|wachtwoord|l[öo]senord|has[łl]o"
    r"|пароль|密码|密碼|パスワード|비밀번호|(?<![a-z])(pass|pw|pin|otp|cv[cv])(?![a-z])",
    re.IGNORECASE,
)
_ONE_TIME_CODE = re.compile(r"one.time.(code|pass)|authenticator|(?<![a-z])(t?otp|2fa|mfa)(?![a-z])", re.IGNORECASE)
_CONSENT = re.compile(r"cookie|onetrust|consent.?(banner|bar|manager|notice)", re.IGNORECASE)
_ANSWER = re.compile(r"accept|agree|allow|reject|decline", re.IGNORECASE)
_DOWNLOAD = re.compile(r"\[download\b|\bdownload\b.*\b(pdf|csv|zip|xlsx?|docx?)\b", re.IGNORECASE)
_SHORTEST_MASKED = 4
# Where a selector gives a field's kind away: by its role, its type or its tag.
_KINDS = {
    "check": re.compile(r"""\[(role|type)=["']?(checkbox|radio|switch)\b"""),
    "select": re.compile(r"^select(?![\w-])"),
    "fill": re.compile(r"""\[role=["'](textbox|searchbox|spinbutton)|^textarea(?![\w-])|^input\[type="""),
}


class Fields:
    def __init__(self, steps: list[Step]) -> None:
        changes = [step for step in steps if step.type == "change"]
        self._typed_into = {chain for step in changes for chain in _identities(step)}
        self._passwords = {step.value for step in changes if step.value and names_a_password(step)}
        self._secret_names: dict[str, str] = {}

    def selectors(self, step: Step) -> list[Chain]:
        """The step's selectors, less a field's text selector, which is what it held and may be a password."""
        if self._typed_into.isdisjoint(_identities(step)) and not names_a_password(step):
            return step.selectors
        return [list(chain) for chain in _identities(step)]

    def is_password(self, value: str) -> bool:
        return value in self._passwords

    def secret_name(self, password: str) -> str:
        """The name of a password's secret. The same password gets the same name, as in a field and its confirmation."""
        taken = len(self._secret_names)
        return self._secret_names.setdefault(password, f"PASSWORD_{taken + 1}" if taken else "PASSWORD")

    def mask(self, recorded: object) -> object:
        """A copy of recorded data in which no password stands."""
        match recorded:
            case dict():
                return {key: self.mask(value) for key, value in recorded.items()}
            case list():
                return [self.mask(value) for value in recorded]
            case str() if self._shows_in(recorded):
                return "(holds a password)"
        return recorded

    def _shows_in(self, text: str) -> bool:
        return self.is_password(text) or any(len(word) >= _SHORTEST_MASKED and word in text for word in self._passwords)


def without_typing(steps: list[Step]) -> list[tuple[int, Step]]:
    """The steps with their numbers, less those on the way to a `change` that holds the whole text."""
    kept = []
    ahead: Step | None = None
    for number, step in reversed(list(enumerate(steps, 1))):
        if not (ahead and _leads_up_to(step, ahead)):
            kept.append((number, step))
        if step.type not in {"keyDown", "keyUp"} or step.key in {"Enter", "Tab"}:
            ahead = step if step.type == "change" and step.value is not None else None
    return kept[::-1]


def _leads_up_to(step: Step, change: Step) -> bool:
    if step.type == "keyDown":
        return len(step.key or "") == 1 and names_a_password(change)
    # A key such as Shift splits one word into several changes, each longer than the last.
    grows = step.type == "change" and (change.value or "").startswith(step.value or "")
    return grows and not step.navigation and same_element(step, change)


def names_a_password(step: Step) -> bool:
    return any(map(_PASSWORD.search, _words(step))) or names_a_one_time_code(step)


def names_a_one_time_code(step: Step) -> bool:
    return any(map(_ONE_TIME_CODE.search, _words(step)))


def answers_a_cookie_banner(step: Step) -> bool:
    """Whether the step clicks what looks like a consent banner's button, which comes when it likes."""
    words = " ".join(_words(step))
    is_button = step.type == "click" and not step.navigation and not kind_of_field(step)
    return is_button and bool(_CONSENT.search(words) and _ANSWER.search(words))


def starts_a_download(step: Step) -> bool:
    """Whether the step clicks what looks like a link to a file. A recording does not tell of a download itself."""
    is_plain_click = step.type == "click" and step.button == "primary" and not step.navigation
    return is_plain_click and not kind_of_field(step) and any(map(_DOWNLOAD.search, _words(step)))


def _words(step: Step) -> list[str]:
    return [re.sub("(?<=[a-z])(?=[A-Z])", " ", _own_part(chain[-1])) for chain in _identities(step)]


def kind_of_field(step: Step) -> str | None:
    """The call that sets the field; None if only the page can tell."""
    parts = [_own_part(chain[-1]) for chain in _identities(step)]
    return next((kind for kind, sign in _KINDS.items() if any(map(sign.search, parts))), None)


def same_element(one: Step, other: Step) -> bool:
    return one.frame == other.frame and not set(_identities(one)).isdisjoint(_identities(other))


def _identities(step: Step) -> list[tuple[str, ...]]:
    return [tuple(chain) for chain in step.selectors if split(chain[-1])[0] != "text"]


def _own_part(part: str) -> str:
    """A selector without its ancestors: the e-mail field of `#password-reset` holds no password."""
    kind, body = split(part)
    return body if kind == "aria" else body.rpartition("/" if kind == "xpath" else " > ")[2]
