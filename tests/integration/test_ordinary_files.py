"""Files as editors on any system save them give the same result as clean ones, in every format that Wayline reads."""

import json
import re
from pathlib import Path

from tests.fixtures.command_line import CommandLine

TESTS = Path(__file__).parents[1]
FEATURE = '''\
Feature: Crème brûlée
  As a pâtissier

  @promise:dessert
  Scenario Outline: Order <dish>
    When I note:
      """
      first
      second
      """
    Then I should see "<dish>"

    Examples:
      | dish |
      | Café |
'''
STEPS = """\
When("I note:", (note) => {
  app.assert(note === `first
second`, JSON.stringify(note));
});
"""
MONITOR = '''\
apiVersion = "v1alpha1"
kind = "Monitor"

[metadata]
  name = "menu"
  description = "Le café"

[spec]
  interval = "5m"
  timeout = "30s"
  selector = { matchLabels = { role = "nobody" } }
  browser = { startUrl = "ADDRESS" }
  script = """
app.waitFor({ text: "Café" });
app.assert(false, "déjà vu");
"""
'''


def as_people_save(text):
    tabbed = re.sub(r"(?m)^(  )+", lambda indent: "\t" * (len(indent[0]) // 2), text)
    return "\ufeff" + tabbed.replace("\n", "\r\n")


def results_of(project, address, save, folder):
    cli = CommandLine(project.folder / folder, project.cli.settings)
    recording = next(TESTS.glob("data/recordings/*.json")).read_text()
    report = (TESTS / "cases/failed-background/cucumber.json").read_text()
    for path, text in {
        "wayline.toml": f'[target]\n  baseUrl = "{address}"\n',
        f"{folder}/{folder}.feature": FEATURE,
        f"user-journey-tests/step_definitions/{folder}.js": STEPS,
        f"monitors/{folder}.toml": MONITOR.replace("ADDRESS", address),
        f"in/{folder}.json": json.dumps(json.loads(recording), indent=2),
        f"in/{folder} report.json": json.dumps(json.loads(report), indent=2),
    }.items():
        cli.write(path, save(text))
    pushed = cli.json("push")
    imported = cli.json("monitor", "import-chrome", "recorded", f"in/{folder}.json", "--out", "in/out.toml")
    shown = cli.json("results", "show", f"in/{folder} report.json", status=None)
    return {
        "check": cli.json("check"),
        "test": [(it["name"], it["status"]) for it in cli.json("test", folder)["scenarios"]],
        "push": (pushed["scenarios"], [it["name"] for it in pushed["monitors"]]),
        "personas": [it["name"] for it in cli.json("persona", "list")],
        "monitor": cli.json("monitor", "run", f"monitors/{folder}.toml", status=1)["error"],
        "recording": (imported["typedValues"], (cli.cwd / "in/out.toml").read_text()),
        "report": [(it["name"], it["status"]) for it in shown["scenarios"]],
    }


def test_a_byte_order_mark_crlf_tabs_accents_and_spaces_in_paths_change_nothing(deployment, web, tmp_path):
    web.pages["/"] = "<meta charset=utf-8><p>Café"
    clean = results_of(deployment.new_project(tmp_path / "a"), web.url, str, "clean")
    saved = results_of(deployment.new_project(tmp_path / "b"), web.url, as_people_save, "mes cafés (1)")
    assert saved == clean
    assert clean["test"] == [("Order Café", "passed")]
    assert clean["monitor"] == {"message": "déjà vu", "line": 2}
    assert clean["personas"] == ["Pâtissier"] and clean["report"]
