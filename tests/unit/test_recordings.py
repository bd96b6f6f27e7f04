import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wayline.service.core.errors import BadInput
from wayline.service.core.monitors.read import read_monitor
from wayline.service.core.recordings.convert import convert_recording
from wayline.service.sandbox.monitor_check import check_monitors

START = {"type": "navigate", "url": "https://shop.test/"}
PASSWORD = [["aria/Password"], ["#login > input:nth-of-type(2)"]]
AWKWARD = ['");app.clickAt(1,1);("', "'''", '"""', "\\", "*/", "${x}", "\n", "\r", "\u2028", "\0", "\ud800", "\x1b[2J"]


def convert(*steps, start=START, **recording):
    return convert_recording("shop", json.dumps({"steps": [start, *steps], **recording}).encode(), "r.json")


def spec(imported):
    return read_monitor("m.toml", imported.text.encode()).monitor.spec


def calls(*steps, **recording):
    """The statements between the first `app.step` and the closing wait."""
    return re.findall(r"^((?:app\.|change\().*);$", spec(convert(*steps, **recording)).script, re.MULTILINE)[1:-1]


def on(selector, type="click", **fields):
    return {"type": type, "selectors": selector if isinstance(selector, list) else [selector], **fields}


def keys(sequence):
    return [{"type": "keyDown" if key[0] == "+" else "keyUp", "key": key[1:]} for key in sequence.split()]


def loads(url, title=""):
    return [{"type": "navigation", "url": url, "title": title}]


def test_every_public_recording_imports_to_a_valid_monitor(corpora):
    files = sorted((corpora / "recordings").glob("*.json"))
    check = check_monitors({file.name: convert_recording(file.stem, file.read_bytes()).text.encode() for file in files})
    assert check.errors == []
    assert len(check.valid) == len(files) > 0


@pytest.mark.parametrize("mobile", [True, False])
def test_a_mobile_viewport_makes_the_monitor_a_phone(mobile):
    browser = spec(
        convert(START, start={"type": "setViewport", "width": 412, "height": 915, "isMobile": mobile})
    ).browser
    assert (browser.phone, browser.viewport.width) == (mobile, 412)


def test_navigations_give_the_start_the_hosts_and_the_steps():
    imported = convert(
        {"type": "navigate", "url": "https://shop.test/", "assertedEvents": loads("https://www.shop.test/", " Shop ")},
        on("#a", assertedEvents=loads("https://shop.test/orders/17/items?session=9")),
        on("#b", assertedEvents=loads("https://PAY.test:8443/card", "Shop")),
        {"type": "navigate", "url": "http://[::1]:81/"},
        start={"type": "setViewport", "width": 390, "height": 9000},
    )
    assert spec(imported).browser.model_dump(exclude_defaults=True) == {
        "startUrl": "https://shop.test/",
        "allowHosts": ["shop.test", "www.shop.test", "pay.test", "[::1]"],
        "viewport": {"width": 390, "height": 4096},
    }
    assert [line for line in spec(imported).script.splitlines() if line.startswith("app")] == [
        'app.step("Shop");',
        'app.step("orders/17/items");',
        'app.click({ css: "#a" });',
        'app.waitFor({ url: "/orders" });',
        'app.step("Shop (2)");',
        'app.click({ css: "#b" });',
        'app.waitFor({ url: "https://PAY.test:8443/card" });',
        'app.step("[::1]:81");',
        'app.navigate("http://[::1]:81/");',
        'app.waitFor({ role: "heading" });',
    ]
    assert [warning.split()[:2] for warning in imported.warnings] == [["a", "recording"], ["allowHosts", "has"]]


def test_a_recording_begun_on_a_new_tab_starts_at_its_first_web_page():
    imported = convert(START, start={"type": "navigate", "url": "chrome://new-tab-page/"})
    assert spec(imported).browser.start_url == "https://shop.test/"
    assert imported.warnings[0].startswith("step 1: navigate comes before the first web page")


@pytest.mark.parametrize(
    ("recorded", "selector"),
    [
        (["#a", "text/Buy", "aria/Buy\xa0now "], '{ name: "Buy now" }'),
        (['aria/Buy[role="button"]'], '{ role: "button", name: "Buy" }'),
        (['aria/[role="image"]'], '{ role: "img" }'),
        ([["aria/Cart", 'aria/[role="link"]']], '{ role: "link", within: { name: "Cart" } }'),
        ([["aria/Buy", 'aria/[role="generic"]'], "#a", "text/Buy"], '{ text: "Buy" }'),
        (["aria/More", "details > summary", "text/More"], '{ text: "More" }'),
        (["aria/Ann", "#who", "xpath///tr[2]/td[1]"], '{ css: "#who" }'),
        (["aria/Del", "td:nth-of-type(2) > button"], '{ name: "Del" }'),
        (["xpath///a", "a[href='/x']"], """{ css: "a[href='/x']" }"""),
        ([["#host", "div", "#b"]], '{ css: "#b", within: { css: "div", within: { css: "#host" } } }'),
    ],
)
def test_the_sturdiest_selector_is_chosen(recorded, selector):
    assert calls(on(recorded)) == [f"app.click({selector})"]


