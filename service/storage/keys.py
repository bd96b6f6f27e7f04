"""The master key, and sealing with AES-GCM."""

import base64
import os
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from wayline.service.core.errors import BadInput, Broken
from wayline.service.host import settings
from wayline.service.host.private_file import create_private

_FORMAT = b"\x01"
_NONCE = 12


def new_key() -> bytes:
    return AESGCM.generate_key(256)


def key_file() -> Path:
    return settings.home() / "master.key"


def master_key() -> bytes:
    """The master key: from `WAYLINE_MASTER_KEY`, or else from a file in the home that is made on first use."""
    while not (key := existing_master_key()):
        keep_master_key(new_key())
    return key


def existing_master_key() -> bytes | None:
    if text := settings.get("MASTER_KEY"):
        return read_key(text, "WAYLINE_MASTER_KEY")
    file = key_file()
    return read_key(file.read_text(), str(file)) if file.exists() or file.is_symlink() else None


def keep_master_key(key: bytes) -> None:
    """Writes the home's key, unless it has one."""
    create_private(key_file(), base64.b64encode(key).decode())


def read_key(text: str, place: str) -> bytes:
    try:
        key = base64.b64decode(text)
    except ValueError:
        key = b""
    if len(key) != 32:
        raise BadInput(f"{place} must hold 32 bytes in base64: openssl rand -base64 32")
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
