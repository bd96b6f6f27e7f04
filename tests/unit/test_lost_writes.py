"""Which writes a probe loses, and when it says that it does not apply."""

import json

import pytest

from wayline.workers.engine_api.conduct import Action, Answer, Conduct, Finding, FormField, Sabotage, StepPlace, Write
from wayline.workers.testing import sabotage
from wayline.workers.testing.watching import purposes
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
        ("/settings", "email=a&password=x", "save"),
        ("/account/delete", "password=x", "save"),
        ("/u/login/password", "password=x", "sign in"),
        ("/v1/accounts:signInWithPassword", '{"password": "x"}', "sign in"),
        ("/api/searchProducts", "", "ask"),
        ("/search/results", "", "ask"),
        ("/1/indexes/*/queries", "", "ask"),
        ("/products", "csrf_token=x&q=tea&page=2", "ask"),
        ("/api/products", '{"search": "tea"}', "ask"),
        ("/api/products", '{"search": "tea", "name": "Mine"}', "save"),
        ("/saved-search", "q=tea", "save"),
        ("/search/save", "q=tea", "save"),
        ("/research", "", "save"),
        ("/basket", "csrf_token=x", "save"),
        ("/graphql", json.dumps({"query": "# All\nquery { notes }", "variables": {"q": "a mutation b"}}), "ask"),
        ("/graphql", json.dumps([{"query": "{ notes }"}, {"query": "mutation { add }"}]), "save"),
        ("/query", json.dumps({"query": "mutation { saveSearch }"}), "save"),
        ("/graphql", json.dumps({"query": "mutation Out { logout }"}), "sign in"),
        ("/graphql", json.dumps({"query": "mutation { tokenCreate }", "variables": {"password": "x"}}), "sign in"),
        ("/graphql", json.dumps({"query": "mutation { a: register }", "variables": {"password": "x"}}), "save"),
    ],
)
def test_only_a_request_that_saves_is_lost(path, body, purpose):
    assert purpose_of("POST", f"http://notes.test{path}", body) == purpose


WHO, WORD = FormField("konto", "text", "", "ann"), FormField("kennwort", "password", "", "geheim")


@pytest.mark.parametrize(
    ("form", "purpose"),
    [
        ([WHO, WORD], "sign in"),
        ([WHO, WORD, WORD], "save"),
        ([WHO, WHO, WORD], "save"),
        ([WHO, FormField("password", "password", "new-password", "geheim")], "save"),
    ],
)
def test_a_sign_in_is_known_by_its_form_in_any_language(form, purpose):
    body = "&".join(f"{field.name}={field.value}" for field in form)
    assert purpose_of("POST", "http://notes.test/zugang", body, form) == purpose


@pytest.mark.parametrize(
    ("path", "purpose"), [("/users/sign_out", "sign in"), ("/session", "sign in"), ("/sessions/7", "save")]
)
def test_signing_out_may_be_a_deletion(path, purpose):
    assert purpose_of("DELETE", f"http://notes.test{path}", "") == purpose


@pytest.mark.parametrize(
    ("frame", "is_heartbeat"),
    [("2", True), ('{"type":"ping"}', True), (b"", True), ('{"add":"shopping"}', False), (b"\x01\x02\x03", False)],
)
def test_a_sockets_heartbeat_is_no_write(frame, is_heartbeat):
    assert purposes.is_heartbeat(frame) == is_heartbeat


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
        ("S", "I see it", saving(Answer(200, body=b'{"data": {"add": {"userErrors": [{}]}}}')), True),
        ("S", "I see it", saving(Answer(200, body=b'{"status": "error"}')), True),
        ("S", 'I see "Ann has already been added"', saving(Answer(303)), True),
        ("S", 'I see "It was not saved successfully"', saving(Answer(303), marks_an_error=True), True),
        ("S", "0 notes are saved", saving(Answer(200), marks_an_error=True), True),
        ("S", 'I see "Saved"', saving(Answer(500)), False),
        ("S", 'I see "Saved"', saving(Answer(303), marks_an_error=True), False),
        ("S", 'I see "Note added"', saving(Answer(303), alerts=["You must confirm your address"]), False),
        ("S", 'I see "Thank you. You must confirm your address"', saving(Answer(303)), False),
        ("A claim is rejected", 'I see "Claim rejected successfully"', saving(Answer(303)), False),
        ("S", "the cart holds at least 1 item", saving(Answer(303)), False),
        ("S", "I see it", saving(Answer(200, body=b'{"errors": []}'), alerts=["Saved"]), False),
        ("Fix a wrong price", 'I should not see "error"', saving(Answer(200)), False),
        ("S", 'I see "Wrong price"', saving(Answer(303), typed="Wrong price"), False),
        ("S", 'I see "It must be paid"', saving(Answer(201)), False),
        ("S", 'ich sehe nicht "Error"', saving(Answer(303), absent=["Error"]), False),
        ("S", 'I see "Claim rejected"', saving(Answer(303), findings=[Finding("Claim rejected", "success")]), False),
        ("S", "ich sehe es", saving(Answer(303), findings=[Finding("Der Name ist bereits vergeben", "none")]), True),
        ("S", "ich sehe es", saving(Answer(303), findings=[Finding("Entfernt", "red")]), False),
        ("S", "ich sehe es", saving(Answer(303), findings=[Finding("Fertig", "alert")], form_stayed=True), False),
        ("S", "ich sehe es", saving(Answer(200), findings=[Finding("Gespeichert", "red")], form_stayed=True), False),
    ],
)
def test_a_refusal_is_not_probed(name, then, conduct, is_refusal):
    plan = sabotage.losing_writes(0, name, {2: then}, conduct)
    assert ("about a refusal" in plan.detail) if is_refusal else plan.lost == conduct.writes


def test_a_check_of_an_error_outweighs_another_that_reads_as_success():
    conduct = saving(Answer(200))
    conduct.step_ends[StepPlace(3, "then")] = 4
    plan = sabotage.losing_writes(0, "S", {2: 'I see "Name is required"', 3: 'I see "Saved notes"'}, conduct)
    assert "about a refusal" in plan.detail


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
