"""Builders. Each reaches its state only by running `wayline`, and writes only files that a user would."""

import json
import sys
import uuid
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from tests.fixtures.command_line import CommandLine
from tests.fixtures.forks import start_wayline
from tests.fixtures.monitors import monitor_file

FEATURE = "features/loans.feature"
LOANS = """\
Feature: Loans
  Scenario: Borrow
    When I borrow a book
    Then it is on my shelf

  Scenario: Return
    When I return a book
    Then my shelf is empty
"""
PROPOSED = "Scenario: Renew\n  When I renew a loan\n  Then it is due later\n"


@dataclass
class Team:
    """The people of one scenario. `me` has a working copy, and no service until a builder gives one."""

    me: CommandLine
    running: ExitStack
    ids: dict = field(default_factory=dict)
    """What `$NAME` stands for in a step's command."""

    def project_with_features(self, service):
        name = f"team-{uuid.uuid4().hex[:12]}"
        self.me.settings |= {"WAYLINE_URL": service.url, "WAYLINE_TOKEN": service.token, "WAYLINE_PROJECT": name}
        self.me.write(FEATURE, LOANS)
        self.me("push")

    @cached_property
    def agent(self):
        return self._newcomer("agent", role="agent")

    @cached_property
    def teammate(self):
        teammate = self._newcomer("teammate")
        teammate("pull")
        return teammate

    def journey(self, name, state, steps=({"scenarioId": "Borrow"}, {"scenarioId": "Return"})):
        self.me("journey", "save", "-", stdin=json.dumps({"name": name, "persona": "Member", "steps": steps}))
        if state in {"approved", "stale"}:
            self.me("journey", "approve", name)
        if state == "stale":
            edit(self.me, FEATURE, "I borrow a book", "I borrow two books")
            self.me("push")
        if state == "archived":
            self.me("journey", "archive", name)

    def pending_proposal(self):
        self.ids["PROPOSAL"] = self.agent.json("proposal", "create", FEATURE, "--file", "-", stdin=PROPOSED)["id"]

    def monitor(self, name, url):
        for path, text in monitor_file(name, 'app.waitFor({ role: "main" });', url=url).items():
            self.me.write(path, text)
        self.me("push")

    def runner(self, name, label):
        self.running.enter_context(_serving(self._newcomer(name, role="runner"), "runner", "--label", label))

    def _newcomer(self, handle, role=None):
        """With a folder and a home of their own; with a role, a token too."""
        folder = self.me.cwd.with_name(handle)
        folder.mkdir()
        settings = self.me.settings | {"WAYLINE_HOME": str(folder.with_name(f"{handle}-home"))}
        if role:
            settings["WAYLINE_TOKEN"] = self.me.json("token", "create", handle, "--role", role)["token"]
        return CommandLine(folder, settings)


def edit(cli, path, old, new):
    text = (cli.cwd / path).read_text()
    assert old in text, text
    cli.write(path, text.replace(old, new))


@contextmanager
def _serving(cli, *arguments):
    """A command that keeps running, and prints its JSON once it is ready."""
    with start_wayline([*arguments, "--json"], cli.environment, stderr=sys.stderr) as process:
        try:
            assert b"}\n" in iter(process.stdout.readline, b""), "it ended before it was ready"
            yield
        finally:
            process.terminate()
