"""Run monitors on this host, and inspect runners."""

import logging
import os
import signal
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wayline.service.core.errors import BadInput
from wayline.service.host import extras, settings
from wayline.tui.cli.lazy import SubjectGroup
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.labels import read_labels, show_labels
from wayline.tui.printing import progress

if TYPE_CHECKING:
    from wayline.service.client.address import Address
    from wayline.workers.runner.enrolment import Enrolment

_MODULES = {
    "enrolled": ["list", "remove"],
    "status": ["status"],
}


@click.group(
    "runner",
    cls=SubjectGroup,
    package=__name__,
    modules=_MODULES,
    invoke_without_command=True,
    epilog="Example: wayline runner --label role=synthetic-runner --label zone=eu",
)
@click.option(
    "--label", "labels", multiple=True, metavar="KEY=VALUE", envvar="WAYLINE_LABELS", help="What selectors match."
)
@click.option(
    "--concurrency",
    type=click.IntRange(1, 64),
    default=2,
    show_default=True,
    envvar="WAYLINE_CONCURRENCY",
    help="Monitors at once.",
)
@click.option(
    "--suite",
    "suites",
    multiple=True,
    metavar="NAME=FOLDER",
    envvar="WAYLINE_SUITES",
    help="Also run the monitors of this suite, from its checkout and outside the sandbox.",
)
@click.option("--explore", is_flag=True, envvar="WAYLINE_EXPLORE", help="Allow exploration.")
@click.option(
    "--explore-sessions",
    type=click.IntRange(1, 64),
    default=2,
    show_default=True,
    envvar="WAYLINE_EXPLORE_SESSIONS",
    help="Sessions and trial runs at once.",
)
@click.option("--name", help="With an admin's token: the name to enrol under, by default the host's.")
@click.option("--every-project", is_flag=True, help="Serve all projects of this home's service, as `wayline up` does.")
@click.option("--pair", metavar="CODE", help="Be the temporary exploration runner of `wayline explore pair`.")
@click.option("--url", metavar="URL", help="With --pair: the service.")
@json_option
def command(
    labels: tuple[str, ...],
    concurrency: int,
    suites: tuple[str, ...],
    explore: bool,
    explore_sessions: int,
    name: str | None,
    every_project: bool,
    pair: str | None,
    url: str | None,
    as_json: bool,
) -> None:
    """Run the monitors that select this runner's labels, for the service at WAYLINE_URL.

    WAYLINE_TOKEN is a runner's token, whose handle names the runner, or an admin's, with which it makes its own.
    It keeps its configuration and undelivered results under WAYLINE_HOME, and goes on while the service is down.
    """
    if click.get_current_context().invoked_subcommand:
        return
    extras.require("runner")
    if pair is not None:
        if suites:
            raise BadInput("a paired runner only explores; leave out --suite")
        if name or every_project:
            raise BadInput("the service names a paired runner and its project; leave out --name and --every-project")
        _serve_paired(url, pair, explore_sessions, as_json)
        return
    if url:
        raise BadInput("--url goes with --pair; any other runner finds the service by WAYLINE_URL")
    import asyncio

    from wayline.service.client.address import find_address
    from wayline.service.core.monitors.protocol import CheckIn, read_message
    from wayline.workers.runner.engine import Engine
    from wayline.workers.runner.host import Host
    from wayline.workers.runner.runner import Offer

    offer = Offer(read_labels(labels, "--label"), explore, explore_sessions)
    read_message(CheckIn, {"labels": offer.labels, "sentAt": 0}, "--label")
    folders = _suite_folders(suites)
    address = _home_address() if every_project else find_address()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("wayline").setLevel(logging.INFO)

    def announce(enrolment: "Enrolment") -> None:
        progress(f"Running as {enrolment.name} in {enrolment.project}, with {show_labels(offer.labels) or 'no labels'}")
        if as_json and not every_project:
            print_json({"name": enrolment.name, "project": enrolment.project, "labels": offer.labels})

    if as_json and every_project:
        print_json({"name": name, "project": None, "labels": offer.labels})
    host = Host(settings.home(), name, offer, Engine(concurrency, folders))
    serve = host.serve_every_project if every_project else host.serve
    asyncio.run(host.until_stopped(serve(address, announce)))


def _suite_folders(pairs: tuple[str, ...]) -> dict[str, Path]:
    """Each suite's checkout. One in which the suite cannot be found stops the runner from starting."""
    from wayline.service.core.monitors.suite import check_suite_name

    folders: dict[str, Path] = {}
    for pair in pairs:
        from wayline.workers.engines.suite import suite_at

        name, _, folder = pair.partition("=")
        if not folder or name in folders:
            raise BadInput(f"--suite is {pair!r}, but it takes NAME=FOLDER, once for each name")
        try:
            folders[check_suite_name(name)] = Path(folder).expanduser().resolve()
        except ValueError as error:
            raise BadInput(f"the name in --suite {error}") from None
        if not folders[name].is_dir():
            raise BadInput(f"--suite names {folder}, but there is no such folder")
        suite_at(folders[name], name)
    return folders


def _serve_paired(url: str | None, code: str, sessions: int, as_json: bool) -> None:
    import asyncio

    from wayline.service.client.address import pairing_address
    from wayline.service.core.exploration.protocol import Enrolled
    from wayline.workers.runner.engine import Engine
    from wayline.workers.runner.host import Host
    from wayline.workers.runner.paired import serve_paired
    from wayline.workers.runner.runner import Offer

    def announce(enrolled: Enrolled) -> None:
        progress(
            f"Paired as {enrolled.name} in {enrolled.project}. Only {enrolled.paired_by} can use it; ctrl+c removes it."
        )
        if as_json:
            print_json(
                {"name": enrolled.name, "project": enrolled.project, "pairedBy": enrolled.paired_by, "labels": {}}
            )

    address = pairing_address(url, code)
    host = Host(settings.home(), None, Offer({}, explore=True, explore_sessions=sessions), Engine(1))
    closed_terminal = [signal.SIGHUP] if hasattr(signal, "SIGHUP") else []
    asyncio.run(host.until_stopped(serve_paired(address, host.engine, host.offer, announce), *closed_terminal))


def _home_address() -> "Address":
    """The home's service and token. WAYLINE_TOKEN and WAYLINE_PROJECT may be for one project or another service."""
    from wayline.service.client.address import find_address

    os.environ.pop("WAYLINE_TOKEN", None)
    return replace(find_address(), project=None)
