"""The sandbox's process. It reads one JSON request a line, and imports little because every run starts one."""

import _thread
import ctypes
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
    """Exits once the parent has gone. A script in an endless loop would never notice that its pipes have closed."""
    while os.getppid() == parent:
        time.sleep(0.25)
    os._exit(0)


class Value(ctypes.Structure):
    """QuickJS's JSValue on a 64-bit machine."""

    _fields_ = (("payload", ctypes.c_void_p), ("tag", ctypes.c_int64))


def track_rejections(library: str, context: object) -> object:
    """Tell the prelude of promises that fail with no handler. The result must be kept for as long as the context.

    JavaScript cannot see them, and the Python binding leaves out the engine's hook, so this reaches it in C.
    """
    engine = ctypes.PyDLL(library)
    pointer = ctypes.c_void_p
    if ctypes.sizeof(pointer) != 8 or not hasattr(engine, "JS_SetHostPromiseRejectionTracker"):
        return None
    engine.JS_GetGlobalObject.restype = engine.JS_Invoke.restype = Value

    def tell(address: int, promise: Value, reason: Value, handled: bool, _: int) -> None:
        js = pointer(address)
        scope = engine.JS_GetGlobalObject(js)
        name = engine.JS_NewAtom(js, b"__handled" if handled else b"__rejected")
        engine.JS_Invoke(js, scope, name, 2, (Value * 2)(promise, reason))
        engine.JS_FreeAtom(js, name)
        engine.JS_FreeValue(js, scope)

    tracker = ctypes.CFUNCTYPE(None, pointer, Value, Value, ctypes.c_bool, pointer)(tell)
    # The runtime is the first field of the binding's Context.
    engine.JS_SetHostPromiseRejectionTracker(pointer.from_address(id(context) + object.__basicsize__), tracker, None)
    return tracker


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
            _tracker = track_rejections(str(quickjs.__file__), context)
        try:
            context.eval("\n" * int(field(line, "offset")) + field(line, "code"))
            while context.execute_pending_job():
                pass
            send(context.eval("__outcome()"))
        except quickjs.JSException as error:
            send(failure(str(error)))


if __name__ == "__main__":
    main(*sys.argv[1:])
