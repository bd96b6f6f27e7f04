"""`wayline monitor test`."""

import threading
from xml.etree import ElementTree

from tests.fixtures.monitors import monitor_file
from tests.fixtures.web_pages import serve_pages


def _write(cli, name, script, url, *, http=False):
    ((path, text),) = monitor_file(name, script, url=url).items()
    cli.write(path, text.replace("browser = { startUrl", "http = { baseUrl") if http else text)


def test_all_monitors_run_at_once_on_the_other_address_and_nothing_reaches_their_own(cli, web):
    both_here = threading.Barrier(2, timeout=25)
    with serve_pages() as own:
        away = (302, {"Location": own.url}, "")
        web.pages |= {"/meet": lambda _: f"<h1>{both_here.wait()}</h1>", "/away": away}
        web.pages["/cart"] = f'<h1>Cart</h1><img src="{own.url}pixel">'
        _write(
            cli, "a-page", f'app.navigate("{own.url}cart"); app.waitFor("h1", {{ text: "Cart" }});', own.url + "meet"
        )
        _write(cli, "b-api", "", own.url + "meet", http=True)
        _write(cli, "c-redirected", "", own.url + "away", http=True)
        _write(cli, "d-wrong", 'app.step("look"); app.assert(false, "no <b>cart");', own.url)

        done = cli("monitor", "test", "--base-url", web.url, "--junit", "j.xml", "--out", "out", "--json", status=None)

        assert own.connections == 0
    results = {run["monitor"]: run["result"] for run in done.json}
    assert results == {"a-page": "passed", "b-api": "passed", "c-redirected": "error", "d-wrong": "failed"}
    assert done.status == 3
    assert "a monitor's own address" in done.json[2]["error"]["message"]
    junit = ElementTree.parse(cli.cwd / "j.xml").getroot()
    assert [junit.get(count) for count in ("tests", "failures", "errors")] == ["4", "1", "1"]
    page = (cli.cwd / "out/report.html").read_text()
    assert "monitors/d-wrong.toml:14: " in page and "no &lt;b&gt;cart" in page and "data:image/png;base64,iVBOR" in page
    assert (cli.cwd / "out/d-wrong/result.json").exists()


def test_the_worst_result_is_the_status_and_a_gate_without_an_address_or_a_monitor_is_refused(cli, web):
    cli.write("wayline.toml", f'[targets.preview]\nbaseUrl = "{web.url}"')
    assert "monitors" in cli("monitor", "test", "--target", "preview", status=2).stderr
    _write(cli, "fine", "", "https://shop.test/", http=True)
    _write(cli, "broken", "nonsense();", "https://shop.test/", http=True)
    assert "--base-url" in cli("monitor", "test", status=2).stderr
    assert "2 monitors: 1 error, 1 passed" in cli("monitor", "test", "--target", "preview", status=3).stdout
    cli("monitor", "test", "monitors/fine.toml", "--target", "preview")


def test_a_target_gives_its_variables_other_monitors_addresses_are_barred_and_a_skip_is_reported(cli, web):
    web.pages |= {"/ann": "", "/eu": ""}
    cli.write("wayline.toml", f'[targets.preview]\nbaseUrl = "{web.url}"\nenv = {{ WHO = "ann" }}')
    head = 'apiVersion = "v1alpha1"\nkind = "Monitor"\nmetadata.name = "%s"\n[spec]\ninterval = "1m"\nselector = {}\n'
    cli.write("monitors/suite.toml", head % "suite" + 'suite = "shop"')
    with serve_pages() as own, serve_pages() as other:
        variables = f'http.baseUrl = "{own.url}"\nenv = {{ WHO = "bob", API = "{own.url}eu" }}\n'
        script = """script = 'for (const name of ["WHO", "API"]) app.assert(app.request("GET", app.env(name)).ok)'"""
        cli.write("monitors/env.toml", head % "env" + variables + script)
        _write(cli, "other", "", other.url, http=True)
        _write(cli, "stray", f'app.request("GET", "{other.url}")', own.url, http=True)
        gate = ["monitor", "test", "--target", "preview"]

        done = cli(*gate, "monitors/env.toml", "monitors/suite.toml", "--junit", "j.xml", "--out", "out", status=2)
        cli(*gate, "monitors/env.toml", "monitors/suite.toml", "--skip-suites")
        assert "a monitor's own address" in cli(*gate, "monitors/stray.toml", status=3).stdout
        cli(*gate, "monitors/suite.toml", "--skip-suites", status=2)

        assert (own.connections, other.connections) == (0, 0)
    assert [visit.path for visit in web.visits] == ["/ann", "/eu"] * 2
    assert "2 monitors: 1 passed, 1 skipped" in done.stdout
    assert ElementTree.parse(cli.cwd / "j.xml").getroot().get("skipped") == "1"
    assert "monitors/suite.toml" in (cli.cwd / "out/report.html").read_text()
