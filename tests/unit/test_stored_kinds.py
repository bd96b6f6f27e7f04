"""Rows and runners of earlier releases know kinds by their names, and arguments by their keys."""

from uuid import UUID

import pytest

from wayline.service.core.kinds import jobs, requests
from wayline.service.core.kinds.events import EventKind, events_about

ID = "7b1c0e52-93a4-4c57-8d0e-5f6a7b8c9d0e"


@pytest.mark.parametrize(
    ("kind", "name", "stored"),
    [
        (jobs.ALIGN_JOURNEY, "align_journey", {"version": 2, "model": None, "reuse": True}),
        (jobs.DISCOVER_JOURNEYS, "discover_journeys", {"intent": "buy", "persona": "", "limit": 3, "model": "rules"}),
        (jobs.FIX_BUG, "fix_bug", {"model": None}),
        (jobs.GENERATE_TEST, "generate_test", {"test": ID, "model": None}),
        (jobs.REFINE_JOURNEY, "refine_journey", {"model": None}),
        (jobs.REPAIR_MONITOR, "repair_monitor", {"model": None, "runner": None, "look": False, "localRun": None}),
        (jobs.RUN_JOURNEY, "run_journey", {"execution": ID}),
        (jobs.VERIFY_FIX, "verify_fix", {"note": "done"}),
        (requests.RUN_MONITOR, "run_monitor", {"monitorId": ID}),
        (requests.RUN_FRAGMENT, "run_fragment", {"explorationId": ID, "fragment": ";", "look": False}),
    ],
)
def test_a_kind_reads_and_writes_what_the_release_stored(kind, name, stored):
    assert kind.name == name
    assert kind.read(stored).model_dump(mode="json") == stored


def test_arguments_are_read_as_their_types():
    assert jobs.RUN_JOURNEY.read({"execution": ID}).execution == UUID(ID)


def test_a_selector_with_half_a_surrogate_pair_can_be_stored():
    options = jobs.PROMOTE_JOURNEY.read({"selector": {"matchLabels": {"a\ud800": "b"}}})
    (key,) = options.model_dump(mode="json")["selector"]["matchLabels"]
    assert key.encode().startswith(b"a")


def test_events_are_found_by_their_noun_and_an_unknown_noun_is_refused():
    assert events_about("token") == {EventKind.TOKEN_CREATED, EventKind.TOKEN_REVOKED}
    with pytest.raises(ValueError, match="no kind of event is about 'tokens'"):
        events_about("tokens")
