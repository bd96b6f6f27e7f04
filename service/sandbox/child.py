"""The sandbox's process. It reads one JSON request a line, and imports little because every run starts one."""

import _thread
import ctypes
import os
import sys
import time

TYPE_CHECKING = False  # importing `typing` would slow every start
if TYPE_CHECKING:
    from typing import Any

MEMORY_LIMIT = 128 << 20
# Where the JSRuntime of QuickJS 0.17.0 keeps its hook for failed promises, and its list of jobs.
_HOOK_OFFSET = 1312
_JOBS_OFFSET = 1328
_LOST = "a promise failed, and nothing handled it; await it to see its cause"


def send(line: str) -> None:
    sys.stdout.buffer.write(line.encode() + b"\n")
    sys.stdout.buffer.flush()


def call_parent(line: str) -> str:
    send(line)
    return sys.stdin.buffer.readline().decode() or os._exit(0)


def die_with(parent: int) -> None:
    """Exits once the parent has gone. A script in an endless loop would never notice that its pipes have closed."""
    if sys.platform == "win32":
        import _winapi

        _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent), _winapi.INFINITE)
    else:
        while os.getppid() == parent:
            time.sleep(0.25)
    os._exit(0)


class Value(ctypes.Structure):
    """QuickJS's JSValue on a 64-bit machine."""

    _fields_ = (("payload", ctypes.c_void_p), ("tag", ctypes.c_int64))


Tracker = ctypes.CFUNCTYPE(None, ctypes.c_void_p, Value, Value, ctypes.c_bool, ctypes.c_void_p)


def runtime_of(context: object) -> ctypes.c_void_p:
    """The JSRuntime, which is the first field of the binding's Context."""
    return ctypes.c_void_p.from_address(id(context) + object.__basicsize__)


def track_rejections(library: str, context: object) -> object:
    """Tell the prelude of promises that fail with no handler. The result must be kept for as long as the context.

    JavaScript cannot see them, and the Python binding leaves out the engine's hook, so this reaches it in C.
    """
    engine = ctypes.PyDLL(library)
    pointer = ctypes.c_void_p
    if ctypes.sizeof(pointer) != 8:
        return None
    if not hasattr(engine, "JS_SetHostPromiseRejectionTracker"):
        return RejectionCount(context)
    engine.JS_GetGlobalObject.restype = engine.JS_Invoke.restype = Value

    def tell(address: int, promise: Value, reason: Value, handled: bool, _: int) -> None:
        js = pointer(address)
        scope = engine.JS_GetGlobalObject(js)
        name = engine.JS_NewAtom(js, b"__handled" if handled else b"__rejected")
        engine.JS_Invoke(js, scope, name, 2, (Value * 2)(promise, reason))
        engine.JS_FreeAtom(js, name)
        engine.JS_FreeValue(js, scope)

    tracker = Tracker(tell)
    engine.JS_SetHostPromiseRejectionTracker(runtime_of(context), tracker, None)
    return tracker


class RejectionCount:
    """Counts the promises that fail with no handler, where the binding exports none of the engine, as on Windows.

    It writes the hook straight into the runtime, and then tries it. The engine cannot be asked for the causes.
    """

    def __init__(self, context: "Any") -> None:
        self._context = context
        self._unhandled: list[int | None] = []
        self._tracker = Tracker(self._note)
        runtime = runtime_of(context).value or 0
        hook = ctypes.c_void_p.from_address(runtime + _HOOK_OFFSET)
        # An empty list points at itself.
        jobs = runtime + _JOBS_OFFSET
        if hook.value is None and ctypes.c_void_p.from_address(jobs).value == jobs:
            hook.value = ctypes.cast(self._tracker, ctypes.c_void_p).value
        context.eval("void Promise.reject()")
        if not self._unhandled:
            sys.exit("this build of QuickJS would hide a promise that fails")

    def forget(self) -> None:
        self._unhandled.clear()

    def tell_prelude(self) -> None:
        if self._unhandled:
            self._context.eval(f'__rejected(null, "{_LOST}")')

    def _note(self, _context: int, promise: Value, _reason: Value, handled: bool, _: int) -> None:
        if not handled:
            self._unhandled.append(promise.payload)
        elif promise.payload in self._unhandled:
            self._unhandled.remove(promise.payload)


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
            tracker = track_rejections(str(quickjs.__file__), context)
        if isinstance(tracker, RejectionCount):
            tracker.forget()
        try:
            context.eval("\n" * int(field(line, "offset")) + field(line, "code"))
            while context.execute_pending_job():
                pass
            if isinstance(tracker, RejectionCount):
                tracker.tell_prelude()
            send(context.eval("__outcome()"))
        except quickjs.JSException as error:
            send(failure(str(error)))


if __name__ == "__main__":
    main(*sys.argv[1:])
