"""A team's week in real git, with the recipes of docs/ci.md as its CI jobs."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.fixtures.forks import WAYLINE
from tests.fixtures.lamp import FEATURE, LIT, STEPS, lamp_pages
from tests.fixtures.monitors import monitor_file
from tests.fixtures.project import LIBRARY
from wayline.service.client.operations.journeys import JOURNEY_APPROVE
from wayline.service.client.sync import read_local

MANUAL = (Path(__file__).parents[2] / "docs/ci.md").read_text()
RECIPES = dict(re.findall(r"^## (.*)\n(?s:.*?)```sh\n((?s:.*?))```", MANUAL, re.MULTILINE))
PROMOTED = "monitors/lamp-watch.toml"
OTHER_STEP = '\nThen("it is dark", () => app.waitFor("p", { text: "dark" }));'


class Team:
    def __init__(self, project, repository):
        self.project = project
        self.repository = repository
        self.unused_recipes = set(RECIPES)

    def follow(self, recipe, command_line, **variables):
        """Runs a recipe in a shell, as it is written."""
        self.unused_recipes.discard(recipe)
        environment = self.repository.environment | command_line.environment | variables
        environment["PATH"] = f"{Path(WAYLINE).parent}:{environment['PATH']}"
        shell = ["sh", "-ec", RECIPES[recipe]]
        done = subprocess.run(shell, cwd=command_line.cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def deploy(self):
        return self.repository.job(self.project).json("push", "--mirror")

    def inbox(self, kind):
        items = self.project.get("{ inbox { nodes { kind title detail } } }")["nodes"]
        return {item["title"]: item["detail"] for item in items if item["kind"] == kind}

    def monitors(self):
        nodes = self.project.get("{ monitors { nodes { id name path intervalSeconds startUrl } } }")["nodes"]
        return {monitor["name"]: monitor for monitor in nodes}

    def scenario_ids(self):
        return {scenario["name"]: scenario["id"] for scenario in self.project.scenarios()}


@pytest.mark.timeout(600)
def test_after_a_week_of_branches_the_service_equals_main_and_nothing_is_lost(project, repository, web):
    team = Team(project, repository)
    web.pages |= lamp_pages()
    settings = f'[push]\nbranch = "main"\n[target]\nbaseUrl = "{web.url}"\nreset = {{ path = "/reset" }}\n'
    settings += '[check.severity]\nUNDEFINED_STEP = "info"\n[targets.live]\nbaseUrl = "https://lamp.test/"\n'
    monitors = monitor_file("home", url="https://lamp.test/") | monitor_file("legacy", url="https://lamp.test/")

    # Monday: the first mirror, from a shallow clone. Somebody starts a branch and forgets it.
    repository.commit({"wayline.toml": settings, "lamp.feature": FEATURE, STEPS: LIT + OTHER_STEP} | LIBRARY | monitors)
    team.follow("After a merge", repository.job(project))
    repository.git("push", "origin", "main:forgotten")
    monday_job = repository.job(project)
    ids = team.scenario_ids()
    home_id = team.monitors()["home"]["id"]
    project.journey(ids["Light it"], ids["Name it"], name="Lamp", approved=True)

    # Tuesday: the journey is promoted, and an unrelated branch renames, edits and deletes.
    options = ["--target", "live", "--name", "lamp-watch", "--interval", "10m", "--model", "rules"]
    repository.job(project)("journey", "ship", "Lamp", *options)
    promoted = project.content(PROMOTED)
    repository.git("switch", "--create", "tidy")
    repository.git("mv", "monitors/home.toml", "monitors/start.toml")
    loans = LIBRARY["features/loans.feature"].replace("Loans", "Lending").replace("due later", "due next week")
    repository.commit({"features/loans.feature": None, "specs/lending.feature": loans, "monitors/legacy.toml": None})
    repository.merge("tidy")
    pushed = team.deploy()
    assert PROMOTED in pushed["kept"] and project.content(PROMOTED) == promoted
    assert "not in git yet" in team.inbox("NOT_IN_GIT")[PROMOTED]
    assert team.monitors().keys() == {"home", "lamp-watch"} and team.monitors()["home"]["id"] == home_id

    # Wednesday: the forgotten branch and Monday's job run again, and are refused. The promotion reaches git.
    assert "this is forgotten" in repository.job(project, "forgotten")("push", "--force", status=1).stderr
    assert "is behind the deployed commit" in monday_job("push", "--mirror", status=1).stderr
    team.follow("Bringing the service's work into git", project.cli)
    repository.commit({STEPS: LIT + OTHER_STEP.replace("dark", "dim")})
    assert team.deploy()["kept"] == []
    assert not team.inbox("NOT_IN_GIT") and not team.inbox("OUTDATED_MONITOR")

    # Thursday: a pull request changes one of the journey's scenarios.
    repository.git("switch", "--create", "rename-lamp")
    repository.commit({"lamp.feature": FEATURE.replace("Desk", "Hall")})
    review = repository.job(project.acting_as("viewer"), "rename-lamp")
    assert "warning OUTDATED_JOURNEY_TEST: 'Name it' has changed" in team.follow("On a pull request", review)
    comment = (review.cwd / "comment.md").read_text()
    assert "**Journeys that go stale**\n\n- `Lamp`" in comment and "**Promises touched**\n\n- `LAMP-1`" in comment
    assert "**Monitors that become outdated**\n\n- `lamp-watch`" in comment
    assert not team.inbox("STALE_JOURNEY")
    repository.merge("rename-lamp")
    team.deploy()
    assert "approve" in team.inbox("OUTDATED_MONITOR")["lamp-watch"]
    project.mutate(JOURNEY_APPROVE, id="Lamp")
    assert "wayline journey ship" in team.inbox("OUTDATED_MONITOR")["lamp-watch"]

    # Friday: the target moves, the journey is shipped again, and an unrelated merge comes before its commit.
    repository.commit({"wayline.toml": settings.replace("lamp.test", "new.lamp.test")})
    team.deploy()
    team.follow("When a monitor is outdated", repository.job(project), JOURNEY="Lamp")
    repository.commit({"features/members.feature": LIBRARY["features/members.feature"] + "\n# To do\n"})
    assert PROMOTED in team.deploy()["kept"]
    team.follow("Bringing the service's work into git", project.cli)
    repository.commit()
    release = repository.job(project)
    team.follow("Before a deploy", release, PREVIEW_URL=web.url, SHARD="1/1")
    team.deploy()

    assert {path: project.content(path) for path in project.get("{ fileHashes }")} == read_local(release.cwd)
    assert b"Hall" in project.content(PROMOTED)
    watch = team.monitors()["lamp-watch"]
    assert (watch["intervalSeconds"], watch["startUrl"]) == (600, "https://new.lamp.test/")
    assert team.monitors().keys() == {"home", "lamp-watch"} and team.scenario_ids() == ids
    assert not team.inbox("NOT_IN_GIT") and not team.inbox("OUTDATED_MONITOR")
    assert not team.unused_recipes

    # A definition that the monitor uses changes, and so does its target's address.
    repository.commit({STEPS: LIT.replace("1000", "2000")})
    assert team.deploy()["monitorsOutdated"] == ["lamp-watch"]
    assert STEPS in team.inbox("OUTDATED_MONITOR")["lamp-watch"]
    repository.commit({STEPS: LIT, "wayline.toml": settings})
    team.deploy()
    assert "address is now https://lamp.test/" in team.inbox("OUTDATED_MONITOR")["lamp-watch"]
