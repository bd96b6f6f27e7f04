"""Brings the verdicts of `wayline prove` to the service: at once where there is one, and else with the next push."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from wayline.service.client.operations import schema_types
from wayline.service.client.operations.verdicts import VERDICTS_RECORD
from wayline.service.core.errors import WaylineError
from wayline.service.core.journeys.proof import ProofVerdict
from wayline.service.core.project.working_copy import STATE
from wayline.service.core.suites.proof import ScenarioVerdict, SuiteProof
from wayline.service.core.text import counted, storable
from wayline.service.host import settings
from wayline.service.host.private_file import write_private
from wayline.tui.cli.remote import with_client
from wayline.tui.printing import progress

if TYPE_CHECKING:
    from wayline.service.client.client import Client

_UNSENT = f"{STATE}/unsent-verdicts.json"
_IN_SCHEMA: dict[ProofVerdict, schema_types.ScenarioVerdict] = {
    "proven": "PROVEN",
    "unproven": "UNPROVEN",
    "inconclusive": "INCONCLUSIVE",
    "not applicable": "NOT_APPLICABLE",
}


def hand_on(root: Path, verdicts: Sequence[ScenarioVerdict]) -> None:
    """Keeps the verdicts for a push, and sends them now if the working copy has a service."""
    if not verdicts:
        return
    latest = {(verdict.path, verdict.name, verdict.meaning): verdict for verdict in (*_unsent(root), *verdicts)}
    with suppress(OSError):
        write_private(root / _UNSENT, SuiteProof(scenarios=list(latest.values())).model_dump_json())
        (root / STATE / ".gitignore").write_text("*\n", "utf-8")
    if settings.get("URL") or (root / STATE / "agreed.json").exists():
        from wayline.service.client.address import find_address

        try:
            matched = with_client(lambda client: send(client, list(latest.values())), find_address(root))
        except WaylineError as error:
            progress(f"The verdicts wait for the next `wayline push`: {error.message}", "yellow")
            return
        progress(f"Sent the verdicts on {counted(matched, 'scenario')} to the service.")
        if matched >= len(latest):
            (root / _UNSENT).unlink(missing_ok=True)


async def send_unsent(client: "Client", root: Path) -> None:
    """Sends the verdicts that have waited for a push. The push survives if that fails."""
    if not (verdicts := _unsent(root)):
        return
    try:
        await send(client, verdicts)
    except WaylineError as error:
        progress(f"The files were pushed, but the proof's verdicts were not: {error.message}", "yellow")
    else:
        (root / _UNSENT).unlink(missing_ok=True)


def _unsent(root: Path) -> list[ScenarioVerdict]:
    with suppress(OSError, ValidationError):
        return SuiteProof.model_validate_json((root / _UNSENT).read_bytes()).scenarios
    return []


async def send(client: "Client", verdicts: Sequence[ScenarioVerdict]) -> int:
    inputs = [
        schema_types.VerdictInput(
            path=verdict.path,
            name=storable(verdict.name),
            meaning=verdict.meaning,
            verdict=_IN_SCHEMA[verdict.verdict],
            reason=storable(verdict.reason),
            waiver=verdict.waiver and storable(verdict.waiver),
        )
        for verdict in verdicts
    ]
    return (await client.mutate(VERDICTS_RECORD(verdicts=inputs)))["matchedCount"]
