from tests.fixtures.project import LIBRARY
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.proposals import PROPOSALS
from wayline.service.client.operations.results import RESULTS_IMPORT
from wayline.service.client.operations.scenarios import FEATURE
from wayline.service.client.operations.verdicts import VERDICTS_RECORD
from wayline.service.core.gherkin.read import read_feature

LOANS = "features/loans.feature"


async def test_a_scenario_shows_its_journeys_and_can_be_marked_and_filtered(library):
    library.journey("Borrow", name="Take a book")
    async with terminal(library, "scenarios") as tui:
        await tui.sees("▾ Loans", "Background:", "When I borrow a book", "Take a book")
        await tui.press("m")
        await tui.until(lambda: [it["name"] for it in library.scenarios(implemented=False)] == ["Borrow"])
        await tui.press("F")
        await tui.answer("uncovered")
        await tui.sees("No journey covers it")
        assert "Borrow" not in [row["name"] for row in tui.view.rows.rows]


async def test_what_is_flaky_or_failing_shows_as_results_arrive_and_can_be_filtered(library):
    def imported(status, commit):
        steps = ["the library is open", "I borrow a book", "it is on my shelf"]
        scenarios = [{"path": LOANS, "name": "Borrow", "status": status, "steps": steps}]
        library.mutate(RESULTS_IMPORT, reports=[{"scenarios": scenarios}], os="linux", commitSha=commit)

    async with terminal(library, "scenarios") as tui:
        await tui.sees("When I borrow a book")
        for status, commit in (("FAILED", "aaa"), ("PASSED", "aaa"), ("FAILED", "bbb")):
            imported(status, commit)
        await tui.sees("failing since commit bbb", "both passed and failed on commit aaa", "History")
        await tui.press("F")
        await tui.answer("flaky")
        await tui.until(lambda: [row["name"] for row in tui.view.rows.rows] == ["Loans", "Borrow"])


async def test_a_verdict_of_the_proof_shows_as_it_arrives(library):
    borrow = read_feature(LOANS, library.content(LOANS)).scenarios[0]
    verdict = {"verdict": "UNPROVEN", "reason": "it passes without its When steps"}
    async with terminal(library, "scenarios") as tui:
        await tui.sees("When I borrow a book")
        place = {"path": LOANS, "name": borrow.name, "meaning": borrow.meaning}
        library.mutate(VERDICTS_RECORD, verdicts=[place | verdict])
        await tui.sees("✗ unproven", "it passes without its When steps")


async def test_an_edit_is_pushed_and_names_what_went_stale(library, editor):
    library.journey("Borrow", name="Take a book", approved=True)
    drafts = editor("s/on my shelf/in my bag/")
    async with terminal(library, "scenarios") as tui:
        await tui.sees("on my shelf")
        await tui.palette("Freeze")
        await tui.sees("cannot be undone")
        await tui.press("y")
        await tui.sees("Frozen")
        await tui.press("e")
        await tui.sees("Now stale: Take a book", "in my bag")
        await tui.palette("Compare the feature")
        await tui.sees("as is", "on my shelf", "in my bag")
    assert library.get(FEATURE, id=LOANS)["text"] == LIBRARY[LOANS].replace("on my shelf", "in my bag")
    assert not list(drafts.iterdir())


async def test_an_edit_that_does_not_parse_is_kept(library, editor):
    drafts = editor("s/Then it is on/Oops it is on/")
    async with terminal(library, "scenarios") as tui:
        await tui.sees("on my shelf")
        await tui.press("e")
        await tui.sees(f"{LOANS}:11:5", "Edit it again?")
        await tui.press("n")
        await tui.sees("your text is kept")
    assert ["Oops" in draft.read_text() for draft in drafts.iterdir()] == [True]
    assert library.content(LOANS) == LIBRARY[LOANS].encode()


async def test_a_change_is_proposed_from_the_editor(library, editor):
    editor("s/on my shelf/in my bag/")
    async with terminal(library, "scenarios") as tui:
        await tui.sees("on my shelf")
        await tui.press("p")
        await tui.answer("Bags are real")
        await tui.sees("Update Borrow", "Bags are real", "in my bag")
        await tui.press("escape")
        await tui.until(lambda: tui.view.scope == "scenarios")
    assert [it["status"] for it in library.get(PROPOSALS)["nodes"]] == ["PENDING"]


async def test_an_edit_is_merged_with_one_that_was_pushed_meanwhile(library, editor):
    drafts = editor("s/Then it is on my shelf/Oops/; t; s/Oops/Then it is in my bag/")
    theirs = LIBRARY[LOANS].replace("is empty", "is bare")
    async with terminal(library, "scenarios") as tui:
        await tui.sees("on my shelf")
        await tui.press("e")
        await tui.sees("Edit it again?")
        library.push({LOANS: theirs})
        await tui.press("y")
        await tui.sees("Save both changes?")
        await tui.press("y")
        await tui.sees(f"Saved {LOANS}")
    assert library.content(LOANS).decode() == theirs.replace("on my shelf", "in my bag")
    assert not list(drafts.iterdir())


async def test_edits_of_one_line_are_not_saved_until_the_user_has_chosen(library, editor):
    drafts = editor("s/Then it is on my shelf/Oops/; t; s/Oops/Then it is in my bag/")
    theirs = LIBRARY[LOANS].replace("on my shelf", "on my desk")
    async with terminal(library, "scenarios") as tui:
        await tui.sees("on my shelf")
        await tui.press("e")
        await tui.sees("Edit it again?")
        library.push({LOANS: theirs})
        await tui.press("y")
        await tui.sees("Someone else was first", "From line 11")
        (draft,) = drafts.iterdir()
        assert "in my bag\n=======\n    Then it is on my desk" in draft.read_text()
        await tui.press("y")
        await tui.sees(f"{LOANS}:11: choose between")
        assert library.content(LOANS).decode() == theirs
        editor("/^<<<</d; /^====/,/^>>>>/d")
        await tui.press("y")
        await tui.sees(f"Saved {LOANS}")
    assert library.content(LOANS).decode() == LIBRARY[LOANS].replace("on my shelf", "in my bag")
