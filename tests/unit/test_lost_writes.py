"""Which writes a probe loses, and when it says that it does not apply."""

import json

import pytest

from wayline.workers.engine_api.conduct import Action, Answer, Conduct, Sabotage, StepPlace, Write
from wayline.workers.testing import sabotage
from wayline.workers.testing.watching.losing import Losses
from wayline.workers.testing.watching.purposes import purpose_of

WHEN, THEN = StepPlace(1, "when"), StepPlace(2, "then")


@pytest.mark.parametrize(
    ("path", "body", "purpose"),
    [
        ("/admin/login/?next=/", "", "sign in"),
        ("/sign-out", "", "sign in"),
        ("/session", "user%5Bpassword%5D=x&name=ann", "sign in"),
        ("/api", '{"email": "a", "password": "x"}', "sign in"),
        ("/register", "password=x", "save"),
        ("/me", "old_password=x&new_password=y", "save"),
        ("/admin/auth/group/add/", "name=Editors", "save"),
        ("/blog-in/notes", "note=my password is long", "save"),
        ("/search", "q=tea", "ask"),
        ("/graphql", json.dumps({"query": "query Notes { notes }"}), "ask"),
        ("/graphql", json.dumps({"query": "mutation { add }"}), "save"),
        ("/graphql", json.dumps({"query": "fragment F on N { id }\nmutation { add { ...F } }"}), "save"),
        ("/collect", "", "measure"),
    ],
)
def test_only_a_request_that_saves_is_lost(path, body, purpose):
    assert purpose_of("POST", f"http://notes.test{path}", body) == purpose


def saving(answer, run_id="first-run", typed="Tea", **seen):
    actions = [Action(WHEN, 0, "fill", ["input", typed], 0), Action(WHEN, 1, "click", ["button"], 1)]
    write = Write("POST", "http://notes.test/notes", "save", WHEN, actions[1], answer=answer)
    return Conduct(run_id, actions, [write], {WHEN: 2, THEN: 3}, **seen)


@pytest.mark.parametrize(
    ("name", "then", "conduct", "is_refusal"),
    [
        ("S", "I see it", saving(Answer(422)), True),
        ("S", "I see it", saving(Answer(200, body=b'{"errors": ["no"]}')), True),
        ("S", "I see it", saving(Answer(200), alerts=["That name is taken"]), True),
        ("S", 'I see "Name is required"', saving(Answer(303)), True),
        ("A second Ann is refused", "I see it", saving(Answer(200)), True),
        ("S", 'I see "Saved"', saving(Answer(500)), False),
        ("S", "I see it", saving(Answer(200, body=b'{"errors": []}'), alerts=["Saved"]), False),
        ("Fix a wrong price", 'I should not see "error"', saving(Answer(200)), False),
    ],
)
def test_a_refusal_is_not_probed(name, then, conduct, is_refusal):
    plan = sabotage.losing_writes(0, name, {2: then}, conduct)
    assert ("about a refusal" in plan.detail) if is_refusal else plan.lost == conduct.writes


def test_it_says_where_no_write_can_be_lost():
    conduct = saving(None)
    assert sabotage.losing_writes(0, "S", {}, conduct).detail == "its When steps send no write"
    conduct.used_a_socket = True
    assert "WebSocket" in sabotage.losing_writes(0, "S", {}, conduct).detail


def test_a_probe_that_never_came_to_its_change_is_a_gap():
    conduct = saving(Answer(200))
    found = sabotage.judge(Sabotage(0, conduct, {}, lost=conduct.writes), Conduct("again"), None)
    assert (found.verdict, len(sabotage.gaps_of([found]))) == ("inconclusive", 1)


def test_a_recorded_answer_echoes_what_this_run_sent():
    passing = saving(Answer(200, body=b"first-run: Tea 1001"), typed="Tea 1001")
    probe = saving(None, run_id="other-run", typed="Tea 2002")
    answer = Losses(Sabotage(0, passing, {}, lost=passing.writes)).answer(probe.writes[0], probe)
    assert (answer.body, probe.sabotaged) == (b"other-run: Tea 2002", True)
