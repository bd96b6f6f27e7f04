import json
import subprocess
from pathlib import Path

import pytest

from wayline.service.client.operations.explorations import MONITOR_IMPORT_CHROME
from wayline.service.core.monitors.read import read_monitor
from wayline.service.core.recordings.convert import convert_recording
from wayline.service.host.browser_path import find_browser

RECORDINGS = Path(__file__).parents[1] / "data" / "recordings"
ORDERED = '2 × Glass Teapot, to 7 "Old" Mill Lane'
WIDGETS = """
<h1>Widgets</h1>
<select id=size><option value=s>Small<option value=l>Large</select>
<input id=gift type=checkbox> <input id=note> <div id=host></div> <p ondblclick="this.remove()">Twice</p>
<p oncontextmenu="event.altKey && this.remove()">Menu</p>
<iframe srcdoc="none"></iframe>
<iframe srcdoc="<iframe srcdoc='<button onclick=this.textContent=1>Inner</button>'></iframe>"></iframe>
<script>host.attachShadow({ mode: "open" }).innerHTML = "<button onclick='this.disabled=true'>Shadow</button>"</script>
"""


@pytest.fixture
def recording(cli, demo_shop):
    text = (RECORDINGS / "buy_teapots.json").read_text("utf-8")
    return cli.write("recording.json", text.replace("http://127.0.0.1:8000", demo_shop.url.rstrip("/")))


def test_a_recording_of_the_demo_shop_imports_and_buys(cli, recording):
    imported = cli.json("monitor", "import-chrome", "teapots", recording)
    assert imported["path"] == "monitors/teapots.toml"
    assert imported["typedValues"] == ["buyer@shop.test", "teapot", "2", '7 "Old" Mill Lane']
    assert "demo-password" not in (cli.cwd / imported["path"]).read_text("utf-8")
    secret = {"WAYLINE_SECRET_PASSWORD": "demo-password", "WAYLINE_SECRET_PASSWORD_HOSTS": "127.0.0.1"}
    assert cli.json("monitor", "run", imported["path"], "--out", "out", **secret)["result"] == "passed"
    last_page = json.loads(max((cli.cwd / "out").glob("*.snapshot.json")).read_text())
    assert json.dumps(ORDERED) in json.dumps(last_page["tree"])


def test_chromes_own_library_buys_the_same_from_that_recording(npm, recording):
    packages = npm("@puppeteer/replay@3.1.3", "puppeteer-core@24.43.1")
    command = ["node", RECORDINGS / "replay.mjs", packages, find_browser(), recording]
    replay = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert ORDERED in replay.stdout, replay.stderr


async def test_lists_checkboxes_shadow_roots_and_frames_work_as_recorded(run_on_web, web):
    steps = [
        {"type": "navigate", "url": web.url},
        {"type": "click", "selectors": ["#size"]},
        {"type": "change", "selectors": ["#size"], "value": "l"},
        {"type": "change", "selectors": ["#gift"], "value": "on"},
        {"type": "change", "selectors": ["#note"], "value": "'''\\"},
        {"type": "click", "selectors": [["#host", "button"]]},
        {"type": "doubleClick", "selectors": ["text/Twice"]},
        {"type": "keyDown", "key": "Alt"},
        {"type": "click", "selectors": ["text/Menu"], "button": "secondary"},
        {"type": "keyUp", "key": "Alt"},
        {"type": "click", "selectors": ["aria/Inner"], "frame": [1, 0]},
        {"type": "waitForElement", "selectors": ["text/1"], "frame": [1, 0]},
        {"type": "waitForElement", "selectors": ["p"], "visible": False},
        {"type": "waitForElement", "selectors": ["input"], "count": 2, "operator": "<="},
        {"type": "waitForElement", "selectors": ["#gift"], "attributes": {"type": "checkbox"}},
        {"type": "waitForElement", "selectors": ["pierce/button"], "properties": {"disabled": True}},
    ]
    text = convert_recording("widgets", json.dumps({"steps": steps}).encode()).text
    script = read_monitor("m.toml", text.encode()).monitor.spec.script
    result = await run_on_web(
        script + 'print(app.value("#size"), app.find("#gift").checked, app.value("#note"))', WIDGETS
    )
    assert (result.error, result.output) == (None, "l true '''\\\n")


def test_an_import_replaces_a_file_only_when_forced(cli):
    arguments = ("monitor", "import-chrome", "teapots", RECORDINGS / "buy_teapots.json", "--out", "mine.toml")
    mine = cli.write("mine.toml", "# mine")
    assert "mine.toml exists; give --force" in cli(*arguments, status=1).stderr
    assert mine.read_text() == "# mine"
    assert '"buyer@shop.test"' in cli(*arguments, "--force").stdout
    assert read_monitor("mine.toml", mine.read_bytes()).monitor.name == "teapots"


def test_a_name_cannot_lead_out_of_the_monitors_folder(cli):
    refusal = cli("monitor", "import-chrome", "../up", RECORDINGS / "buy_teapots.json", status=2)
    assert refusal.stderr.startswith("the monitor's name is '../up'")
    assert list(cli.cwd.iterdir()) == []


def test_the_mutation_gives_what_the_command_writes_and_stores_nothing(project):
    file = RECORDINGS / "buy_teapots.json"
    agent, before = project.acting_as("agent"), project.get("{ audit { totalCount } }")
    imported = agent.mutate(MONITOR_IMPORT_CHROME, name="teapots", recording="\ufeff" + file.read_text("utf-8"))
    local = convert_recording("teapots", file.read_bytes())
    assert imported == {"text": local.text, "warnings": local.warnings, "typedValues": local.typed_values, "errors": []}
    assert '"steps"' in agent.refused(MONITOR_IMPORT_CHROME, name="teapots", recording='{"title": "x"}')["message"]
    assert (project.get("{ fileHashes }"), project.get("{ audit { totalCount } }")) == ({}, before)