def test_a_last_resort_is_flagged_and_the_others_stay_as_a_comment():
    imported = convert(on(["pierce/#a", "xpath///a"]))
    assert '// or: pierce/#a\napp.click({ xpath: "//a" });' in imported.text
    assert imported.warnings[0].startswith("step 2: only an XPath or pierce selector")


@pytest.mark.parametrize(
    ("sequence", "pressed"),
    [
        ("+Enter -Enter +Tab", ["Enter", "Tab"]),
        ("+Control +Control +Shift +k -k -Shift -Control +k -k", ["Control+Shift+k", "k"]),
        ("+Meta +a -Meta", ["ControlOrMeta+a"]),
        ("+Shift +Tab -Tab +? -Shift", ["Shift+Tab", "?"]),
        ("+Shift -S -Shift +Dead -e", []),
    ],
)
def test_keys_become_presses_and_chords(sequence, pressed):
    assert calls(*keys(sequence)) == [f'app.press("{chord}")' for chord in pressed]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([on("p", "doubleClick")], ["app.click(P, { count: 2 })"]),
        ([on("p", button="secondary")], ['app.click(P, { button: "right" })']),
        ([*keys("+Shift"), on("p"), *keys("-Shift")], ['app.click(P, { modifiers: ["Shift"] })']),
        ([on("p", "hover", timeout=600_000)], ["app.hover(P, { timeout: 60000 })"]),
        ([on(["p", "xpath///input[2]", "text/old"], "change", value="x")], ['change(P, "x")']),
        ([on(["p", "xpath///form/textarea"], "change", value="x")], ['app.fill(P, "x")']),
        ([on(["p", "xpath///form/select"], "change", value="x")], ['app.select(P, "x")']),
        ([on(["p", "pierce/input[type='checkbox']"], "change", value="on")], ["app.check(P)"]),
        ([on("p"), on(["p", "pierce/input[type='checkbox']"], "change", value="on")], ["app.click(P)"]),
        ([on("p", "waitForElement", visible=False)], ['app.waitFor(P, { state: "hidden" })']),
        ([on("p", "waitForElement", operator="==", count=0)], ["app.waitFor(P, { count: 0 })"]),
        ([on("p", "waitForElement", count=3)], ['app.waitFor({ css: "p", nth: 2 })']),
        ([on("p", "waitForElement", operator="<=")], ['app.waitFor({ css: "p", nth: 1 }, { state: "hidden" })']),
        ([on("p", "waitForElement", properties={"value": "7"})], ["app.waitFor(P)", 'app.waitFor(P, { value: "7" })']),
        (
            [{"type": "close", "target": "https://pay.test/"}],
            ['app.tab({ url: "https://pay.test/" })', "app.closePopup()"],
        ),
        (
            [{"type": "scroll", "y": 300}, {"type": "scroll", "y": 100}, on("p", "scroll", x=50)],
            [
                'app.scroll({ direction: "down", by: 300 })',
                'app.scroll({ direction: "up", by: 200 })',
                'app.scroll(P, { direction: "right", by: 50 })',
            ],
        ),
        ([on("p", button="back")], ["app.back()"]),
        (
            [on("p", target="main"), *[on("p", target="https://shop.test/help/7?a=1")] * 2, on("p", target="main")],
            ["app.click(P)", 'app.tab({ url: "/help" })', *["app.click(P)"] * 2, "app.tab(0)", "app.click(P)"],
        ),
        ([on("aria/Download as CSV")], ['app.download({ name: "Download as CSV" })']),
        ([on("a[download]")], ['app.download({ css: "a[download]" })']),
        ([on("aria/Download")], ['app.click({ name: "Download" })']),
        ([on("p", "change", value="C:\\fakepath\\cv.pdf")], ['app.upload(P, { name: "cv.pdf", content: "" })']),
        ([on("#accept-cookies")], ['app.dismiss({ css: "#accept-cookies" })']),
        ([on("#agree-consent")], ['app.click({ css: "#agree-consent" })']),
        ([on("#allow-cookies[type=checkbox]")], ['app.click({ css: "#allow-cookies[type=checkbox]" })']),
        ([on("#totp", "change", value="123456")], ['app.type({ css: "#totp" }, app.oneTimeCode("OTP_SEED"))']),
        ([{"type": "keyDown", "key": "é"}], ['app.type(":focus", "é")']),
    ],
)
def test_steps_become_calls(steps, expected):
    assert calls(*steps) == [call.replace("(P", '({ css: "p" }') for call in expected]


