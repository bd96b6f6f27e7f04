"""Which set-up a scenario of a journey need not repeat."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from wayline.service.core.gherkin.model import Step, steps_digest

_TYPES_A_PASSWORD = re.compile(r'I fill in "[^"]*password[^"]*" with ', re.IGNORECASE)
_SUBMITS = re.compile(r'I (click|press) (the )?"')
_USES_THE_PAGE = re.compile(
    r'I (am on|go to|fill in|type|clear|click|press|select|choose|check|uncheck) (the )?"|I reload the page$'
)
_SIGNS_OUT = re.compile(r"\b(log|sign)s? ?(out|off)$", re.IGNORECASE)
_NAMES_A_SIGN_OUT = re.compile(r"\b(log(s|ged)?|sign(s|ed)?)[\W_]?(me )?(out|off)\b", re.IGNORECASE)
_NAMES_A_SIGN_IN = re.compile(r"\b(log(s|ged)?|sign(s|ed)?)[\W_]?(me |back )?(in|on)\b", re.IGNORECASE)
_SAYS_WHO = re.compile(r'I am (an? |the |["A-Z])')
_MAY_END_A_SESSION = re.compile(
    r"(log|sign)[\W_]?(me )?(out|off|in|on)|session|password|account|cookie|switch|disconnect|exit|quit|leave",
    re.IGNORECASE,
)


class StepsDone:
    """The Givens and Whens of a journey so far. Any of them may have undone one before it; only a check cannot.

    A sign-in through a form cannot be repeated while it holds. It is taken to hold for as long as the steps after it
    only use the page, and name nothing that may end a session.
    """

    def __init__(self) -> None:
        self._done: list[Step] = []
        self._sign_in: Sequence[Step] = ()

    def add(self, steps: Sequence[Step], *, is_outline: bool) -> int:
        """Adds a scenario, and returns how many of its opening Givens only repeat what still holds."""
        if is_outline:
            self._done = []
            self._sign_in = ()
            return 0
        opening = list(takewhile(lambda step: step.kind == "given", steps[:-1]))
        counts = range(len(opening), 0, -1)
        repeats = (count for count in counts if steps_digest(opening[:count]) == steps_digest(self._done[-count:]))
        count = next(repeats, 0)

        sign_in = _sign_in_of(opening)
        if steps_digest(sign_in) == steps_digest(self._sign_in):
            count = max(count, len(sign_in))
        if any(map(_may_sign_out, steps[len(sign_in) :])):
            self._sign_in = ()
        elif sign_in:
            self._sign_in = sign_in

        self._done += [step for step in steps[count:] if step.kind != "then" or _may_sign_out(step)]
        return count


def undoes_background(step: Step, background: Sequence[Step]) -> bool:
    """Whether a step names a sign-out, or names a sign-in where the Background has said who is signed in.

    Steps that run as they are written keep their Background through all else, since it may not be safe to repeat.
    """
    if step.kind == "then" and not _USES_THE_PAGE.match(step.text):
        return bool(_SIGNS_OUT.search(step.text))
    if _NAMES_A_SIGN_OUT.search(step.text):
        return True
    says_who = any(_names_a_session(given) or _SAYS_WHO.match(given.text) for given in background)
    return says_who and _names_a_session(step)


def _names_a_session(step: Step) -> bool:
    patterns = (_NAMES_A_SIGN_IN, _NAMES_A_SIGN_OUT, _TYPES_A_PASSWORD)
    return any(pattern.search(step.text) for pattern in patterns)


def _sign_in_of(opening: Sequence[Step]) -> Sequence[Step]:
    """The opening steps up to the one that submits a password, if they have one."""
    for count, (step, following) in enumerate(pairwise(opening), 2):
        if _TYPES_A_PASSWORD.match(step.text) and _SUBMITS.match(following.text):
            return opening[:count]
    return ()


def _may_sign_out(step: Step) -> bool:
    if _USES_THE_PAGE.match(step.text):
        return bool(_MAY_END_A_SESSION.search(step.text))
    return step.kind != "then" or bool(_SIGNS_OUT.search(step.text))
