"""Private certificate authorities and client certificates, for pages, requests and resets alike."""

import ssl
from functools import cache
from pathlib import Path

import certifi

from wayline.service.host import settings
from wayline.workers.browser import hosts
from wayline.workers.browser.failure import Failure

# OpenSSL's codes for a chain that ends at an authority which is not trusted.
_UNKNOWN_AUTHORITY = {2, 18, 19, 20, 21}
TRUST_ADVICE = "if a private authority signed it, name that one in WAYLINE_CA_FILE"


def in_use() -> bool:
    """Whether this machine has certificates of its own to trust or to show."""
    return bool(settings.get("CA_FILE") or settings.get("CLIENT_CERT"))


def tls_context(host: str) -> ssl.SSLContext:
    """The context for connections to a host. It is shared, so the caller must not change it."""
    allowed = (settings.get("CLIENT_CERT_HOSTS") or "").replace(",", " ").split()
    shown = settings.get("CLIENT_CERT") if not allowed or hosts.matches(host, allowed) else None
    files = (settings.get("CA_FILE"), shown, shown and settings.get("CLIENT_CERT_KEY"))
    paths = tuple(Path(file).expanduser() if file else None for file in files)
    # The files' times are part of the cache's key, so a renewed certificate is read without a restart.
    return _context(*paths, tuple(path.stat().st_mtime_ns for path in paths if path and path.exists()))


@cache
def _context(authorities: Path | None, client: Path | None, key: Path | None, _: object) -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    # A browser does not insist on the extensions that strict checking wants, and private authorities often lack them.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    try:
        if authorities:
            context.load_verify_locations(authorities)
    except OSError as error:
        raise Failure(
            "runner", f"WAYLINE_CA_FILE must name a PEM file of certificates: {authorities}: {error}"
        ) from None
    try:
        if client:
            context.load_cert_chain(client, key, password="")
    except OSError as error:
        wanted = "a PEM certificate, with its unencrypted key in that file or in WAYLINE_CLIENT_CERT_KEY"
        raise Failure("runner", f"WAYLINE_CLIENT_CERT must name {wanted}: {client}: {error}") from None
    return context


def explain_tls(error: BaseException | None) -> str | None:
    """What went wrong with TLS, if that is the cause of the error or of one that led to it."""
    while error and not isinstance(error, ssl.SSLError):
        error = error.__cause__ or error.__context__
    if isinstance(error, ssl.SSLCertVerificationError):
        advice = f"; {TRUST_ADVICE}" if error.verify_code in _UNKNOWN_AUTHORITY else ""
        return f"its certificate is not valid: {error.verify_message}{advice}"
    if error and "CERTIFICATE_REQUIRED" in str(error):
        return "it wants a client certificate; name one in WAYLINE_CLIENT_CERT"
    return f"TLS failed: {error}" if error else None
