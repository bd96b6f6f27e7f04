from tests.fixtures.monitors import PlayedRunner, monitor_file
from tests.fixtures.terminal import terminal
from wayline.service.client.operations.proposals import PROPOSALS, PROPOSE_UPDATE

SOURCE = """[metadata.source]
journeyId = "{journey}"
journeyName = "Take a book"
version = 1
steps = [{{ name = "home", gherkinStep = "Then it is due later", scenarioId = "{scenario}", scenarioName = "Renew" }}]
"""


async def test_a_failing_monitor_leads_to_its_run_scenario_and_journey_and_esc_leads_back(library):
    renew = library.scenarios(search="Renew")[0]["id"]
    library.journey("Join", name="A first one")
    journey = library.journey("Borrow", "Renew", name="Take a book", approved=True)["id"]
    library.push(monitor_file("loans", metadata=SOURCE.format(journey=journey, scenario=renew)))
    PlayedRunner(library).report("loans", "failed")
    way = [
        ("Inbox", "✗ failing monitor"),
        ("Inbox › Monitors", "failing since"),
        ("Inbox › Monitors › Runs", "at Then it is due later"),
        ("Monitors › Runs › Scenarios", "When I renew a loan"),
        ("Runs › Scenarios › Journeys", "Take a book · Member"),
    ]
    async with terminal(library, "inbox", size=(80, 24)) as tui:
        for place, choice in zip(way, (None, "failing run", None, "Journey Take"), strict=False):
            await tui.sees(*place)
            await tui.press("l" if choice else "enter")
            if choice:
                await tui.answer(choice)
        for place in reversed(way):
            await tui.sees(*place)
            await tui.press("escape")
        assert (tui.view.scope, tui.app.crumbs) == ("inbox", [])


async def test_coming_back_restores_the_filter_and_the_row_of_a_view_that_was_passed_twice(project):
    eu, _ = PlayedRunner(project, "eu"), PlayedRunner(project, "us")
    project.push(monitor_file("cart-one") | monitor_file("cart-two") | monitor_file("home"))
    eu.report("cart-two")
    async with terminal(project, "monitors") as tui:
        await tui.sees("home")
        await tui.press("/")
        await tui.answer("cart")
        await tui.misses("home")
        await tui.press("j", "l")
        await tui.answer("Runner us")
        await tui.sees("Monitors › Runners")
        await tui.press("m")
        await tui.sees("on us", "home")
        await tui.press("escape")
        await tui.until(lambda: tui.view.scope == "runners")
        await tui.press("escape")
        await tui.sees("Monitors · /cart", "cart-two v1")
        await tui.misses("home")
        assert (tui.view.chosen, tui.view.rows.selected["name"]) == ({}, "cart-two")


async def test_a_link_to_what_is_gone_says_so_and_goes_nowhere(library):
    library.push(monitor_file("loans", metadata=SOURCE.format(journey="gone", scenario="gone")))
    PlayedRunner(library).report("loans", "failed")
    async with terminal(library, "runs") as tui:
        await tui.sees("in Renew")
        await tui.press("l")
        await tui.answer("scenario")
        await tui.until(lambda: "gone" in tui.app.message)
        assert (tui.view.scope, tui.app.crumbs) == ("runs", [])


async def test_a_key_typed_ahead_of_a_link_acts_on_what_it_leads_to(library):
    for it in library.scenarios()[:3]:
        library.mutate(PROPOSE_UPDATE, scenario=it["id"], text=f"Scenario: {it['name']}\nWhen it has changed")
    async with terminal(library, "inbox") as tui:
        await tui.sees("Press enter to open the proposal")
        meant = tui.view.rows.rows[1]["id"]
        await tui.press("j", "enter", "a")
        await tui.sees("Accepted")
    assert [it["id"] for it in library.get(PROPOSALS)["nodes"] if it["status"] == "ACCEPTED"] == [meant]
