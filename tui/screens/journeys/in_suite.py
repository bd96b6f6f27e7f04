"""Running, accepting and promoting a journey here, under a suite of the working copy that the TUI was started in."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wayline.service.client.operations.jobs import JobRow
from wayline.service.client.operations.tui.journeys import JourneyPreviewReply
from wayline.service.core.errors import Refused
from wayline.service.core.text import printable
from wayline.service.host import extras
from wayline.tui.actions import action
from wayline.tui.screens.journeys.view import JourneysView
from wayline.tui.widgets.dialogs import choose

if TYPE_CHECKING:
    from wayline.service.core.results.model import ExecutionResult
    from wayline.tui.app import Shell
    from wayline.tui.suite_journeys import JourneyInSuite, SuiteAction

# Two runs of a team's suite at once would share its database and ports.
_under_way: set[str] = set()


def suite_of_test(journey: JourneyPreviewReply) -> str | None:
    return journey["acceptedTest"]["suite"] if journey["acceptedTest"] else None


@action(JourneysView, "", "Run the journey under a suite of this working copy", writes=True, needs="run")
async def run_under_a_suite(journeys: JourneysView) -> None:
    journey = journeys.subject
    if suite := await _choose_suite(journeys.shell):
        await run(journeys.shell, journey, suite)


@action(JourneysView, "", "Generate the test from a suite of this working copy", writes=True, needs="generate")
async def generate_from_a_suite(journeys: JourneysView) -> None:
    journey = journeys.subject
    if suite := await _choose_suite(journeys.shell):
        await generate(journeys, journey, suite)


async def run(shell: "Shell", journey: JourneyPreviewReply, suite: str) -> None:
    async with _opened(shell, journey, suite, "run") as opened:
        execution = await opened.run()
    tell = shell.say if execution["result"] == "PASSED" else shell.complain
    tell(f"{journey['name']} under {suite}: {str(execution['result']).lower()}. Runs has its steps.")


async def generate(journeys: JourneysView, journey: JourneyPreviewReply, suite: str) -> None:
    """Raises `Refused` unless the test is accepted."""
    await journeys.preview.switch("Tests")
    async with _opened(journeys.shell, journey, suite, "generate") as opened:
        test = await opened.generate()
    if test["status"] != "ACCEPTED":
        raise Refused(f"The test of {journey['name']} is blocked: {test['blockedBy']}")
    journeys.shell.say(f"Accepted the suite {suite} as the test of {journey['name']}.")


async def promote(shell: "Shell", journey: JourneyPreviewReply, suite: str, options: Mapping[str, object]) -> JobRow:
    from wayline.service.core.monitors.authoring import PromotionOptions

    async with _opened(shell, journey, suite, "promote") as opened:
        return await opened.promote(PromotionOptions.model_validate(options))


async def _choose_suite(shell: "Shell") -> str | None:
    names = await asyncio.to_thread(_suite_names)
    return names[0] if len(names) == 1 else await choose(shell, "Under which suite?", {name: name for name in names})


def _suite_names() -> list[str]:
    extras.require("check")
    from wayline.workers.suites.suite import find_suites, no_suite, suite_root

    root = suite_root([])
    if not (suites := find_suites(root)):
        raise no_suite(root)
    return [suite.name for suite in suites]


def _load() -> type["JourneyInSuite"]:
    """The import takes long enough to hold up a key, so it is made in a thread."""
    extras.require("check")
    from wayline.tui.suite_journeys import JourneyInSuite

    return JourneyInSuite


@asynccontextmanager
async def _opened(
    shell: "Shell", journey: JourneyPreviewReply, suite: str, purpose: "SuiteAction"
) -> AsyncIterator["JourneyInSuite"]:
    if suite in _under_way:
        raise Refused(f"the suite {suite} is running already; wait for it to end")
    _under_way.add(suite)
    try:
        opener = await asyncio.to_thread(_load)
        yield await opener.open(shell.client, journey["id"], suite, purpose, _MessageLine(shell, journey["name"]))
    finally:
        _under_way.remove(suite)


@dataclass(frozen=True)
class _MessageLine:
    shell: "Shell"
    journey: str

    def warn(self, text: str) -> None:
        self.shell.notify(printable(text), severity="warning", markup=False)

    @contextmanager
    def waiting(self, doing: str) -> Iterator[None]:
        self.shell.say_under_way(f"{doing}: {self.journey}")
        yield

    def ran(self, result: "ExecutionResult") -> None:
        """The views show an execution once the service has it."""
