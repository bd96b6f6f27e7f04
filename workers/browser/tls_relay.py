"""Ends a page's TLS at the guard, and begins it anew with this machine's certificates.

Chromium has no switch that trusts one more authority and still checks names and dates, and none for a client
certificate. So with either of those, the guard does the checking, as it does for `app.request`.
"""

import asyncio
import datetime
import socket
import ssl
import tempfile
from functools import cache
from pathlib import Path

from wayline.workers.browser import upstream
from wayline.workers.browser.certificates import explain_tls, tls_context
from wayline.workers.browser.failure import Failure


async def secure_link(host: str, port: int) -> upstream.Link:
    tls = tls_context(host)
    link = await upstream.open_link(host, port, "https")
    try:
        await link.writer.start_tls(tls, server_hostname=host)
    except OSError as error:
        link.writer.close()
        raise Failure("action", explain_tls(error) or f"TLS broke off: {error}") from None
    return link


async def unwrapping_pair() -> tuple[upstream.Link, asyncio.Task[upstream.Link]]:
    """Two ends of a pipe. The browser's bytes go into the first; the second gives them in plain, once it is ready."""
    outer, inner = socket.socketpair()
    return upstream.Link(*await asyncio.open_connection(sock=outer)), asyncio.create_task(_accept(inner))


async def _accept(end: socket.socket) -> upstream.Link:
    loop = asyncio.get_running_loop()
    reader = asyncio.StreamReader()
    protocol = asyncio.StreamReaderProtocol(reader)
    transport, _ = await loop.connect_accepted_socket(lambda: protocol, end, ssl=_own_context())
    return upstream.Link(reader, asyncio.StreamWriter(transport, protocol, reader, loop))


@cache
def _own_context() -> ssl.SSLContext:
    """A certificate for the hop between the browser and the guard, which the browser is told not to check."""
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Wayline")
    now = datetime.datetime.now(datetime.UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
    builder = builder.not_valid_before(now).not_valid_after(now + datetime.timedelta(days=365))
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory(prefix="wayline-") as folder:
        file = Path(folder, "guard.pem")
        file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)
        context.load_cert_chain(file)
    return context
