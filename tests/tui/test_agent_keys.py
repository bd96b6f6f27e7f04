from tests.fixtures.terminal import terminal


async def test_discovery_refinement_and_alignment_follow_their_jobs_and_say_who_works(shop_project):
    async with terminal(shop_project, size=(160, 40)) as tui:
        await tui.sees("Buy a product", "Search by name")
        await tui.palette("Restart alignment")
        await tui.answer("")
        await tui.sees("Working by rules", "is aligned by rules")
        await tui.press("escape")
        await tui.sees("Search by name")
        await tui.palette("Show what alignment changed")
        await tui.sees("Version 1, aligned by rules", "Rules dropped only set-up")
        await tui.press("escape")
        await tui.misses("Rules dropped only set-up")
        await tui.press("R")
        await tui.answer("Sign out at the end")
        await tui.answer("")
        await tui.sees("Refine Buy a product", "needs a language model")
        await tui.press("escape")
        await tui.sees("Search by name")
        await tui.press("D")
        await tui.answer("")
        await tui.answer("shop manager")
        await tui.answer("rules")
        await tui.sees("Discover journeys for Shop manager", "Drafted", "by rules.")
