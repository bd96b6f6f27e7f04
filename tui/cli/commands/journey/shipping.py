"""The command that takes an approved journey to production in one go."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.replays import JOURNEY_PROMOTE
from wayline.service.client.operations.shipping import SHIPPING, EarlierPromotion
from wayline.service.client.operations.tests import JOURNEY_GENERATE, TEST, GeneratedTestDetail
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.generated_tests import print_test
from wayline.tui.cli.jobs import follow_job, require_success
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.promotions import follow_promotion, promotion_options, selector_of
from wayline.tui.cli.suite_option import refuse_beside_suite, suite_option
from wayline.tui.printing import progress

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(epilog='Example: wayline journey ship "Buy a product"')
@journey_argument
@model_option
@promotion_options
@suite_option
@json_option
def ship(
    id: str,
    model: str | None,
    target: str | None,
    suite: str | None,
    interval: str | None,
    timeout: str | None,
    selector: tuple[str, ...],
    name: str | None,
    owner: str | None,
    as_json: bool,
) -> None:
    """Generate an approved journey's test and promote it, with the options that it was last promoted with.

    Each of the journey's monitors is promoted again, unless --name or --target picks one. An option that is given
    replaces the earlier one. Exits with 1 if the test is blocked or a promotion is refused. A test that was last
    accepted under a suite runs under it again.
    """
    given = EarlierPromotion(
        name=name, target=target, interval=interval, timeout=timeout, owner=owner, selector=selector_of(selector)
    )

    async def generate_and_promote(client: "Client") -> bool:
        last = await client.get(SHIPPING(id=id))
        shipment = _Shipment(client, id, suite or last["suite"], as_json)
        if shipment.suite:
            refuse_beside_suite(model=model, target=target)
        test = await shipment.generate(model or last["model"], last["testTarget"])
        outcomes = []
        if test["status"] == "ACCEPTED":
            for options in _promotions(last["promotions"], given):
                outcomes.append(await shipment.promote(options))
        is_shipped = bool(outcomes) and all(outcome["promoted"] for outcome in outcomes)
        if as_json:
            print_json({"shipped": is_shipped, "test": test, "promotions": outcomes})
        elif not outcomes:
            print_test(test)
        elif is_shipped and not shipment.suite:
            progress("`wayline pull` brings the test's files too; commit them with the monitor.")
        return is_shipped

    sys.exit(0 if remote.with_client(generate_and_promote) else 1)


@dataclass(frozen=True)
class _Shipment:
    """The two stages. A worker does them, unless the test runs under a team's suite in this working copy."""

    client: "Client"
    journey: str
    suite: str | None
    as_json: bool

    async def generate(self, model: str | None, target: str | None) -> GeneratedTestDetail:
        if self.suite:
            from wayline.tui.cli.suite_journeys import open_in_suite

            journey = await open_in_suite(self.client, self.journey, self.suite, "generate", self.as_json)
            return await journey.generate()
        queued = await self.client.mutate(JOURNEY_GENERATE(id=self.journey, model=model, target=target))
        require_success(await follow_job(self.client, present(queued["job"]), as_json=self.as_json))
        return await self.client.get(TEST(id=present(queued["test"])["id"]))

    async def promote(self, options: EarlierPromotion) -> dict[str, object]:
        if self.suite:
            from wayline.tui.cli.suite_journeys import promote_in_suite

            return await promote_in_suite(self.client, self.journey, self.suite, options, self.as_json)
        queued = await self.client.mutate(JOURNEY_PROMOTE(id=self.journey, **options))
        return await follow_promotion(self.client, present(queued["job"]), self.as_json)


def _promotions(earlier: Sequence[EarlierPromotion], given: EarlierPromotion) -> list[EarlierPromotion]:
    """The earlier promotions that the given name or target picks, with the given options; or else a new one."""
    if given["name"]:
        earlier = [options for options in earlier if options["name"] == given["name"]]
    elif given["target"]:
        earlier = [options for options in earlier if options["target"] == given["target"]]
    changed = {key: value for key, value in given.items() if value is not None}
    return [cast(EarlierPromotion, {**options, **changed}) for options in earlier] or [given]
