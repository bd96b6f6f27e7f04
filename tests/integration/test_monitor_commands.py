import json
import sys
from pathlib import Path

import pytest

from tests.fixtures.monitors import monitor_file
from wayline.service.core.traces.convert import convert
from wayline.service.stack import parts, ports

WORKLOAD = Path(__file__).parents[1] / "benchmarks" / "workload"
PNG = b"\x89PNG"


def monitor(script, url="http://127.0.0.1:9/", name="m", more=""):
    """The script's first line is the file's tenth."""
    return f"""\
apiVersion = "v1alpha1"
kind = "Monitor"
[metadata]
name = "{name}"
[spec]
interval = "1m"
selector = {{}}
browser.startUrl = "{url}"
script = '''
{script}
'''
{more}"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    home, port = tmp_path_factory.mktemp("workload"), ports.free_port()
    url = f"http://127.0.0.1:{port}/"
    launch = parts.program([sys.executable, WORKLOAD / "shop.py", str(port)], home)
    with parts.running(parts.Part("shop", launch, lambda: parts.is_healthy(url)), home):
        yield url


@pytest.mark.quick
def test_check_reports_every_fault_at_its_line_in_the_file(cli):
    cli.write("monitors/a.toml", monitor("while (true) {}\napp.clickAt(1, 2); app.waitFor('p');", name="a"))
    cli.write("monitors/b.toml", monitor('app.step("one");\n\napp.click({ role: });', name="b"))
    cli.write("monitors/c.toml", monitor("1", name="c", more='timout = "5s"'))
    cli.write("monitors/team/d.toml", monitor("1", name="a"))
    report = cli.json("monitor", "check", status=1)
    assert report["monitors"] == 4
    assert [(finding["path"], finding["line"], finding["severity"]) for finding in report["findings"]] == [
        ("monitors/a.toml", 11, "warning"),
        ("monitors/b.toml", 12, "error"),
        ("monitors/c.toml", 12, "error"),
        ("monitors/team/d.toml", 4, "error"),
    ]
    assert "SyntaxError" in report["findings"][1]["message"]


def test_a_warning_does_not_fail_the_check(cli):
    cli.write("a.toml", monitor("app.clickAt(1, 2); app.waitFor('p');"))
    lines = cli("monitor", "check", "a.toml", "./a.toml").stdout.splitlines()
    assert lines[0].startswith("a.toml:10: warning: clickAt")
    assert lines[1] == "1 monitor: 0 errors, 1 warning"


def test_a_check_of_nothing_does_not_pass(cli):
    assert "monitors: cannot be read" in cli("monitor", "check", status=2).stderr
    assert "has no monitor files" in cli("monitor", "check", ".", status=2).stderr


def test_a_file_with_a_syntax_error_is_not_run(cli):
    cli.write("m.toml", monitor("1;\nlet = = 2;"))
    assert cli("monitor", "run", "m.toml", status=2).stderr.startswith("m.toml:11: SyntaxError")


def test_the_workload_passes_and_buys_on_every_repeat(cli, shop):
    import httpx

    cli.write("m.toml", (WORKLOAD / "checkout.toml").read_text().replace("http://127.0.0.1:18471/", shop))
    results = cli.json("monitor", "run", "m.toml", "--repeat", 2)
    assert [result["result"] for result in results] == ["passed", "passed"]
    assert [step["name"] for step in results[0]["steps"]] == ["home", "product", "cart", "checkout", "order"]
    assert httpx.get(f"{shop}orders", trust_env=False).text == "2"


def test_out_holds_this_runs_evidence_up_to_the_chosen_step(cli, shop):
    script = 'app.step("home");\napp.step("../my cart");\napp.navigate("/cart");\napp.step("never");\napp.assert(0);'
    cli.write("m.toml", monitor(script, shop, more="evidence = false"))
    for earlier in ("result.json", "03-never.png", "notes.txt"):
        cli.write(f"out/{earlier}", "")
    result, out = cli.json("monitor", "run", "m.toml", "--out", "out", "--step", "../my cart"), cli.cwd / "out"
    assert sorted(file.name for file in out.iterdir()) == [
        *("01-home.png", "01-home.snapshot.json", "02-my-cart.png", "02-my-cart.snapshot.json"),
        *("notes.txt", "result.json"),
    ]
    assert json.loads((out / "result.json").read_text()) == result
    assert (out / "02-my-cart.png").read_bytes().startswith(PNG)
    assert 'heading "Your cart (0)"' in json.loads((out / "02-my-cart.snapshot.json").read_text())["text"]


def test_a_failure_names_the_files_line_and_the_gherkin_step(cli, shop):
    source = """
        [metadata.source]
        journeyId = "1"
        journeyName = "Buy"
        version = 2
        [[metadata.source.steps]]
        name = "cart"
        gherkinStep = "Then the cart is full"
        scenarioId = "2"
        scenarioName = "Fill the cart"
        promiseIds = ["CART-1"]
    """
    cli.write("m.toml", monitor('app.step("cart");\nprint("looking");\napp.assert(0, "empty");', shop, more=source))
    assert cli("monitor", "run", "m.toml", status=1).stdout.splitlines()[:3] == [
        "looking",
        "m.toml:12: empty",
        '  at "Then the cart is full" in the scenario "Fill the cart" (promises: CART-1)',
    ]


def test_a_broken_script_is_an_error_at_its_own_line(cli, shop):
    cli.write("m.toml", monitor("1;\nmissing();", shop))
    result = cli.json("monitor", "run", "m.toml", status=3)
    assert (result["result"], result["error"]["line"]) == ("error", 2)


def test_a_local_retry_leaves_its_trace_in_the_out_folder(cli, web):
    (text,) = monitor_file("m", 'app.step("a");\napp.assert(0, "no");', url=web.url, spec="retries = 1").values()
    cli.write("m.toml", text)
    cli.json("monitor", "run", "m.toml", "--out", "out", status=1)
    replay = convert([("default", (cli.cwd / "out/trace-1.zip").read_bytes())])
    assert [action.title for _, action in replay.actions] == [f"navigate {web.url}", "assert no"]
