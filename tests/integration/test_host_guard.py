import asyncio
import io
import json
import socket
from contextlib import closing

import pytest
from PIL import Image

from tests.fixtures.web_pages import serve_pages
from wayline.workers.browser import hosts
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.script_run import run_script
from wayline.workers.browser.session import Session
from wayline.workers.browser.upstream import proxy_for

OUTSIDE = "127.0.0.2"
JAVASCRIPT = {"Content-Type": "text/javascript"}
WAYS_OUT = {
    "fetch": "fetch(OUT, { mode: 'no-cors' })",
    "redirect hop": "fetch('/hop', { mode: 'no-cors' })",
    "frame": "added('iframe', { src: OUT })",
    "image": "added('img', { src: OUT })",
    "prefetch": "added('link', { rel: 'prefetch', href: OUT })",
    "pop-up": "open(OUT)",
    "WebSocket": "new WebSocket(OUT.replace('http', 'ws'))",
    "worker": "new Worker('/worker.js')",
    "shared worker": "new SharedWorker('/worker.js')",
    "service worker": "navigator.serviceWorker.register('/worker.js')",
    "beacon": "navigator.sendBeacon(OUT)",
}


@pytest.fixture
def outside():
    with serve_pages(OUTSIDE) as server:
        yield server


@pytest.mark.parametrize(
    ("host", "pattern", "matches"),
    [
        ("shop.test", "SHOP.test.", True),
        ("a.b.shop.test", "*.shop.test", True),
        ("shop.test", "*.shop.test", False),
        ("myshop.test", "*.shop.test", False),
        ("shop.test.evil.test", "shop.test", False),
        ("xn--caf-dma.test", "café.test", True),
        ("::1", "[::1]", True),
    ],
)
def test_hosts_match_by_whole_labels_in_any_case(host, pattern, matches):
    assert hosts.matches(host, [pattern]) == matches


@pytest.mark.parametrize("way", WAYS_OUT)
async def test_a_page_cannot_reach_a_host_that_is_not_allowed(warm_browser, web, outside, way):
    web.pages["/hop"] = (302, {"Location": outside.url}, "")
    web.pages["/worker.js"] = (200, JAVASCRIPT, f"fetch('{outside.url}', {{ mode: 'no-cors' }}).catch(() => {{}})")
    web.pages["/"] = f"""<h1>Home</h1><script>const OUT = "{outside.url}";
      const added = (tag, fields) => document.body.append(Object.assign(document.createElement(tag), fields));
      {WAYS_OUT[way]}</script>"""
    async with Session(warm_browser, Site(web.url)) as session, asyncio.timeout(20):
        await session.run("")
        while not session.blocked and not outside.connections:
            await asyncio.sleep(0.02)
        assert (await session.run('app.waitFor("h1")')).error is None
        assert (session.blocked, outside.connections) == ([OUTSIDE], 0)


async def test_an_allowed_host_is_reached_and_a_blocked_one_is_listed(run_on_web, outside):
    page = f"<img src={outside.url}>"
    blocked = await run_on_web("", page)
    assert (blocked.result, blocked.blocked, outside.connections) == ("passed", [OUTSIDE], 0)
    assert OUTSIDE in blocked.output
    allowed = await run_on_web("", page, allow=[OUTSIDE])
    assert (allowed.blocked, len(outside.visits)) == ([], 1)


async def test_webrtc_sends_no_packet(run_on_web):
    with closing(socket.socket(type=socket.SOCK_DGRAM)) as listener:
        listener.bind((OUTSIDE, 0))
        listener.setblocking(False)
        page = f"""<body><script>
          const urls = "stun:{OUTSIDE}:{listener.getsockname()[1]}";
          const peer = new RTCPeerConnection({{ iceServers: [{{ urls }}] }});
          peer.onicegatheringstatechange = () => (document.body.innerText = peer.iceGatheringState);
          peer.createDataChannel("a"); peer.setLocalDescription()</script>"""
        assert (await run_on_web('app.waitFor({ text: "complete" })', page)).error is None
        with pytest.raises(BlockingIOError):
            listener.recv(1)


@pytest.mark.parametrize(
    "script",
    [
        "try { app.navigate(OUT) } catch {}",
        'app.navigate("/hop")',
        'app.click("a")',
        'app.click("button"); app.waitFor("nav")',
        'app.request("GET", "/hop")',
    ],
)
async def test_loading_a_blocked_host_is_an_error_that_names_it(run_on_web, web, outside, script):
    web.pages["/hop"] = (302, {"Location": outside.url}, "")
    page = f"<a href={outside.url}>Out</a><button onclick=\"setTimeout(() => location = '/hop', 99)\">Later</button>"
    result = await run_on_web(f'const OUT = "{outside.url}"; {script}', page)
    assert (result.result, result.blocked, outside.connections) == ("error", [OUTSIDE], 0)
    assert f"{OUTSIDE} is not in allowHosts" in result.error.message


