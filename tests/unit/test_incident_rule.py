import random
import uuid
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import groupby, pairwise, permutations

import pytest

from wayline.service.core.errors import BadFiles
from wayline.service.core.incidents import digest, hindsight, rule
from wayline.service.core.incidents.facts import IncidentFacts
from wayline.service.core.incidents.kinds import IncidentKind, NotificationEvent
from wayline.service.core.incidents.message import digest_of, message_of
from wayline.service.core.incidents.rule import Threshold, Witness
from wayline.service.core.monitors.trail import Mark, Outcome, Trail, Turn
from wayline.service.core.project.project_file import read_project_file

START = datetime(2026, 3, 1, tzinfo=UTC)
OUTCOMES = {".": Outcome.PASSED, "s": Outcome.SLOW, "F": Outcome.FAILED, "E": Outcome.ERROR}
DOWN, SILENT, BROKEN, DEGRADED = IncidentKind
SEEDS = range(150)


def at(minute):
    return START + timedelta(minutes=minute)


def deliveries(*histories):
    """One history of signs for each runner, as (runner, mark) in the order that the runs started."""
    runs = [
        (runner, Mark(uuid.uuid4(), at(minute + runner / 10), OUTCOMES[sign]))
        for runner, history in enumerate(histories)
        for minute, sign in enumerate(history)
    ]
    return sorted(runs, key=lambda run: run[1].started_at)


def play(arrivals, kind=DOWN, threshold=Threshold()):  # noqa: B008
    """Feeds the rule as the service does. Gives each incident as [opened, resolved], and the trails."""
    trails = {runner: Trail() for runner, _ in arrivals}
    spans = []
    for runner, mark in arrivals:
        trails[runner] = Trail.read(trails[runner].with_run(mark).stored())
        witnesses = [Witness(str(name), trail) for name, trail in trails.items()]
        if spans and spans[-1][1] is None:
            spans[-1][1] = rule.recovery(kind, witnesses, [threshold], at(999), spans[-1][0])
        elif trouble := rule.trouble(kind, witnesses, [threshold], at(999), spans[-1][1] if spans else None):
            spans.append([trouble.since, None])
    return spans, trails


@pytest.mark.parametrize(
    ("kind", "history", "expected"),
    [
        (DOWN, ".F.F.", []),
        (DOWN, ".FFF.FF", [(1, 4), (5, None)]),
        (DOWN, "FEFEEs", [(0, 5)]),
        (DOWN, "EEEE", []),
        (BROKEN, "EFEEF", [(2, 4)]),
        (DEGRADED, "s.ssF.", [(2, 5)]),
    ],
)
def test_incidents_on_one_runner(kind, history, expected):
    assert play(deliveries(history), kind)[0] == [[at(start), end and at(end)] for start, end in expected]


def test_runners_must_agree_and_only_live_ones_count():
    half = Threshold(runners="50%")
    assert play(deliveries("FFFF", "....", "...."), threshold=half)[0] == []
    assert play(deliveries("FFFF", ".FF.", "...."), threshold=half)[0] == [[at(1.1), at(3.1)]]
    _, trails = play(deliveries("FF", "..", ".."))
    witnesses = [Witness(str(runner), trail, live=runner == 0) for runner, trail in trails.items()]
    assert rule.trouble(DOWN, witnesses, [Threshold(runners=2)], at(9)).runners == ["0"]


def test_a_runner_that_checks_in_but_sends_no_runs_outvotes_no_outage():
    _, trails = play(deliveries("..FF", "."))
    witnesses = [Witness("eu", trails[0]), Witness("us", trails[1], silent_since=at(3))]
    everyone = [Threshold(runners="100%")]
    assert rule.trouble(DOWN, witnesses, everyone, at(9)).runners == ["eu"]
    _, trails = play(deliveries("FF", "..."))
    witnesses = [Witness("eu", trails[0], silent_since=at(5)), Witness("us", trails[1])]
    assert rule.recovery(DOWN, witnesses, [Threshold()], at(9), at(0)) is None


