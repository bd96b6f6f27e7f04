"""The master key, and sealing with AES-GCM."""

import base64
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from wayline.service.core.errors import BadInput, Broken
from wayline.service.host import settings
from wayline.service.host.private_file import create_private

_FORMAT = b"\x01"
_NONCE = 12


def new_key() -> bytes:
    return AESGCM.generate_key(256)


def master_key() -> bytes:
    """The master key: from `WAYLINE_MASTER_KEY`, or else from a file in the home that is made on first use."""
    file = settings.home() / "master.key"
    if not (text := settings.get("MASTER_KEY")):
        if not file.exists():
            create_private(file, base64.b64encode(new_key()).decode())
        text = file.read_text()
    try:
        key = base64.b64decode(text)
    except ValueError:
        key = b""
    if len(key) != 32:
        raise BadInput(f"WAYLINE_MASTER_KEY or {file} must hold 32 bytes in base64: openssl rand -base64 32")
    return key


def seal(key: bytes, content: bytes, name: str) -> bytes:
    """Encrypts bytes under a name. What is sealed under one name does not open under another."""
    nonce = os.urandom(_NONCE)
    return _FORMAT + nonce + AESGCM(key).encrypt(nonce, content, name.encode())


def unseal(key: bytes, sealed: bytes, name: str) -> bytes:
    nonce = sealed[1 : 1 + _NONCE]
    body = sealed[1 + _NONCE :]
    try:
        return AESGCM(key).decrypt(nonce, body, name.encode())
    except (InvalidTag, ValueError):
        raise Broken("evidence cannot be decrypted: it is damaged, or the master key is not the one it had") from None
