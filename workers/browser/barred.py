"""Addresses that no run may reach, whatever its `allowHosts` says. A deploy gate bars production with this."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from urllib.parse import urlsplit

from wayline.workers.browser import hosts

Endpoint = tuple[str, int]
_USUAL_PORTS = {"http": 80, "https": 443}
_THIS_MACHINE = {"127.0.0.1", "::1"}


@dataclass(frozen=True)
class Barred:
    endpoints: frozenset[Endpoint] = frozenset()
    neighbours: tuple[str, ...] = ()
    """Addresses on the host and port that must stay open. Only paths tell them apart, which a proxy cannot see."""
    open_address: str = ""

    def covers(self, url: str) -> bool:
        if self.endpoints and endpoint_of(url) in self.endpoints:
            return True
        return any(lies_under(url, own) for own in self.neighbours) and not lies_under(url, self.open_address)


_barred: ContextVar[Barred | None] = ContextVar("barred", default=None)


@contextmanager
def barring(urls: Sequence[str], *, but_not: str) -> Iterator[None]:
    """Bars the hosts and ports of these addresses for every guard that is made meanwhile, by this task or its children.

    A usual port stands for both, since one redirects to the other.
    """
    endpoints = {endpoint for url in urls for endpoint in _with_twin(url)} - _with_twin(but_not)
    neighbours = tuple(url for url in urls if share_endpoint(url, but_not))
    token = _barred.set(Barred(frozenset(endpoints), neighbours, but_not))
    try:
        yield
    finally:
        _barred.reset(token)


def barred_now() -> Barred:
    return _barred.get() or Barred()


def share_endpoint(url: str, other: str) -> bool:
    return endpoint_of(url) in _with_twin(other)


def lies_under(url: str, base: str) -> bool:
    return share_endpoint(url, base) and f"{urlsplit(url).path}/".startswith(f"{urlsplit(base).path.rstrip('/')}/")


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
