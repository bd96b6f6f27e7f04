"""The command that takes an approved journey to production in one go."""

import sys
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.replays import JOURNEY_PROMOTE
from wayline.service.client.operations.shipping import SHIPPING, EarlierPromotion
from wayline.service.client.operations.tests import JOURNEY_GENERATE, TEST
from wayline.service.core.errors import Refused
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.jobs import follow_job, require_success
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.promotions import follow_promotion, promotion_options, selector_of
from wayline.tui.printing import progress

if TYPE_CHECKING:
    from wayline.service.client.client import Client

_DEFAULTS = EarlierPromotion(name=None, target=None, interval=None, timeout=None, owner=None, selector=None)


@click.command(epilog='Example: wayline journey ship "Buy a product"')
@journey_argument
@model_option
@promotion_options
@json_option
def ship(
    id: str,
    model: str | None,
    target: str | None,
    interval: str | None,
    timeout: str | None,
    selector: tuple[str, ...],
    name: str | None,
    owner: str | None,
    as_json: bool,
) -> None:
    """Generate an approved journey's test and promote it, with the options that it was last promoted with.

    Each of the journey's monitors is promoted again, unless --name or --target picks one. An option that is given
    replaces the earlier one. Exits with 1 if the test is blocked or a promotion is refused.
    """
    labels = selector_of(selector)

    async def generate_and_promote(client: "Client") -> bool:
        last = await client.get(SHIPPING(id=id))
        if suite := last["suite"]:
            raise Refused(f"its test runs under a suite; use `journey generate` and `promote` with --suite {suite}")
        queued = await client.mutate(JOURNEY_GENERATE(id=id, model=model or last["model"], target=last["testTarget"]))
        require_success(await follow_job(client, present(queued["job"]), as_json=as_json))
        test = await client.get(TEST(id=present(queued["test"])["id"]))
        picked = [earlier for earlier in last["promotions"] if _is_picked(earlier, name, target)] or [_DEFAULTS]
        outcomes = []
        for earlier in picked if test["status"] == "ACCEPTED" else ():
            call = JOURNEY_PROMOTE(
                id=id,
                name=name or earlier["name"],
                target=target or earlier["target"],
                interval=interval or earlier["interval"],
                timeout=timeout or earlier["timeout"],
                owner=owner or earlier["owner"],
                selector=labels or earlier["selector"],
            )
            outcomes.append(await follow_promotion(client, present((await client.mutate(call))["job"]), as_json))
        is_shipped = bool(outcomes) and all(outcome["promoted"] for outcome in outcomes)
        if as_json:
            print_json({"shipped": is_shipped, "test": test, "promotions": outcomes})
        elif is_shipped:
            progress("`wayline pull` brings the test's files too; commit them with the monitor.")
        return is_shipped

    sys.exit(0 if remote.with_client(generate_and_promote) else 1)


def _is_picked(earlier: EarlierPromotion, name: str | None, target: str | None) -> bool:
    if name:
        return earlier["name"] == name
    return target is None or earlier["target"] == target
