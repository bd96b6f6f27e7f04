"""Join an approved journey's scenarios into one feature again, and show what that changed."""

from pathlib import Path

import click

from wayline.service.client.operations.access import VIEWER
from wayline.service.client.operations.agents import ALIGNMENT, JOURNEY_ALIGN
from wayline.service.core.errors import BadInput, Conflict
from wayline.tui.cli import remote
from wayline.tui.cli.agent_jobs import model_option, run_agent
from wayline.tui.cli.completion import journey_argument
from wayline.tui.cli.jobs import wait_option
from wayline.tui.cli.output import json_option, print_json, progress, say
from wayline.tui.cli.transfer import root_for


@click.command(help=__doc__, epilog='Example: wayline journey align "Buy a product" --reuse')
@journey_argument
@click.option("--reuse", is_flag=True, help="Keep the stored alignment, and write it over the working copy's file.")
@model_option
@wait_option
@json_option
def command(id: str, reuse: bool, model: str | None, wait: bool, as_json: bool) -> None:
    if reuse and not wait:
        raise BadInput("--reuse writes the file when the job ends, so it cannot go with --no-wait")
    job = run_agent(JOURNEY_ALIGN, wait, as_json, id=id, model=model, reuse=reuse)
    if not job["outcome"]["alignmentId"]:
        raise Conflict("the journey changed meanwhile; approving it aligns it again")
    alignment = remote.get(ALIGNMENT, id=job["subjectId"])
    if reuse:
        _write(root_for(None), alignment["path"], alignment["text"].encode())
    if as_json:
        print_json(alignment)
    else:
        for line in alignment["diff"].splitlines():
            say(line, {"+": "green", "-": "red", "@": "cyan"}.get(line[:1]))
    progress(f"Wrote {alignment['path']}." if reuse else "`wayline pull` brings it into the working copy.")


def _write(root: Path, path: str, content: bytes) -> None:
    """As a pull of this one file would, so that the next change on the service is no conflict."""
    from wayline.service.client.agreed import read_agreed, write_agreed
    from wayline.service.core.file_path import checked_kind, content_hash
    from wayline.service.core.working_copy import list_files

    checked_kind(path)
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_bytes(content)
    if path in list_files(root):
        project_id = remote.get(VIEWER)["project"]["id"]
        write_agreed(root, project_id, read_agreed(root, project_id) | {path: content_hash(content)})
