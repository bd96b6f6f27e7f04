"""A load balancer whose line can be cut."""

import asyncio
from contextlib import suppress


class Relay:
    """Passes each connection to the first of `ports` that answers.

    While it is cut, requests still arrive and no answer comes back, so a client cannot tell what was carried out.
    """

    def __init__(self, ports):
        self._ports = ports
        self._cut = False
        self._clients = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        self._cut = True
        for client in self._clients:
            client.transport.abort()

    def mend(self):
        self._cut = False

    async def _serve(self, requests, client):
        self._clients.add(client)
        try:
            for port in self._ports:
                with suppress(ConnectionError):
                    return await self._join(requests, client, *await asyncio.open_connection("127.0.0.1", port))
        finally:
            self._clients.discard(client)
            client.close()

    async def _join(self, requests, client, answers, replica):
        both = [_copy(requests, replica, lambda: False), _copy(answers, client, lambda: self._cut)]
        await asyncio.gather(*both)


async def _copy(source, sink, dropped):
    with suppress(ConnectionError):
        while (data := await source.read(65536)) and not dropped():
            sink.write(data)
            await sink.drain()
    sink.close()