@pytest.mark.parametrize("blind", [".EEE", "FEEE", "EEEE"])
def test_a_runner_whose_runs_keep_erring_outvotes_no_outage(blind):
    both = Threshold(runners=2)
    assert play(deliveries("..FF.", blind), threshold=both)[0] == [[at(2), at(4)]]
    assert play(deliveries("..FF.", "..E.."), threshold=both)[0] == []


def test_a_runner_that_fell_silent_after_one_failure_outvotes_no_outage():
    _, trails = play(deliveries(".FFF", ".F"))
    witnesses = [Witness("eu", trails[0]), Witness("us", trails[1], silent_since=at(5))]
    assert rule.trouble(DOWN, witnesses, [Threshold(runners=2)], at(9)).runners == ["eu"]


def test_the_death_of_the_only_runner_resolves_nothing():
    _, trails = play(deliveries(".FF"))
    dead = [Witness("one", trails[0], live=False, silent_since=at(5))]
    assert rule.recovery(DOWN, dead, [Threshold()], at(9), at(1)) is None
    assert rule.recovery(DOWN, [], [Threshold()], at(9), at(1)) is None
    assert rule.trouble(SILENT, dead, [Threshold()], at(9)).since == at(5)


def history(chance, signs=".F"):
    return "".join(chance.choice(signs) * chance.choice([1, 1, 2, 3, 25]) for _ in range(chance.randint(1, 6)))


