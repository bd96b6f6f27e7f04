"""Print the project's events as JSON lines."""

import contextlib
import json
from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.events import PING
from wayline.tui.cli.output import json_option
from wayline.tui.cli.remote import with_client
from wayline.tui.printing import progress

if TYPE_CHECKING:
    from wayline.service.client.client import Client


@click.command(epilog="Example: wayline watch | jq -r .summary")
@click.option("--after", metavar="CURSOR", help="Start after this event, not from now.")
@json_option
def command(after: str | None, as_json: bool) -> None:
    """Print the project's events as JSON lines. A lost connection resumes with no gap and no repeat."""
    from wayline.service.client.follow import follow_events

    async def watch(client: "Client") -> None:
        await client.get(PING())
        async for batch in follow_events(client, after, lambda error: progress(error.message, "yellow")):
            if not batch["events"]:
                progress(f"Watching after cursor {batch['cursor']}.")
            for event in batch["events"]:
                click.echo(json.dumps(event))

    with contextlib.suppress(KeyboardInterrupt):
        with_client(watch)
