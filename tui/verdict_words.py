"""What commands and screens alike say about a scenario's last verdict."""

from collections import Counter
from collections.abc import Iterable

from wayline.service.client.operations.verdicts import VerdictLine, VerdictRow


def verdict_word(last: VerdictLine | None) -> str:
    """A word or two for a list. A verdict on other steps says nothing of the scenario as it is."""
    if not last:
        return ""
    if last["outdated"]:
        return "outdated"
    return "waived" if last["waiver"] else last["verdict"].lower().replace("_", " ")


def verdict_detail(last: VerdictRow) -> str:
    if last["outdated"]:
        return f"the scenario changed since it was found {last['verdict'].lower().replace('_', ' ')}"
    return f"{last['waiver']} ({last['reason']})" if last["waiver"] else last["reason"]


def verdict_tally(lasts: Iterable[VerdictLine | None]) -> str:
    """The worst news of several scenarios, as in "1 unproven" or "2 of 3 proven"."""
    words = Counter(map(verdict_word, lasts))
    if words["unproven"]:
        return f"{words['unproven']} unproven"
    return f"{words['proven']} of {words.total()} proven" if words.keys() - {""} else ""