@pytest.mark.parametrize(
    "step",
    [
        {"type": "waitForExpression", "expression": "window.ready"},
        {"type": "teleport"},
        {"type": "click"},
        {"type": "navigate", "url": "file:///notes"},
        {"type": "keyDown", "key": "MediaPlay"},
        on([["p"]], button="forward"),
        on([["p"]], "waitForElement", properties={"offsetTop": 3}),
    ],
)
def test_what_has_no_equal_stays_as_a_todo_with_a_warning(step):
    imported = convert(step)
    assert json.loads(re.search(r"TODO\(import\): (\{.*)", imported.text)[1]) == step
    assert imported.warnings[0].startswith("step 2: ")
    assert calls(step) == []


def test_a_password_is_left_out_wherever_the_recording_holds_it():
    imported = convert(
        on("#password-reset > input.email", "change", value="buyer@shop.test"),
        on(PASSWORD, "change", value="tulip§"),
        *keys("-§ +~ -~"),
        on(PASSWORD, "change", value="tulip§~9"),
        *keys("+~"),
        on([*PASSWORD, ["text/tulip§~"]]),
        on("#again", "change", value="tulip§~9"),
        on(["#again", "text/tulip§~9"]),
        on("#again", "waitForElement", properties={"value": "tulip§~9"}),
        {"type": "waitForExpression", "expression": "again.value === 'tulip§~9'"},
        on(PASSWORD, "customStep", value="§"),
        start={"type": "navigate", "url": "https://buyer:tulip@shop.test/"},
    )
    assert not re.search("tulip|§|~", repr(imported))
    assert imported.typed_values == ["buyer@shop.test"]
    assert "// TODO(import): a password was dropped" in imported.text
    assert re.findall(r'app\.secret\("(\w+)"\)', imported.text) == [
        "SITE_USER",
        "SITE_PASSWORD",
        "PASSWORD",
        "PASSWORD",
    ]


@pytest.mark.parametrize(
    ("selector", "dropped"),
    [
        *((name, True) for name in ["input[type='password']", "#userPwd", "#user_pass", "aria/Kennwort", "aria/PIN"]),
        *((name, False) for name in ["#passenger", "aria/Shipping", "#compass"]),
    ],
)
def test_a_password_field_is_known_by_its_selectors(selector, dropped):
    assert convert(on(selector, "change", value="abc")).typed_values == ([] if dropped else ["abc"])


def recording_full_of(text):
    return convert(
        on([f"aria/a{text}", f"#b{text}"], assertedEvents=loads(f"https://shop.test/{text}", text)),
        on("#field", "change", value=text),
        on("p", "waitForElement", attributes={text: text}),
        {"type": "keyDown", "key": text},
        {"type": text, "note": text, "target": text},
        title=text,
    )


def test_recorded_text_never_becomes_code():
    files = {f"{n}.toml": recording_full_of(text).text.replace('"shop"', f'"m{n}"') for n, text in enumerate(AWKWARD)}
    check = check_monitors({path: text.encode() for path, text in files.items()})
    assert (check.errors, check.warnings, len(check.valid)) == ([], [], len(AWKWARD))


@given(st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), min_size=1).map("".join))
def test_a_typed_value_reaches_the_script_exactly(text):
    script = spec(recording_full_of(text)).script
    assert json.loads(re.search(r'^change\(\{ css: "#field" \}, (.*)\);$', script, re.MULTILINE)[1]) == text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"const puppeteer = require('puppeteer');", "r.json:1:1: this is not JSON"),
        (b'{"log": {}}', 'r.json: this is not a recording: it has no list of "steps"'),
        (b"[]", 'r.json: this is not a recording: it has no list of "steps"'),
        (b'{"steps": []}', 'r.json: this recording has no "navigate" step'),
        (b'{"steps": [7]}', 'r.json: step 1 is not an object with a "type"'),
        (b'{"steps": [{}]}', 'r.json: step 1: "type" is missing'),
        (b'{"steps": [{"type": "click", "selectors": 1}]}', 'r.json: step 1: "selectors" is wrong'),
        pytest.param(b"[" * 100_000, "r.json: this is nested too deeply", id="deep"),
        pytest.param(
            json.dumps({"steps": [START, *[on("p" * 999)] * 300]}).encode(),
            "r.json: this recording is too long",
            id="long",
        ),
    ],
)
def test_a_file_that_cannot_be_imported_says_why(content, message):
    with pytest.raises(BadInput) as refusal:
        convert_recording("shop", content, "r.json")
    assert refusal.value.message.startswith(message)
