"""What a snapshot prints is what a selector takes."""

import json
import re

from wayline.service.core.exploration.snapshot_lines import Snapshot
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.session import Session

AWKWARD = """
<a href=#>Say "hi" \\ >> it's</a> <a href=#>Zwei&nbsp;Wörter&shy;  weiter</a> <button>Go</button> <button>go</button>
<nav aria-label=One><a href=#>More</a></nav> <nav aria-label=Two><a href=#>More</a> <a href=#>More</a></nav>
<select aria-label=Size><option>Small<option>Large</select> <p>Some text</p> <p>Some</p>
<button hidden>Go</button> <button style="width: 0; height: 0; padding: 0; border: 0; overflow: hidden">Go</button>
<ul aria-label=Empty></ul> <a href=# style="display: contents">Boxless</a> <button aria-hidden=true>Go</button>
<div style="visibility: hidden"><a href=# style="visibility: visible">Shown</a> <a href=#>More</a></div>
<iframe srcdoc="<a href=#>Unseen</a>" style="width: 0; height: 0; border: 0"></iframe>
<iframe srcdoc="<button>Go</button>"></iframe> <iframe srcdoc="<button>Go</button><button>Go</button>"></iframe>
"""


async def faults_on(session, fragment):
    """Each selector of the page after the fragment that does not find what its line says."""
    assert not (outcome := await session.run(fragment)).error, outcome.error
    snapshot = Snapshot((await session.capture(screenshot=False)).snapshot)
    expected = {}
    for it in snapshot.elements:
        if it.role and it.role != "iframe":
            expected[snapshot.selector(it)] = 1
        if it.name and not it.frame:
            matches = re.search(r"\((\d+) matches\)$", it.rest)
            expected[f'{{ role: "{it.role}", name: {it.name} }}'] = int(matches[1]) if matches else 1
    assert len(expected) > 5
    counted = await session.run(f"print([{', '.join(expected)}].map((it) => app.count(it)))")
    assert not counted.error, counted.error
    found = dict(zip(expected, json.loads(counted.output), strict=True))
    return [f"{it} finds {found[it]}, not {count}" for it, count in expected.items() if found[it] != count]


async def faults_along(browser, url, *fragments):
    async with Session(browser, Site(url), evidence=False) as session:
        return [fault for fragment in ("", *fragments) for fault in await faults_on(session, fragment)]


def visits(*paths):
    return [f'app.navigate("{path}")' for path in paths]


async def test_every_selector_finds_its_element_on_the_demo_shop(warm_browser, demo_shop):
    sign_in = """app.fill({ label: "Email" }, "manager@shop.test"); app.fill({ label: "Password" }, "demo-password");
        app.click({ role: "button", name: "Sign in" })"""
    fragments = [
        *visits("/register", "/sign-in"),
        sign_in,
        *visits("/products/glass-teapot"),
        'app.click({ name: "Add to cart" }); app.navigate("/cart")',
        *visits("/checkout", "/orders", "/admin/products", "/admin/new-product", "/admin/orders", "/faults"),
    ]
    assert await faults_along(warm_browser, demo_shop.url, *fragments) == []


async def test_every_selector_finds_its_element_on_djangos_admin(warm_browser, django_admin):
    sign_in = 'app.fill("#id_username", "admin"); app.fill("#id_password", "correct-horse-417"); app.press("Enter")'
    fragments = [
        sign_in,
        *visits("/admin/auth/user/"),
        'app.click({ role: "link", name: "admin" }); app.waitFor({ role: "button", name: /Choose all groups/ })',
        *visits("/admin/auth/group/", "/admin/password_change/"),
        'app.click({ name: "Change my password" })',
    ]
    assert await faults_along(warm_browser, f"{django_admin.origin}/admin/", *fragments) == []


async def test_odd_names_hidden_twins_and_frames_are_found_as_printed(warm_browser, web):
    web.pages["/"] = AWKWARD
    assert await faults_along(warm_browser, web.url) == []


async def test_a_closed_list_shows_its_choice_and_options(warm_browser, web):
    web.pages["/"] = "<select aria-label=Size><option>Small<optgroup label=Big><option selected>Large</select>"
    async with Session(warm_browser, Site(web.url), evidence=False) as session:
        outcome = await session.run("print(app.snapshot())")
    assert outcome.output == 'combobox "Size" value="Large" options=["Small", "Large"]\n'


def test_an_ambiguous_element_gets_the_sturdiest_selector_that_tells_it_apart():
    snapshot = Snapshot(
        'navigation "Top"\n  link "More" (3 matches)\nlist\n  link "More" (3 matches)\n  link "More" (3 matches)\n'
        'paragraph text="Total: 3"\nparagraph text="Thanks"\ntext="Bare"\n… (cut short)'
    )
    assert [snapshot.selector(it) for it in snapshot.elements[1:]] == [
        '{ role: "link", name: "More", within: { role: "navigation", name: "Top" } }',
        '{ role: "list" }',
        '{ role: "link", name: "More", nth: 1 }',
        '{ role: "link", name: "More", nth: 2 }',
        '{ role: "paragraph", hasText: "Total: 3" }',
        '{ role: "paragraph", hasText: "Thanks" }',
        '{ text: "Bare" }',
        None,
    ]
