from tests.fixtures.project import LIBRARY
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.proposals import PROPOSAL, PROPOSE_UPDATE

LOANS = "features/loans.feature"
RENEW = "Scenario: Renew\nWhen I renew a loan\nThen it is due in a month"


async def test_the_inbox_leads_to_a_proposal_that_is_accepted_and_reverted(library):
    library.journey("Renew", name="Keep a book", approved=True)
    library.mutate(PROPOSE_UPDATE, scenario="Renew", text=RENEW)
    async with terminal(library, "inbox") as tui:
        await tui.sees("pending proposal", "Press enter to open")
        await tui.press("enter")
        await tui.sees("Would go stale: Keep a book", "due later", "due in a month")
        await tui.press("v")
        await tui.until(lambda: any("due later" in it and "due in a" in it for it in tui.text.splitlines()))
        await tui.press("a")
        await tui.sees("These journeys would go stale")
        await tui.press("y")
        await tui.sees("Accepted by admin")
        await tui.palette("Revert")
        await tui.answer("")
        await tui.sees("Nothing changes until this is accepted")
        await tui.press("a")
        await tui.until(lambda: library.content(LOANS) == LIBRARY[LOANS].encode())
        await tui.press("1")
        await tui.sees("stale journey", "Keep a book")


async def test_a_conflict_shows_three_texts_and_can_only_be_rejected(library):
    id = library.mutate(PROPOSE_UPDATE, scenario="Renew", text=RENEW)["proposal"]["id"]
    library.push({LOANS: LIBRARY[LOANS].replace("due later", "due tomorrow")})
    async with terminal(library, "proposals") as tui:
        await tui.sees("conflict", "due later", "due tomorrow", "due in a month")
        await tui.press("a")
        await tui.sees("✗ 'Renew' has changed since")
        await tui.press("x")
        await tui.answer("Too late")
        await tui.sees("Rejected Renew")
    assert library.get(PROPOSAL, id=id)["reviewNote"] == "Too late"
