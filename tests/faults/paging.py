"""A monitor that keeps going down and coming back, the webhook that hears of it, and what must hold for both."""

import itertools
import json
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

from tests.fixtures.alerts import route

_SENDING = timedelta(seconds=10)


def flapping_monitor(runner, site):
    """Every other run fails, so each ten seconds has an incident."""
    statuses = itertools.cycle([503, 200])
    site.pages[f"/flaps/{runner}"] = lambda visit: (next(statuses), {}, "")
    text = f"""\
apiVersion = "v1alpha1"
kind = "Monitor"
metadata = {{ name = "flapping-{runner}" }}
[spec]
interval = "5s"
selector = {{ matchLabels = {{ name = "{runner}" }} }}
http = {{ baseUrl = "{site.url}flaps/{runner}" }}
"""
    return {f"monitors/flapping-{runner}.toml": text}


ROUTE = route("pager", after=1, on=["down", "silent", "broken"])


class Pager:
    """A page for a webhook channel. It notes each message with the time of its arrival."""

    def __init__(self):
        self.messages = []

    def __call__(self, visit):
        self.messages.append((datetime.now(UTC), json.loads(visit.body)))
        return "ok"


def each_outage_is_one_incident(record):
    """An outage is a failed run with none before it since the last pass."""
    verdicts = defaultdict(list)
    for run in sorted(record.runs, key=lambda run: run["started_at"]):
        if run["result"] != "ERROR":
            verdicts[run["monitor"]].append(run)
    outages = Counter()
    for runs in verdicts.values():
        for result, stretch in itertools.groupby(runs, lambda run: run["result"]):
            stretch = list(stretch)
            if result == "FAILED":
                outages[stretch[0]["id"], stretch[-1] is not runs[-1]] += 1
    incidents = Counter((it["run_id"], it["resolved"]) for it in record.incidents if it["kind"] == "DOWN")
    return [f"no incident for the outage {it}" for it in outages - incidents] + [
        f"an incident too many for {it}" for it in incidents - outages
    ]


def each_incident_is_told_once(record):
    """A message may come again, but only as it was, and only if a worker was killed just after it first came.

    Nobody is told of an outage that was over before its runs arrived.
    """
    live = [it for it in record.incidents if not it["is_history"]]
    owed = Counter((it["id"], "incident.opened") for it in live)
    owed += Counter((it["id"], "incident.resolved") for it in live if it["resolved"])
    firsts, breaches = {}, []
    for at, message in record.messages:
        first_at, first = firsts.setdefault(message["id"], (at, message))
        killed = any(abs(kill - first_at) < _SENDING for kill, _ in record.worker_kills)
        if message is not first and not (killed and message == first):
            breaches.append(f"the message {message['id']} was repeated")
    told = Counter((message["incident"]["id"], message["event"]) for _, message in firsts.values())
    return breaches + [f"{it} was never told" for it in owed - told] + [f"{it} was doubled" for it in told - owed]
