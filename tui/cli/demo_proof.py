"""Proves one feature of the demo, so that its scenarios and promises show real verdicts."""

from pathlib import Path

from wayline.service.client.client import Client
from wayline.service.core.suites.proof import ScenarioVerdict
from wayline.service.core.text import counted
from wayline.tui.cli import verdicts
from wayline.tui.cli.own_proof import verdicts_of
from wayline.tui.cli.waiting import waiting
from wayline.tui.printing import progress
from wayline.workers.engine_api.scenarios import ExecutionOptions, Scenarios
from wayline.workers.engines.choice import Engines
from wayline.workers.testing import local, local_proof
from wayline.workers.testing.proof import prove

# All features would keep a newcomer waiting for a minute.
_FEATURE = "features/visitor/registration.feature"


async def show_verdicts(client: Client, folder: Path) -> None:
    with waiting(f"Proving {_FEATURE}"):
        found = await _prove(folder)
    if found:
        matched = await verdicts.send(client, found)
        progress(f"The proof has judged {counted(matched, 'scenario')}; `wayline prove` in the demo judges the rest.")


async def _prove(folder: Path) -> list[ScenarioVerdict]:
    """The verdicts, or none if the feature does not pass. The proof resets the shop."""
    paths = [folder / _FEATURE]
    (batch,) = local.read_batches(folder, paths, "")
    target = local.choose_target(folder, None, None)
    scenarios = Scenarios(batch.pickles, local.read_scripts(folder), target, batch.journey)
    async with Engines() as engines:
        passing = await engines.execute(scenarios, ExecutionOptions(reset_before=True, watch=True))
        if passing.result.result != "passed":
            return []
        proof = await prove(engines, scenarios, passing)
    local_proof.keep_verdicts(folder, proof)
    return verdicts_of(folder, paths, proof)
