"""Tells a scenario that is about a refusal. Nothing is saved in one, so it rightly passes with its writes lost."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from wayline.workers.engine_api.conduct import TYPING, Answer, Conduct, Write

_OUTRIGHT = r"refus\w+|reject\w+|denied|forbidden|not allowed|cannot|can't|could not|couldn't"
_IN_A_NAME = re.compile(
    r"\b(?:(?:is|are|gets?) (?:refused|rejected|denied|forbidden|not allowed)|cannot|can't)\b", re.I
)
_IN_A_MESSAGE = re.compile(
    rf"\b(?:{_OUTRIGHT}|errors?|invalid|incorrect|wrong|failed|warned|required|must|already|is taken"
    r"|(?:be|have|contain|enter|choose|select|needs?) at least"
    r"|too (?:short|long|many|few|late|large|small)|not (?:be )?(?:valid|saved|added|created|changed|sent))\b",
    re.IGNORECASE,
)
# German, French and Spanish. These count only in what the page was seen to show.
_IN_A_FOREIGN_MESSAGE = re.compile(
    r"\b(?:ungültig\w*|falsch\w*|fehlgeschlagen|abgelehnt|erforderlich|pflichtfeld|zu (?:kurz|lang)|darf nicht"
    r"|(?:bereits|schon) (?:vergeben|vorhanden|verwendet|registriert)|existiert (?:bereits|schon)"
    r"|nicht (?:gespeichert|erlaubt|gültig|möglich)|invalide|obligatoire|refusée?|(?:existe déjà|déjà utilisée?)"
    r"|inválid[oa]|no es válid[oa]|obligatori[oa]|incorrect[oae]|rechazad[oa]|ya existe)\b",
    re.IGNORECASE,
)
_FOREIGN_SUCCESS = re.compile(
    r"\b(?:gespeichert|erfolgreich|danke?|enregistré|succès|merci|guardad|éxito|gracias)", re.I
)
_CHECKS_ABSENCE = re.compile(r"\b(?:not see|n't see|no longer|no|without)\b", re.IGNORECASE)
_SUCCESS = re.compile(r"\b(?:successful(?:ly)?|thanks?)\b", re.IGNORECASE)
_DONE = re.compile(r"\b(?:saved|added|created|updated|deleted)\b", re.IGNORECASE)
_NEGATION = re.compile(r"\b(?:not|no|nothing|never|cannot|unable|failed)\b|n['\u2019]t\b", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')


def why_a_refusal(name: str, thens: Sequence[str], conduct: Conduct, writes: Sequence[Write]) -> str | None:
    """The sign that the last of `writes` was refused, if there is one. `thens` are the steps that follow it."""
    last = [write.answer for write in writes if write.action is writes[-1].action and write.answer]
    if all(400 <= answer.status < 500 for answer in last):
        return f"the server answered {last[-1].status}"
    if all(map(_reports_an_error, last)):
        return "the server's answer reports an error"
    marks = {finding.mark for finding in conduct.findings}
    if "error" in marks:
        return "a check finds a message that the page marks as an error"
    if last[-1].status == 201 or ("success" in marks and "red" not in marks):
        return None
    expected = [_own_words(text, conduct) for text in thens if not _CHECKS_ABSENCE.search(_QUOTED.sub("", text))]
    others = [text for text in expected if not _expects_success(text)]
    if others != expected and not any(map(_IN_A_MESSAGE.search, others)):
        return None
    if conduct.marks_an_error:
        return "the page marks an error"
    alerts = [_own_words(alert, conduct) for alert in conduct.alerts]
    for text in [*expected, *alerts]:
        if found := _IN_A_MESSAGE.search(text):
            return f"a check or an alert says {found[0]!r}"
    shown = [_own_words(finding.text, conduct) for finding in conduct.findings]
    for text in shown:
        if found := _IN_A_FOREIGN_MESSAGE.search(text):
            return f"a check finds {found[0]!r}"
    if conduct.form_stayed and not any(map(_FOREIGN_SUCCESS.search, shown)):
        if "red" in marks:
            return "its form stays as it was sent, with a message in red"
        if "alert" in marks and _is_a_page(last[-1]):
            return "the server sends its form back, with an alert"
    return f"its name says {found[0]!r}" if (found := _IN_A_NAME.search(name)) else None


def _own_words(text: str, conduct: Conduct) -> str:
    """The text without what the scenario typed or checked to be absent, since neither tells of a refusal."""
    typed = [str(value) for action in conduct.actions if action.name in TYPING for value in action.arguments[1:2]]
    for other in filter(None, [*typed, *conduct.absent]):
        text = re.sub(rf"(?<!\w){re.escape(other)}(?!\w)", "", text)
    return text


def _is_a_page(answer: Answer) -> bool:
    return answer.status == 200 and "html" in answer.headers.get("content-type", "")


def _expects_success(then: str) -> bool:
    """Such a check outweighs a page's standing alerts, and a word like "must" in the same message."""
    if _NEGATION.search(then):
        return False
    is_done = any(map(_DONE.search, _QUOTED.findall(then))) and not _IN_A_MESSAGE.search(then)
    return is_done or bool(_SUCCESS.search(then))


def _reports_an_error(answer: Answer) -> bool:
    with suppress(ValueError, RecursionError):
        if isinstance(said := json.loads(answer.body), dict):
            # A GraphQL mutation reports a refusal in its own payload.
            payloads = said["data"].values() if isinstance(said.get("data"), dict) else []
            return any(map(_denies, [said, *payloads]))
    return False


def _denies(said: object) -> bool:
    if not isinstance(said, dict):
        return False
    if said.get("ok") is False or said.get("success") is False or said.get("status") == "error":
        return True
    return bool(said.get("error") or said.get("errors") or said.get("userErrors"))
