"""The sandbox's process. It reads one JSON request a line, and imports little because every run starts one."""

import _thread
import os
import sys
import time

MEMORY_LIMIT = 128 << 20


def send(line: str) -> None:
    sys.stdout.buffer.write(line.encode() + b"\n")
    sys.stdout.buffer.flush()


def call_parent(line: str) -> str:
    send(line)
    return sys.stdin.buffer.readline().decode() or os._exit(0)


def die_with(parent: int) -> None:
    """A script in an endless loop would never notice that its pipes have closed."""
    while os.getppid() == parent:
        time.sleep(0.25)
    os._exit(0)


def main(library_folder: str, parent: str) -> None:
    sys.path.append(library_folder)
    quickjs = __import__("_quickjs")
    _thread.start_new_thread(die_with, (int(parent),))
    # QuickJS reads and writes the JSON: importing Python's json would slow every start.
    codec = quickjs.Context()
    field = codec.eval("(line, key) => JSON.parse(line)[key]")
    failure = codec.eval("(thrown) => JSON.stringify({ thrown })")
    context = None
    for line in map(bytes.decode, sys.stdin.buffer):
        if context is None or field(line, "fresh"):
            context = quickjs.Context()
            context.set_memory_limit(MEMORY_LIMIT)
            context.add_callable("__parent", call_parent)
        try:
            context.eval("\n" * int(field(line, "offset")) + field(line, "code"))
            while context.execute_pending_job():
                pass
            send(context.eval("__outcome()"))
        except quickjs.JSException as error:
            send(failure(str(error)))


if __name__ == "__main__":
    main(*sys.argv[1:])
