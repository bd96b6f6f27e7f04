"""Addresses that no run may reach, whatever its `allowHosts` says. A deploy gate bars production with this."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from urllib.parse import urlsplit

from wayline.workers.browser import hosts

Endpoint = tuple[str, int]
_USUAL_PORTS = {"http": 80, "https": 443}
_THIS_MACHINE = {"127.0.0.1", "::1"}
_barred: ContextVar[frozenset[Endpoint]] = ContextVar("barred", default=frozenset())


@contextmanager
def barring(urls: Iterable[str], *, but_not: str) -> Iterator[None]:
    """Bars the hosts and ports of these addresses for every guard that is made meanwhile, by this task or its children.

    A usual port stands for both, since one redirects to the other.
    """
    barred = {endpoint for url in urls for endpoint in _with_twin(url)}
    token = _barred.set(frozenset(barred - _with_twin(but_not)))
    try:
        yield
    finally:
        _barred.reset(token)


def barred_now() -> frozenset[Endpoint]:
    return _barred.get()


def endpoint(host: str, port: int) -> Endpoint:
    return "localhost" if host in _THIS_MACHINE else host, port


def endpoint_of(url: str) -> Endpoint:
    port = 0
    with suppress(ValueError):
        parts = urlsplit(url.replace("\\", "/"))
        port = parts.port or _USUAL_PORTS.get(parts.scheme, 0)
    return endpoint(hosts.host_of(url), port)


def _with_twin(url: str) -> set[Endpoint]:
    host, port = endpoint_of(url)
    return {(host, usual) for usual in _USUAL_PORTS.values()} if port in _USUAL_PORTS.values() else {(host, port)}
