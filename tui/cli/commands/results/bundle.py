"""Write evidence.json for a folder of gating and wip results."""

from dataclasses import asdict
from pathlib import Path

import click

from wayline.service.core.text import counted
from wayline.tui.cli.commands.results import features_option
from wayline.tui.cli.missing_results import print_missing
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import say


@click.command(epilog="Example: wayline results bundle build/acceptance")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--commit", "commit_sha", metavar="SHA", help="The commit under test. By default CI's, or git's HEAD.")
@click.option("--cli-version", metavar="VERSION", help="The version under test. By default Wayline's own.")
@click.option("--os", metavar="NAME", help="The system that ran the scenarios. By default this one.")
@click.option("--run-url", metavar="URL", help="The CI run. By default that of GitHub Actions or GitLab CI.")
@features_option
@json_option
def command(folder: Path, features: Path | None, as_json: bool, **given: str | None) -> None:
    """Write DIR/evidence.json from the reports in DIR/gating and DIR/wip.

    Fails if the gating results are missing or hold a @wip scenario. Failed scenarios are recorded, and do not fail it.
    """
    from wayline.service.core.reports.bundle import INDEX_FILE
    from wayline.service.host.provenance import provenance
    from wayline.service.host.report_files import name_version_under_test, write_bundle

    origin = provenance(folder).model_copy(update={name: value for name, value in given.items() if value})
    index, missing = write_bundle(folder, origin, features)
    if cli_version := given["cli_version"]:
        name_version_under_test(folder, cli_version)
    if as_json:
        print_json(index.model_dump(mode="json") | {"missing": [asdict(scenario) for scenario in missing]})
        return
    for name, result in index.passes.items():
        say(f"{name}: {result.outcome}, {counted(result.scenarios['total'], 'scenario')}")
    say(f"Wrote {folder / INDEX_FILE}")
    print_missing(missing)
