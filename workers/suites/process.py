"""Runs a Cucumber runner's process, and leaves nothing of it running."""

import asyncio
import os
import signal
import subprocess
import sys
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from wayline.service.core.masking.masks import OVERHANG
from wayline.service.core.text import without_colour

_MARK = "WAYLINE_SUITE_PROCESS"
_LAST_LINES = 25
_LAST_CHARACTERS = 8_000


async def run_process(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], log: Path, timeout: float
) -> int | None:
    """The exit status, or None after the timeout. All that the process prints is added to `log`."""
    mark = uuid.uuid4().hex
    older = set(psutil.pids())
    with log.open("ab") as output:
        process = await asyncio.create_subprocess_exec(
            *command,
            cwd=folder,
            env={**environment, _MARK: mark},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        return await asyncio.wait_for(process.wait(), timeout)
    except TimeoutError:
        return None
    finally:
        _kill_family(process, mark, older)
        await process.wait()


def _kill_family(process: asyncio.subprocess.Process, mark: str, older: set[int]) -> None:
    """Kills the process, its descendants, its group, and whatever left both but still carries its mark."""
    family = []
    if process.returncode is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            family = [parent, *parent.children(recursive=True)]
    for pid in set(psutil.pids()) - older:
        with suppress(psutil.Error):
            if (newer := psutil.Process(pid)).environ().get(_MARK) == mark:
                family.append(newer)
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()


def last_lines(log: Path, mask: Callable[[str], str]) -> str:
    """The end of the log. It is masked before it is cut, so that no secret is cut in two."""
    with log.open("rb") as stream:
        stream.seek(max(0, log.stat().st_size - _LAST_CHARACTERS - OVERHANG))
        text = mask(without_colour(stream.read().decode(errors="replace")))[-_LAST_CHARACTERS:]
    return "\n".join(text.strip().splitlines()[-_LAST_LINES:])
