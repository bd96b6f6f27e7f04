"""Accept a scenario that the proof does not hold for, with a reason."""

import getpass
from pathlib import Path

import click

from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say


@click.command(epilog='Example: wayline waive "Send a reminder" --reason "The email cannot be seen from a page"')
@click.argument("scenario")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--reason", required=True, metavar="TEXT", help="Why the scenario is accepted without proof.")
@json_option
def command(scenario: str, paths: tuple[Path, ...], reason: str, as_json: bool) -> None:
    """Accept the scenario named SCENARIO although the proof does not hold for it. Needs no server.

    PATHS are feature files or folders; by default your suites' and user-journey-tests/features. The waiver is written
    to user-journey-tests/waivers.toml, and lapses when the scenario or its definitions change.
    """
    from wayline.service.core.project.waivers import Waiver, add_waivers, checked_reason
    from wayline.service.core.project.working_copy import WAIVERS
    from wayline.tui.cli.waiving import fingerprints
    from wayline.workers.suites.suite import suite_root
    from wayline.workers.testing.local_proof import waivers_content

    reason = checked_reason(reason)
    root = suite_root(paths)
    feature, scenarios = fingerprints(root, paths, scenario)
    waivers = [
        Waiver(feature=feature, scenario=name, reason=reason, by=getpass.getuser(), fingerprint=fingerprint)
        for name, fingerprint in scenarios
    ]
    content = add_waivers(waivers_content(root), waivers)
    (root / WAIVERS).parent.mkdir(exist_ok=True)
    (root / WAIVERS).write_bytes(content)
    if as_json:
        print_json({"path": WAIVERS, "waivers": [waiver.model_dump() for waiver in waivers]})
    else:
        say(f'Waived "{scenario}" in {WAIVERS}.')
