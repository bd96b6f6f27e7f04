"""Generate an approved journey's test, and prove that it can fail."""

import sys
from typing import TYPE_CHECKING

import click

from wayline.service.client.operation import present
from wayline.service.client.operations.tests import JOURNEY_GENERATE, TEST, GeneratedTestDetail
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.jobs import follow_job, require_success, wait_option
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.notation import short
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(help=__doc__, epilog='Example: wayline journey generate "Buy a product" --model rules')
@journey_argument
@model_option
@click.option("--target", metavar="NAME", help="A [targets.NAME] of the pushed wayline.toml.")
@wait_option
@json_option
def command(id: str, model: str | None, target: str | None, wait: bool, as_json: bool) -> None:
    async def queue_and_read(client: "Client") -> GeneratedTestDetail:
        queued = await client.mutate(JOURNEY_GENERATE(id=id, model=model, target=target))
        if wait:
            require_success(await follow_job(client, present(queued["job"]), as_json=as_json))
        return await client.get(TEST(id=present(queued["test"])["id"]))

    test = remote.with_client(queue_and_read)
    if as_json:
        print_json(test)
    elif not wait:
        say(f"Queued; `wayline job log {short(present(test['job'])['id'])}` follows it.")
    elif test["status"] == "ACCEPTED":
        progress("`wayline pull` brings its files to the working copy.")
    sys.exit(1 if wait and test["status"] != "ACCEPTED" else 0)