async def test_file_pages_are_refused(run_on_web, tmp_path):
    (tmp_path / "page.html").write_text("private")
    result = await run_on_web(f'app.navigate("{(tmp_path / "page.html").as_uri()}")')
    assert result.result == "error"
    assert "only http and https" in result.error.message


@pytest.mark.parametrize("script", ["app.navigate(DEAD)", 'app.click("a")', 'app.request("GET", DEAD)'])
async def test_a_dead_target_is_failed_even_beside_a_blocked_tracker(run_on_web, outside, script):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        dead = f"http://127.0.0.1:{unused.getsockname()[1]}/"
        result = await run_on_web(f'const DEAD = "{dead}"; {script}', f"<img src={outside.url}><a href={dead}>Go</a>")
    assert result.result == "failed"
    assert "refused the connection" in result.error.message


def test_no_proxy_takes_names_ports_and_networks(monkeypatch):
    monkeypatch.setenv("https_proxy", "proxy.test:3128")
    monkeypatch.setenv("no_proxy", ".inside.test, other.test:8080,10.0.0.0/8")
    direct = [("a.inside.test", 443), ("other.test", 8080), ("10.1.2.3", 80), ("127.0.0.1", 80)]
    assert [proxy_for(*address) for address in direct] == [None] * 4
    assert proxy_for("other.test", 443) == "http://proxy.test:3128"


