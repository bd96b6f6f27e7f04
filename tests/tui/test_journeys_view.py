import re

import pytest

from tests.fixtures.project import LIBRARY
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.journeys import JOURNEY, JOURNEY_ARCHIVE, JOURNEY_RENAME
from wayline.service.client.operations.proposals import PROPOSE_CREATE

LOANS = "features/loans.feature"
RESERVE = "Scenario: Reserve\n  When I reserve a book\n  Then it is held\n"


def stored(project, name="A journey"):
    journey = project.get(JOURNEY, id=name)
    return journey | {"names": [step["name"] for step in journey["steps"]]}


def with_a_proposal(library):
    proposal = library.mutate(PROPOSE_CREATE, feature=LOANS, text=RESERVE)["proposal"]
    return library.journey("Join", {"proposalId": proposal["id"]}, "Borrow")


@pytest.mark.quick
async def test_list_timeline_accept_reorder_comment_approve(library):
    with_a_proposal(library)
    async with terminal(library) as tui:
        await tui.sees("A journey", "proposal pending", "When I reserve a book")
        await tui.press("enter", "A")
        await tui.sees("waits on the pending proposal")
        await tui.press("j", "a")
        await tui.sees("Accepted Reserve")
        await tui.misses("proposal pending")
        await tui.press("J")
        await tui.sees("Moved step 2 to 3")
        await tui.press("c")
        await tui.answer("Cover fines [too]")
        await tui.sees("Cover fines [too]")
        await tui.press("A")
        await tui.sees("Approved A journey at version 2")
    journey = stored(library)
    assert (journey["status"], journey["names"]) == ("APPROVED", ["Join", "Borrow", "Reserve"])
    assert [(it["text"], it["stepName"]) for it in journey["unresolvedFeedback"]] == [("Cover fines [too]", "Reserve")]
    assert b"Scenario: Reserve" in library.content(LOANS)


async def test_a_journey_is_composed_and_edited_from_the_keyboard(library):
    async with terminal(library, size=(80, 24)) as tui:
        await tui.sees("No journeys yet")
        await tui.press("n")
        await tui.answer("Mine")
        await tui.answer("Member")
        await tui.sees("Press i to add its first step")
        for key, typed, names in [
            ("i", "borow", ["Borrow"]),
            ("I", "join", ["Join", "Borrow"]),
            ("s", "renew", ["Renew", "Borrow"]),
        ]:
            await tui.press(key)
            await tui.answer(typed)
            await tui.until(lambda names=names: stored(library, "Mine")["names"] == names)
        await tui.press("d")
        await tui.sees("Press z to undo")
        assert stored(library, "Mine")["names"] == ["Borrow"]
        await tui.press("z")
        await tui.sees("Undone")
        await tui.palette("Rename")
        await tui.answer("Ours")
        await tui.sees("Renamed Mine to Ours")
    assert stored(library, "Ours")["names"] == ["Renew", "Borrow"]


async def test_another_clients_changes_appear_and_leave_the_selection_alone(library):
    library.journey("Join", name="First")
    library.journey("Borrow", name="Second", approved=True)
    async with terminal(library) as tui:
        await tui.sees("First", "Second", "● live")
        await tui.press("j")
        await tui.sees("Second · Member")
        library.journey("Join", name="Another")
        library.push({LOANS: LIBRARY[LOANS].replace("on my shelf", "in my bag")})
        await tui.sees("Another", "stale", "Since it was approved", "on my shelf", "in my bag", "1 waiting")
        assert tui.view.current["name"] == "Second"


async def test_a_refused_edit_is_taken_back_with_the_reason(library):
    id = library.journey("Join", "Borrow")["id"]
    async with terminal(library) as tui:
        await tui.sees("A journey · Member", "● live")
        await tui.press("enter")
        tui.view.reload = lambda: None  # so that the other client's edit has not shown yet
        library.mutate(JOURNEY_RENAME, id=id, version=1, name="Theirs")
        await tui.press("J")
        await tui.sees("is at version 2, not 1")
        assert [step["name"] for step in tui.view.current["steps"]] == ["Join", "Borrow"]
    assert stored(library, "Theirs")["names"] == ["Join", "Borrow"]


async def test_the_list_filters_by_words_and_by_status(library):
    library.journey("Join", name="Sign up")
    library.mutate(JOURNEY_ARCHIVE, id=library.journey("Join", name="Forgotten")["id"])
    async with terminal(library) as tui:
        await tui.sees("Sign up")
        await tui.press("/", *"forg")
        await tui.sees("Nothing matches")
        await tui.press("enter", "F")
        await tui.answer("archived")
        await tui.sees("Forgotten · Member")


async def test_readonly_offers_nothing_that_writes(library):
    library.journey("Join", "Borrow")
    async with terminal(library, readonly=True) as tui:
        await tui.sees("A journey · Member")
        assert not any(action.writes for action, _ in tui.app.offered())
        await tui.press("enter", "d", "A", "?")
        await tui.sees("Go to Journeys")
    assert (stored(library)["version"], stored(library)["status"]) == (1, "DRAFT")


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=["80x24", "120x36"])
async def test_the_timeline_looks_as_recorded(library, size, snapshot):
    with_a_proposal(library)
    async with terminal(library, size=size) as tui:
        await tui.sees("A journey", "1 waiting")
        await tui.until(lambda: tui.view.current)
        await tui.press("enter")
        await tui.sees("When I reserve a book", "Feedback")
        await tui.pilot.pause()
        below_the_header = tui.text.split("\n", 1)[1]
        assert re.sub(r"\d{4}-\d\d-\d\d", "YYYY-MM-DD", below_the_header) == snapshot
