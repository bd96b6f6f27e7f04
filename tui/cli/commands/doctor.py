"""Check, and install, the browser and the embedded servers."""

import sys
from dataclasses import asdict

import click

from wayline.service.host import settings
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.cli.remote import with_client
from wayline.tui.printing import progress, say

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red"}


@click.command(epilog="Example: wayline doctor --fix")
@click.option("--fix", is_flag=True, help="Install what is missing.")
@click.option(
    "--model",
    is_flag=False,
    flag_value="",
    metavar="[NAME]",
    help="Check only the language model, by default WAYLINE_MODEL, with one small request.",
)
@json_option
def command(fix: bool, model: str | None, as_json: bool) -> None:
    """Check Chromium, PostgreSQL, Valkey, WAYLINE_HOME, the evidence store and the service. Exits with 1 if any fails.

    --fix needs no root. What is not a system package goes into a cache that all homes share (WAYLINE_CACHE).
    """
    from wayline.service.stack.doctor import examine

    if model is None:
        checks = list(examine(settings.home(), fix=fix, report=progress, ask_health=_ask_health))
    else:
        from wayline.workers.agents.llm.doctor import examine_model

        checks = examine_model(model)
    healthy = all(check.status != "failed" for check in checks)
    if as_json:
        print_json({"ok": healthy, "checks": [asdict(check) for check in checks]})
    else:
        for check in checks:
            detail = check.detail.replace("\n", "\n" + " " * 19)
            say(f"{check.status:9}{check.name:10}{detail}", _COLOURS[check.status])
        if any(check.fixable for check in checks):
            say("`wayline doctor --fix` installs what is missing.")
    if not healthy:
        sys.exit(1)


def _ask_health(url: str) -> str:
    from wayline.service.client.address import Address, find_url

    address = Address(find_url(url), token="none")
    return with_client(lambda client: client.download("/healthz"), address).decode(errors="replace")