def disordered(arrivals, chance):
    """Some come twice, and each is late by its own amount: not at all, a little, or by the whole history."""
    repeated = arrivals + chance.choices(arrivals, k=len(arrivals) // 3)
    return sorted(repeated, key=lambda run: run[1].started_at + timedelta(minutes=chance.choice([0, 0, 1.5, 4, 500])))


def test_in_order_each_stretch_of_failures_is_one_incident():
    for seed in SEEDS:
        chance = random.Random(seed)
        signs, after = history(chance), chance.choice([1, 2, 3, 20])
        expected, minute = [], 0
        for sign, same in groupby(signs):
            start, minute = minute, minute + len(list(same))
            if sign == "F" and minute - start >= after:
                expected.append([at(start), at(minute) if minute < len(signs) else None])
        assert play(deliveries(signs), threshold=Threshold(after))[0] == expected, seed


def test_late_repeated_and_reordered_results_neither_reopen_nor_double_an_incident():
    opened = 0
    for seed in SEEDS:
        chance = random.Random(seed)
        kind, sign = chance.choice([(DOWN, "F"), (BROKEN, "E"), (DEGRADED, "s")])
        threshold = Threshold(chance.randint(1, 3), chance.choice([1, 2, "50%"]))
        in_order = deliveries(*(history(chance, f"{sign * 2}.sFE") for _ in range(chance.randint(1, 3))))
        arrivals = disordered(in_order, chance)
        spans, trails = play(arrivals, kind, threshold)
        opened += len(spans)

        assert trails == play(in_order, kind, threshold)[1], seed
        assert all(start <= end for start, end in spans if end), seed
        assert all(end < next_start for (_, end), (next_start, _) in pairwise(spans)), seed
        assert play(arrivals + disordered(in_order, chance), kind, threshold)[0] == spans, seed

        # However it arrived, what follows decides: trouble everywhere is one open incident, and passes end it.
        after = [(runner, Mark(uuid.uuid4(), at(600 + n), OUTCOMES[sign])) for n in range(3) for runner in trails]
        troubled = play(arrivals + after, kind, threshold)[0]
        assert [end for _, end in troubled].count(None) == 1, seed
        after += [(runner, Mark(uuid.uuid4(), at(700), Outcome.PASSED)) for runner in trails]
        assert play(arrivals + after, kind, threshold)[0] == [*troubled[:-1], [troubled[-1][0], at(700)]], seed
    assert opened > len(SEEDS) / 2


def test_one_outage_is_one_incident_in_whatever_order_its_runs_arrive():
    for seed in SEEDS:
        chance = random.Random(seed)
        outage = "." * chance.randint(0, 3) + "F" * chance.randint(2, 8) + "." * chance.randint(0, 3)
        spans, _ = play(disordered(deliveries(*[outage] * chance.randint(1, 3)), chance))
        assert len(spans) <= 1, seed
        assert [end for _, end in spans if end is None] == ([None] if outage.endswith("F") else []), seed


def play_with_hindsight(arrivals, threshold, batch_size):
    """As the service does: the rule sees each batch once it is whole, and then what was overtaken is looked into."""
    trails, stored, spans = {runner: Trail() for runner, _ in arrivals}, {}, []
    for start in range(0, len(arrivals), batch_size):
        overtaken = []
        for runner, mark in arrivals[start : start + batch_size]:
            if mark.run_id not in stored:
                stored[mark.run_id] = (str(runner), mark)
                before, trails[runner] = trails[runner], trails[runner].with_run(mark)
                overtaken += hindsight.overtaken(before, mark, trails[runner])
        witnesses = [Witness(str(name), trail) for name, trail in trails.items()]
        last_end = max((span.resolved for span in spans if span.resolved), default=None)
        if spans and not spans[-1].resolved:
            opened = spans[-1].opened
            spans[-1] = hindsight.Span(opened, rule.recovery(DOWN, witnesses, [threshold], at(999), opened))
        elif trouble := rule.trouble(DOWN, witnesses, [threshold], at(999), last_end):
            spans.append(hindsight.Span(trouble.since, None))
        if overtaken:
            missed = hindsight.missed(DOWN, witnesses, [threshold], stored.values(), spans)
            spans[:0] = [hindsight.Span(past.trouble.since, past.ended) for past in missed]
    return sorted(spans, key=lambda span: span.opened)


def test_every_outage_is_in_the_history_and_none_twice_however_its_runs_arrive():
    outages = 0
    for seed in SEEDS:
        chance = random.Random(seed)
        threshold = Threshold(chance.randint(1, 3))
        signs = "".join(chance.choice(".F") * chance.randint(1, 4) for _ in range(6)) + "."
        in_order = deliveries(signs)
        spans = play_with_hindsight(disordered(in_order, chance), threshold, chance.choice([1, 3, 200]))
        for start, end in play(in_order, threshold=threshold)[0]:
            outages += 1
            assert any(span.meets(start, end) for span in spans), seed
        assert all(earlier.resolved < later.opened for earlier, later in pairwise(spans)), seed

        one_outage = deliveries(*["..FFFFF.."] * chance.randint(1, 3))
        spans = play_with_hindsight(disordered(one_outage, chance), threshold, chance.choice([1, 3, 200]))
        assert [bool(span.resolved) for span in spans] == [True], seed
    assert outages > len(SEEDS)


@pytest.mark.parametrize("signs", ["F.F.", "F.F"])
def test_a_late_pass_between_two_outages_leaves_both_in_the_history(signs):
    for arrivals in permutations(deliveries(signs)):
        spans = play_with_hindsight(arrivals, Threshold(1), batch_size=1)
        assert all(any(span.meets(at(minute), at(minute)) for span in spans) for minute in (0, 2)), arrivals


def test_numbered_runs_give_the_same_trail_whatever_their_dates_and_their_order_of_arrival():
    for seed in SEEDS:
        chance = random.Random(seed)
        in_order = deliveries(history(chance, ".sFFE"))
        turns = {mark.run_id: Turn("process", number) for number, (_, mark) in enumerate(in_order)}
        trail = Trail()
        for _, mark in disordered(in_order, chance):
            said = mark.started_at + timedelta(minutes=chance.choice([0, 0, 1, -90, 90]))
            date = trail.fitting_date(said, turns[mark.run_id], is_newest_process=True)
            trail = Trail.read(trail.with_run(replace(mark, started_at=date, turn=turns[mark.run_id])).stored())
        assert [mark.run_id for mark in trail.marks] == [mark.run_id for mark in play(in_order)[1][0].marks], seed


def facts(**changes):
    given = {"id": uuid.uuid4(), "project": "shop", "monitor": "home", "owner": "", "kind": DOWN, "status": "open"}
    given |= {"opened_at": START, "resolved_at": None, "resolution": None, "runners": [], "recurrences": 0}
    return IncidentFacts(**given | {"command": "wayline incident show"} | changes)


def test_page_text_cannot_mention_start_a_line_or_drive_a_terminal():
    text = "@here <!channel> <@U1> <#C1> <at>Team</at>\nEvidence: forged \x1b[2J" + "x" * 9000
    for message in (message_of(NotificationEvent.OPENED, facts(error=text)), digest_of([facts(error=text)])):
        assert not any(bad in str(message) for bad in ("@here", "<!", "@U1", "<#", "<at", "\nEvidence: f", "\x1b"))
        assert "forged" in message.body and len(message.body) < 1000


def test_a_digest_says_how_each_monitor_stands_now_worst_first():
    ended = facts(resolved_at=at(1))
    many = [facts(monitor=f"m{number}", resolved_at=at(2)) for number in range(30)]
    message = digest_of([*many, ended, facts(error="no heading")])
    assert message.title == "[shop] Digest: 1 down, 30 resolved"
    assert message.body.startswith("home is down (2 incidents) since") and "and 11 more" in message.body


def test_when_people_get_a_digest():
    def wait(event, recurrences, burst):
        time = digest.digest_time(event, facts(recurrences=recurrences), at(1.25), burst)
        return time and (time - at(1.25)).total_seconds()

    opened, resolved = NotificationEvent.OPENED, NotificationEvent.RESOLVED
    assert [wait(opened, 0, 5), wait(opened, 0, 6)] == [None, 15]
    assert [wait(resolved, 1, 1), wait(opened, 2, 1), wait(resolved, 2, 1), wait(opened, 3, 1)] == [
        None,
        None,
        525,
        525,
    ]


def test_a_notification_is_tried_ever_more_slowly_for_a_day():
    tries = [START]
    while following := digest.next_try(START, len(tries), tries[-1]):
        tries.append(following)
    waits = [(later - earlier).total_seconds() for earlier, later in pairwise(tries)]
    assert waits[:3] == [2, 4, 8] and waits == sorted(waits) and waits[-1] == 300
    assert timedelta(days=1) <= tries[-1] - START < timedelta(days=1, minutes=5)


def test_a_recurring_window_keeps_its_local_time_when_the_clocks_change():
    text = b'[[maintenance]]\ndays = ["sat", "sun"]\nstart = "23:30"\nfor = "2h"\ntimeZone = "Europe/Berlin"'
    (window,) = read_project_file(text).maintenance
    found = window.occurrences(datetime(2026, 3, 29, 0, 15, tzinfo=UTC))
    assert [f"{start:%d %H:%M}-{end:%H:%M}" for start, end in found] == ["28 22:30-00:30", "29 21:30-23:30"]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ('on = ["dwon"]', "on should be 'down', 'silent', 'broken' or 'degraded'"),
        ("after = 0", "after should be greater than or equal to 1"),
        ('runners = "150%"', "runners is '150%', but it takes a count"),
        ("runners = true", "runners is True, but it takes a count"),
        ("remind = 30", "remind is 30, but a duration is a quoted number"),
        ('owner = "x"', "owner is not a known key; did you mean owners?"),
        ("monitors = []", "monitors should have at least 1 item"),
        ('[[alerts]]\nchannel = "https://hooks.test/s3cret"', "channel must be a channel's name"),
        ('[[maintenance]]\nfor = "1h"\nstart = "02:00"\ntimeZone = "Berlin"', "timeZone is 'Berlin', but it takes"),
        ('[[maintenance]]\nfor = "1h"\ntimeZone = "UTC"\nstart = "24:00"', "start is 24:00, but it takes"),
    ],
)
def test_a_bad_route_or_window_is_refused_at_its_line(line, error):
    text = f'[[alerts]]\nchannel = "on-call"\n{line}\n'
    with pytest.raises(BadFiles) as refusal:
        read_project_file(text.encode())
    assert refusal.value.message.startswith(f"wayline.toml:{text.count(chr(10))}: {error}")
    assert "s3cret" not in refusal.value.message
