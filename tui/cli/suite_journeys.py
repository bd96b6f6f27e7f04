"""A journey under a team's suite on the command line, which prints each execution as it ends."""

import textwrap
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass

from wayline.service.client.client import Client
from wayline.service.core.errors import Refused
from wayline.service.core.kinds.outcomes import NotPromoted
from wayline.service.core.monitors.authoring import PromotionOptions
from wayline.service.core.results.model import ExecutionResult
from wayline.tui.cli.promotions import follow_promotion
from wayline.tui.cli.suite_run import stop_on_signals
from wayline.tui.cli.waiting import waiting
from wayline.tui.printing import progress, say
from wayline.tui.suite_journeys import JourneyInSuite, SuiteAction, kept_parts
from wayline.workers.testing.transcript import step_lines

_COLOURS = {"passed": "green", "failed": "red", "ambiguous": "red", "skipped": "cyan"}


async def open_in_suite(client: Client, id: str, suite: str, action: SuiteAction, as_json: bool) -> JourneyInSuite:
    stop_on_signals()
    return await JourneyInSuite.open(client, id, suite, action, _Printer(to_stderr=as_json))


async def promote_in_suite(
    client: Client, id: str, suite: str, options: Mapping[str, object], as_json: bool
) -> dict[str, object]:
    """Gives the outcome as `follow_promotion` does."""
    journey = await open_in_suite(client, id, suite, "promote", as_json)
    try:
        job = await journey.promote(PromotionOptions.model_validate(options))
    except Refused as refusal:
        say(f"✗ Not promoted: {refusal.message}", "red", err=as_json)
        return NotPromoted(cause=refusal.message).model_dump() | {"file": None, "job": None}
    return await follow_promotion(client, job, as_json)


@dataclass(frozen=True)
class _Printer:
    to_stderr: bool

    def warn(self, text: str) -> None:
        progress(f"? {text}", "yellow")

    def waiting(self, doing: str) -> AbstractContextManager[None]:
        return waiting(doing)

    def ran(self, result: ExecutionResult) -> None:
        for scenario in result.scenarios:
            say(f"{scenario.name or '(unnamed)'}  {scenario.path}:{scenario.line}", err=self.to_stderr)
            for part in kept_parts(scenario):
                lines = step_lines(part.model_copy(update={"snippet": None}))
                say("\n".join(lines), _COLOURS.get(part.status, "yellow"), err=self.to_stderr)
        snippets = dict.fromkeys(
            step.snippet for scenario in result.scenarios for step in scenario.steps if step.snippet
        )
        if snippets:
            pasted = textwrap.indent("\n\n".join(snippets), "  ")
            say(f"\nPaste into the suite's step definitions:\n\n{pasted}\n", "yellow", err=self.to_stderr)
        for error in result.outside_errors:
            say(str(error), "red", err=self.to_stderr)
        say(f"{result.result.capitalize()} in {result.duration_ms / 1000:.1f} s.", err=self.to_stderr)
