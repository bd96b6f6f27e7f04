"""Notifications in words. They are plain text, in which nothing from a page can mention anybody or start a line."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from wayline.service.core.incidents.digest import FLAP_DIGEST, FLAPPING
from wayline.service.core.incidents.facts import IncidentFacts
from wayline.service.core.incidents.kinds import IncidentKind, NotificationEvent
from wayline.service.core.text import counted, printable

_LONGEST_LINE = 400
_DIGEST_LINES = 20
_MENTION = re.compile(r"@|<(?=[!#]|at\b)", re.IGNORECASE)
_ZERO_WIDTH_SPACE = "\u200b"


@dataclass(frozen=True)
class Message:
    title: str
    body: str

    def __str__(self) -> str:
        return f"{self.title}\n{self.body}"


TEST_MESSAGE = Message("A test from Wayline", "This channel works. Nothing is wrong.")


def message_of(event: NotificationEvent, facts: IncidentFacts) -> Message:
    details = {
        "Step": facts.gherkin_step or facts.step,
        "Scenario": facts.scenario,
        "Promises": ", ".join(facts.promises),
        "Journey": facts.journey,
        "Since": clock(facts.opened_at),
        "Ended": facts.resolved_at and f"{clock(facts.resolved_at)}, as {facts.resolution}",
        "Runners": ", ".join(facts.runners),
        "Error": facts.error,
        "Owner": facts.owner,
    }
    lines = [f"{label}: {text}" for label, text in details.items() if text]
    lines += [f"Just before: {change}" for change in facts.changes]
    if facts.recurrences >= FLAPPING:
        digests = f"changes come as a digest every {in_words(FLAP_DIGEST)}"
        lines.append(f"Flapping: {facts.recurrences + 1} incidents within an hour, so {digests}")
    lines.append(f"Evidence: {facts.command}")
    return _message(f"[{facts.project}] {_headline(event, facts)}", lines)


def digest_of(notifications: Sequence[IncidentFacts]) -> Message:
    """One message for many notifications, given oldest first. It says how each monitor stands now, worst first."""
    latest = {(facts.monitor, facts.kind): facts for facts in notifications}
    incidents = Counter({facts.id: (facts.monitor, facts.kind) for facts in notifications}.values())
    kinds = list(IncidentKind)
    standing = sorted(latest.values(), key=lambda facts: (bool(facts.resolved_at), kinds.index(facts.kind)))
    lines = [_digest_line(facts, incidents[facts.monitor, facts.kind]) for facts in standing[:_DIGEST_LINES]]
    if len(standing) > _DIGEST_LINES:
        lines.append(f"and {len(standing) - _DIGEST_LINES:,} more")
    lines += [f"Just before: {change}" for change in standing[0].changes]
    lines.append("All of them: wayline incident list")
    states = Counter("resolved" if facts.resolved_at else facts.kind for facts in standing)
    tally = ", ".join(f"{count:,} {state}" for state, count in states.items())
    return _message(f"[{standing[0].project}] Digest: {tally}", lines)


def clock(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def in_words(span: timedelta) -> str:
    minutes, seconds = divmod(round(span.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min" if minutes else f"{seconds} s"


def _headline(event: NotificationEvent, facts: IncidentFacts) -> str:
    if facts.resolved_at:
        lasted = in_words(facts.resolved_at - facts.opened_at)
        return f"Resolved: {facts.monitor} was {facts.kind} for {lasted}"
    if event == NotificationEvent.REMINDER:
        return f"{facts.monitor} is still {facts.kind}"
    if event == NotificationEvent.SPREAD:
        return f"{facts.monitor} is now {facts.kind} on every runner"
    return f"{facts.monitor} is {facts.kind}"


def _digest_line(facts: IncidentFacts, incidents: int) -> str:
    line = _headline(NotificationEvent.OPENED, facts)
    if incidents > 1:
        line += f" ({counted(incidents, 'incident')})"
    if facts.resolved_at:
        return line
    reasons = [f"since {clock(facts.opened_at)}", facts.gherkin_step or facts.step, facts.error]
    return f"{line} {': '.join(filter(None, reasons))}"[: _LONGEST_LINE // 2]


def _message(title: str, lines: Sequence[str]) -> Message:
    return Message(_harmless(title), "\n".join(map(_harmless, lines)))


def _harmless(text: str) -> str:
    line = printable(" ".join(text.split()))
    if len(line) > _LONGEST_LINE:
        line = line[: _LONGEST_LINE - 1] + "…"
    return _MENTION.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", line)
