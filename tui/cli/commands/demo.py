"""Try the whole product on a demo shop."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.client.operations.access import PROJECT_CREATE
from wayline.service.client.operations.executions import ExecutionWithSteps
from wayline.service.core.errors import Conflict
from wayline.service.host import extras, settings
from wayline.tui.cli import remote
from wayline.tui.cli.executions import execution_json, exit_status, hand_over_evidence, run_journey
from wayline.tui.cli.incidents import plain_incident, show_incident
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import progress, say

if TYPE_CHECKING:
    from wayline.service.client.address import Address
    from wayline.service.client.client import Client

_SHOP_PORT = 8471


@click.command(epilog="Example: wayline demo --headless --fault")
@click.option("--headless", is_flag=True, help="Run the main journey and print its steps, instead of opening the TUI.")
@click.option("--fault", is_flag=True, help="Plant a bug in the shop, to see the journey fail and an incident open.")
@json_option
def command(headless: bool, fault: bool, as_json: bool) -> None:
    """Start everything with a demo shop, and open the TUI on a project that has features and journeys.

    Without a terminal it runs the main journey and prints its steps. Its working copy is WAYLINE_HOME/demo, and
    the shop's page /faults switches bugs on and off.
    """
    extras.require("server")
    from wayline.service.demo.faults import DEFAULT_FAULT, plant_fault
    from wayline.service.demo.project_files import copy_project, demo_journeys, has_status_page
    from wayline.tui.cli.demo_project import fill, planted_incident
    from wayline.tui.cli.demo_proof import show_verdicts

    home = settings.home()
    with _running(home) as (address, shop_url):
        is_new = not (home / "demo").exists()
        folder = copy_project(home / "demo", shop_url)
        plant_fault(shop_url, DEFAULT_FAULT if fault else None)
        remote.with_client(lambda client: fill(client, folder), address)
        if is_new:
            remote.with_client(lambda client: show_verdicts(client, folder), address)
        progress(f"The demo shop is at {shop_url}, the service at {address.url}, and the working copy in {folder}")
        greeting = f"The shop is at {shop_url}"
        if has_status_page(folder):
            about_page = f"Its status page is at {address.url}/status/{address.project}"
            progress(about_page)
            greeting += f"\n{about_page}"
        if sys.stdin.isatty() and sys.stdout.isatty() and not (headless or as_json):
            from wayline.tui.app import run_app

            run_app(address, view="incidents" if fault else "journeys", greeting=greeting)
            return

        async def run(client: "Client") -> ExecutionWithSteps:
            execution = await run_journey(client, demo_journeys()[0].name, None, wait=True, as_json=as_json)
            await hand_over_evidence(client, execution, folder / "user-journey-tests" / "reports")
            return execution

        execution = remote.with_client(run, address)
        incident = remote.with_client(planted_incident, address) if fault else None
    if as_json:
        print_json({**execution_json(execution), "incident": incident and plain_incident(incident)})
    elif incident:
        say("\nA monitor has noticed too, and opened an incident. Whoever is on call would read:\n")
        show_incident(incident)
    sys.exit(exit_status(execution))


@contextmanager
def _running(home: Path) -> Iterator[tuple["Address", str]]:
    """The service, with the demo's project in it, and the shop. A stack that is up already is used and left up."""
    from wayline.service.client.address import Address
    from wayline.service.demo.project_files import PROJECT
    from wayline.service.stack import control, parts, ports
    from wayline.service.stack.state import Program, local_url

    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    os.environ.setdefault("WAYLINE_ENABLE_SCENARIO_PROPOSALS", "true")
    port = ports.free_port(_SHOP_PORT)
    shop = Program("shop", "wayline.service.demo", [str(port)], local_url(port))
    with ExitStack() as cleanup:
        stack = control.start(home, extra=[shop], report=progress)
        if not stack.was_running:
            cleanup.callback(stack.stop)
        if not (shop_url := stack.url_of(shop.name)):
            shop_url = local_url(port)
            launch = parts.program([sys.executable, "-m", shop.module, str(port)], home)
            cleanup.enter_context(
                parts.running(parts.Part(shop.name, launch, lambda: parts.is_healthy(local_url(port))), home)
            )
        with suppress(Conflict):
            remote.with_client(
                lambda client: client.mutate(PROJECT_CREATE(name=PROJECT)), Address(stack.url, stack.token)
            )
        yield Address(stack.url, stack.token, PROJECT), shop_url
