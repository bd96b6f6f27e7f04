"""Runs every feature in this folder. Steps see Wayline only as a user does: commands, their output, and files."""

import json
import shlex
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import takewhile
from string import Template

import pytest
from pytest_bdd import given, parsers, scenarios, step, then, when

from tests.fixtures.command_line import Finished
from tests.scenarios.team import FEATURE, Team, edit

scenarios(".")


@dataclass
class Ran:
    verb: tuple
    """Such as `("journey", "approve")`."""
    done: Finished

    @property
    def said(self):
        return self.done.stdout + self.done.stderr


@pytest.fixture
def team(cli):
    with ExitStack() as running:
        yield Team(cli, running)


@pytest.fixture
def ran():
    """The commands of When steps. A refusal counts only beside its positive control: the same verb, succeeding."""
    commands = []
    yield commands
    refused = {it.verb for it in commands if it.done.status}
    assert refused <= {it.verb for it in commands if not it.done.status}, "a refusal has no positive control"


@given("a project with features")
def project(team, deployment):
    team.project_with_features(deployment)


@given(parsers.re(r'an? (?P<state>draft|approved|stale|archived) journey "(?P<name>[^"]+)"'))
def journey(team, state, name):
    team.journey(name, state)


@given(parsers.parse('a draft journey "{name}" that waits on the proposal'))
def waiting_journey(team, name):
    team.journey(name, "draft", [{"proposalId": team.ids["PROPOSAL"]}])


@given("a pending proposal from an agent")
def proposal(team):
    team.pending_proposal()


@given(parsers.parse('a monitor "{name}" of the shop'))
def monitor(team, name, demo_shop_url):
    team.monitor(name, demo_shop_url)


@step(parsers.parse('a runner "{name}" with the label "{label}" has started'))
def runner(team, name, label):
    team.runner(name, label)


@given(parsers.parse('a teammate has pushed a change of "{old}" to "{new}"'))
def teammate_pushed(team, old, new):
    edit(team.teammate, FEATURE, old, new)
    team.teammate("push")


@step(parsers.parse('I write "{path}":'))
def write(team, path, docstring):
    team.me.write(path, docstring + "\n")


@step(parsers.parse('I change "{old}" to "{new}" in "{path}"'))
def change(team, old, new, path):
    edit(team.me, path, old, new)


@step(parsers.parse('my runner has written "{path}", in which "{name}" ran these steps:'))
def report(team, path, name, datatable):
    steps = [{"name": text, "result": {"status": status}} for text, status in datatable]
    team.me.write(path, json.dumps([{"uri": FEATURE, "elements": [{"name": name, "steps": steps}]}]))


@when(parsers.re(r"(?P<who>I run|the agent runs) `wayline (?P<command>.+)`"))
def run(team, ran, who, command):
    arguments = shlex.split(Template(command).substitute(team.ids))
    done = (team.me if who == "I run" else team.agent)(*arguments, status=None)
    ran.append(Ran(tuple(takewhile(str.isalpha, arguments[:2])), done))


@then(parsers.parse('it succeeds, saying "{words}"'))
def succeeds(ran, words):
    is_refused(ran, 0, words)


@then(parsers.parse('it is refused with status {status:d}, saying "{words}"'))
def is_refused(ran, status, words):
    assert (ran[-1].done.status, words in ran[-1].said) == (status, True), ran[-1].said


@then(parsers.parse('"{path}" holds "{words}"'))
def holds(team, path, words):
    assert words in (team.me.cwd / path).read_text()
