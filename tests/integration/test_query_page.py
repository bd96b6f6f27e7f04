from playwright.async_api import async_playwright, expect

from wayline.service.host.browser_path import find_browser

expect.set_options(timeout=60_000)


async def test_the_query_page_runs_operations_and_shows_the_schema_with_only_the_service(library):
    library.journey("Join", name="<img src=x> joins")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_browser())
        page = await browser.new_page()
        addresses, faults = set(), []
        page.on("request", lambda request: addresses.add(request.url))
        page.on("pageerror", lambda error: faults.append(error))
        await page.goto(f"{library.url}/graphql")
        schema, result, state = (page.locator(f"#{name}") for name in ("schema", "result", "state"))

        async def run(query, variables=""):
            await page.get_by_label("Query", exact=True).fill(query)
            await page.get_by_label("Variables").fill(variables)
            await page.keyboard.press("Control+Enter")

        await page.get_by_label("Token").fill("wrong")
        await expect(schema).to_contain_text("No schema")
        await page.get_by_label("Token").fill(library.token)
        await schema.get_by_role("link", name="JourneyConnection").click()
        await expect(schema).to_contain_text("nodes: [Journey!]!")
        await page.get_by_label("Search the schema").fill("filespush")
        await expect(schema).to_contain_text("Writes all of the changes or none")

        await page.get_by_role("button", name="Run").click()
        await expect(result).to_contain_text("<img src=x> joins")
        await run("query ($id: ID!) { scenario(id: $id) { name } }", '{"id": "Renew"}')
        await expect(result).to_contain_text('"name": "Renew"')
        await run("{ viewer { handle } }", "{")
        await expect(state).to_contain_text("the variables are not JSON")
        await run('subscription { events(after: "0") { events { summary } } }')
        await expect(result).to_contain_text("Pushed 2 files")
        await page.get_by_role("button", name="Stop").click()
        await expect(state).to_have_text("Stopped.")
        await browser.close()
    assert (addresses, faults) == ({f"{library.url}/graphql"}, [])
