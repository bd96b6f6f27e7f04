"""A PostgreSQL that syncs its commits, and a Valkey, for benchmarks that start a service's parts themselves."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.fixtures.deployment import Deployment
from wayline.service.stack import parts, postgres, valkey


@contextmanager
def deployments() -> Iterator[Callable[[], Deployment]]:
    """Each call gives a deployment with a database of its own, and nothing started."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wayline-")))
        postgres.install(home, print)
        valkey.install(print)
        for part in (postgres.part(home), valkey.part(home)):
            stack.enter_context(parts.running(part, home))
        yield lambda: stack.enter_context(
            Deployment(Path(tempfile.mkdtemp(dir=home)), postgres.url(home), valkey.url(home))
        )


def cpu_of_children() -> float:
    """Seconds so far, of every process below this one. The time of one that has ended is in its parent's."""
    seconds = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds
