"""The terminal is asked what it can draw before the app starts, and may answer anything or nothing."""

import os
import pty
import subprocess
import sys
import termios
from contextlib import suppress

import pytest

SIZE_QUERY = b"\x1b[16t"
PROGRAM = "from wayline.tui.widgets.picture import Picture; Picture(); print('ready')"


@pytest.mark.parametrize(
    ("size", "answer"),
    [((24, 80), b""), ((0, 0), b""), ((24, 80), b"\x1b[6t"), ((24, 80), "é".encode())],
    ids=["silent", "no size", "garbled", "a key pressed meanwhile"],
)
def test_pictures_are_set_up_without_a_traceback(size, answer):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size)
    printed = b""
    with subprocess.Popen([sys.executable, "-c", PROGRAM], stdin=theirs, stdout=theirs, stderr=theirs):
        os.close(theirs)
        with suppress(OSError), os.fdopen(ours, "r+b", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                printed += chunk
                if SIZE_QUERY in chunk:
                    terminal.write(answer)
    assert b"ready" in printed and b"Traceback" not in printed, printed.decode()
