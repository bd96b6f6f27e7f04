"""Accept a scenario that the proof does not hold for, with a reason."""

import difflib
import getpass
from pathlib import Path

import click

from wayline.service.core.errors import BadInput
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say


@click.command(epilog='Example: wayline waive "Send a reminder" --reason "The email cannot be seen from a page"')
@click.argument("scenario")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--reason", required=True, metavar="TEXT", help="Why the scenario is accepted without proof.")
@json_option
def command(scenario: str, paths: tuple[Path, ...], reason: str, as_json: bool) -> None:
    """Accept the scenario named SCENARIO although the proof does not hold for it. Needs no server.

    PATHS are feature files or folders; by default user-journey-tests/features. The waiver is written to
    user-journey-tests/waivers.toml, and lapses when the scenario or its definitions change.
    """
    import asyncio

    from wayline.service.core.project.waivers import Waiver, add_waivers, checked_reason
    from wayline.service.core.project.working_copy import WAIVERS
    from wayline.workers.testing import local
    from wayline.workers.testing.binding import bind
    from wayline.workers.testing.local_proof import waivers_content

    reason = checked_reason(reason)
    root = local.find_root(paths)
    pickles = [pickle for batch in local.read_batches(root, paths, "") for pickle in batch.pickles]
    named = [pickle for pickle in pickles if scenario in {pickle.name, pickle.scenario.name}]
    if not named:
        near = difflib.get_close_matches(scenario, [pickle.name for pickle in pickles], n=1)
        raise BadInput(f'no scenario is named "{scenario}"' + (f'; did you mean "{near[0]}"?' if near else ""))
    if len(features := sorted({pickle.path for pickle in named})) > 1:
        raise BadInput(f'"{scenario}" is in several features; name one of them: {", ".join(features)}')
    waivers = [
        Waiver(
            feature=features[0],
            scenario=bound.pickle.name,
            reason=reason,
            by=getpass.getuser(),
            fingerprint=bound.fingerprint,
        )
        for bound in asyncio.run(bind(named, local.read_scripts(root))).scenarios
    ]
    content = add_waivers(waivers_content(root), waivers)
    (root / WAIVERS).parent.mkdir(exist_ok=True)
    (root / WAIVERS).write_bytes(content)
    if as_json:
        print_json({"path": WAIVERS, "waivers": [waiver.model_dump() for waiver in waivers]})
    else:
        say(f'Waived "{scenario}" in {WAIVERS}.')