async def test_https_and_wildcard_hosts_work_through_an_upstream_proxy(certificate, monkeypatch):
    asked = []

    async def pump(reader, writer):
        with closing(writer):
            while chunk := await reader.read(65536):
                writer.write(chunk)

    async def tunnel(reader, writer):
        asked.append((await reader.readuntil(b"\r\n\r\n")).decode())
        far_reader, far_writer = await asyncio.open_connection(*site.server_address)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer), return_exceptions=True)

    with (
        serve_pages(certificate=certificate) as site,
        closing(await asyncio.start_server(tunnel, "127.0.0.1")) as proxy,
    ):
        site.pages["/"] = "<h1>Home</h1><img src=https://cdn.shop.test/a><img src=https://myshop.test/a>"
        monkeypatch.setenv("https_proxy", f"http://ann:pw@127.0.0.1:{proxy.sockets[0].getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.setenv("WAYLINE_BROWSER_ARGS", "--ignore-certificate-errors")
        async with Browser() as browser:
            shop = Site("https://shop.test/", ["*.shop.test"])
            result = (await run_script(browser, shop, 'app.waitFor("h1")')).result
            proxy.close()
            without_proxy = (await run_script(browser, shop, "", evidence="none")).result
    assert (result.error, result.blocked) == (None, ["myshop.test"])
    assert {head.split()[1] for head in asked} == {"shop.test:443", "cdn.shop.test:443"}
    assert "Proxy-Authorization: Basic YW5uOnB3" in asked[0]
    assert without_proxy.result == "error"


@pytest.fixture
def http_proxy(web, monkeypatch):
    """`web` as a proxy that refuses tunnels, and has its pages under their whole addresses."""
    monkeypatch.setenv("http_proxy", web.url.replace("//", "//ann:pw@"))
    monkeypatch.setenv("https_proxy", web.url)
    monkeypatch.setenv("no_proxy", "")
    return web


async def test_plain_http_is_forwarded_to_its_proxy_without_a_tunnel(warm_browser, http_proxy):
    http_proxy.pages["http://shop.test/"] = "<img src=//other.test/><form method=post action=//shop.test:81/a><button>"
    http_proxy.pages["http://shop.test:81/a"] = "<h1>Sent</h1>"
    script = 'app.click("button"); app.waitFor("h1"); print(app.request("POST", "/b?c", { body: "d" }).status)'
    result = (await run_script(warm_browser, Site("http://shop.test/"), script)).result
    assert (result.error, result.output.split()[0], result.blocked) == (None, "404", ["other.test"])
    visits = http_proxy.visits
    posts = [(visit.path, visit.body) for visit in visits if visit.method == "POST"]
    assert posts == [("http://shop.test:81/a", ""), ("http://shop.test/b?c", "d")]
    assert {(visit.headers["proxy-authorization"], visit.headers["connection"]) for visit in visits} == {
        ("Basic YW5uOnB3", "close")
    }


@pytest.mark.parametrize(
    ("url", "verdict", "says"),
    [("http://shop.test/", "error", "HTTP_PROXY answered 407"), ("https://shop.test/", "failed", "answered 501")],
)
async def test_a_proxys_refusal_is_named(warm_browser, http_proxy, url, verdict, says):
    http_proxy.pages[url] = (407, {}, "")
    result = (await run_script(warm_browser, Site(url), "", evidence="none")).result
    assert result.result == verdict
    assert says in result.error.message


async def test_plain_http_goes_direct_when_only_https_has_a_proxy(run_on_web, http_proxy, outside, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY"):
        monkeypatch.delenv(name, raising=False)
    assert (await run_on_web(f'app.navigate("{outside.url}")', allow=[OUTSIDE])).error is None
    assert outside.visits[0].path == "/"


@pytest.fixture
def secret(monkeypatch):
    monkeypatch.setenv("WAYLINE_SECRET_API_KEY", "tiger <lily>&9")
    monkeypatch.setenv("WAYLINE_SECRET_API_KEY_HOSTS", "127.0.0.1")


async def test_a_secret_reaches_its_host_and_nothing_that_comes_back(warm_browser, web, secret):
    web.pages["/"] = "<form><input name=k oninput='out.textContent = value'></form><p id=out></p>"
    web.pages["/echo"] = lambda visit: json.dumps([visit.headers["authorization"], visit.body])
    script = """const key = app.secret("api-key");
      print(key, app.request("POST", "/echo", { headers: { Authorization: `Key ${key}` }, json: { key } }).text);
      app.fill("input", key); print([...app.value("input")].join(" "), app.snapshot());
      app.press("input", "Enter"); app.fill("input", key); app.waitFor("p", { text: "other", timeout: 0 })"""
    run = await run_script(warm_browser, Site(web.url), script)
    assert "Key tiger <lily>&9" in [visit.headers.get("authorization") for visit in web.visits]
    assert '<p id="out"> "***"' in run.result.error.message
    assert "* * *" in run.result.output
    assert run.evidence[0].evidence.url.endswith("?k=***")
    assert "tiger" not in repr(run)


@pytest.mark.parametrize(
    "script",
    [
        'app.navigate(OUT); app.fill("input", KEY)',
        'app.fill({ css: "input", frame: "iframe" }, KEY)',
        'app.request("POST", OUT, { form: { KEY } })',
        'app.request("POST", "/hop", { json: [KEY] })',
    ],
)
async def test_a_secret_goes_to_no_other_host_even_an_allowed_one(run_on_web, web, outside, secret, script):
    outside.pages["/"] = "<input oninput='fetch(`/typed?${value}`)'>"
    web.pages["/hop"] = (307, {"Location": outside.url}, "")
    prefix = f'const OUT = "{outside.url}", KEY = app.secret("API_KEY");'
    result = await run_on_web(prefix + script, f"<iframe src={outside.url}></iframe>", allow=[OUTSIDE])
    assert (result.result, result.error.message) == ("error", f"{OUTSIDE} is not in WAYLINE_SECRET_API_KEY_HOSTS")
    assert "tiger" not in repr(outside.visits)


@pytest.mark.parametrize(
    "shown",
    [
        "<p>KEY</p>",
        "<iframe srcdoc='<p style=font-family:monospace>KEY'></iframe>",
        "<div><template shadowrootmode=open><p>KEY</p></template></div>",
        "<input value='KEY'>",
        "<textarea>KEY</textarea>",
    ],
)
async def test_a_screenshot_is_the_same_whatever_the_secret(warm_browser, web, secret, monkeypatch, shown):
    async def picture(value, script):
        monkeypatch.setenv("WAYLINE_SECRET_API_KEY", value)
        web.pages["/"] = f"<body style=font-family:monospace><input id=k>{shown.replace('KEY', value)}<button>"
        run = await run_script(warm_browser, Site(web.url), script, evidence="steps")
        assert run.result.error is None
        return Image.open(io.BytesIO(run.evidence[0].evidence.screenshot)).tobytes()

    script = 'app.fill("#k", app.secret("API_KEY")); app.click("button")'
    same = await picture("tiger-lily", script) == await picture("wombat-007", script)
    assert same


async def test_a_secret_works_when_its_name_holds_its_value(run_on_web, web, secret, monkeypatch):
    monkeypatch.setenv("WAYLINE_SECRET_API_KEY", "key")
    await run_on_web('app.secret("API_KEY"); app.request("POST", "/", { body: app.secret("API_KEY") })')
    assert web.visits[-1].body == "key"


async def test_a_secret_in_an_address_to_load_is_refused(run_on_web, secret):
    result = await run_on_web('app.navigate("/?key=" + app.secret("API_KEY"))')
    assert (result.result, "takes no secret" in result.error.message) == ("error", True)


async def test_a_missing_secret_is_an_error_that_names_the_setting(run_on_web):
    result = await run_on_web('app.secret("absent")')
    assert result.result == "error"
    assert "WAYLINE_SECRET_ABSENT" in result.error.message
