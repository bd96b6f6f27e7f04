"""Secrets: a script holds only a stand-in, and the value is masked in everything that comes back."""

import re
import warnings
from contextlib import suppress
from typing import Any

from wayline.service.core.masking.masks import Masks, Span
from wayline.service.core.monitors.secret_use import secret_key
from wayline.service.core.text import storable
from wayline.service.host import settings
from wayline.service.host.secret_values import SecretValue, hosts_by_secret, values_of
from wayline.workers.browser import hosts
from wayline.workers.browser.failure import Failure


class Secrets:
    def __init__(self) -> None:
        self._values: dict[str, list[SecretValue]] = {}
        self._masks = Masks()

    @property
    def values(self) -> list[str]:
        """Every text that is masked."""
        return sorted(self._masks.values)

    def stand_in(self, name: str) -> str:
        key = secret_key(name)
        if not (values := values_of(key)):
            raise _unset(name, key)
        self._values[key] = values
        self.hide(*(secret.value for secret in values))
        return _stand_in(key)

    def code_stand_in(self, name: str) -> str:
        """A stand-in for the one-time code of a secret seed. The code is made at the moment that it is used."""
        self.stand_in(name)
        key = secret_key(name)
        for seed in self._values[key]:
            _code_of(seed.value, key)
        return _stand_in(key, "code")

    def hide(self, *texts: str) -> None:
        """Masks these texts from now on."""
        self._masks = Masks([*self._masks.values, *texts])

    def held_in(self, value: object) -> bool:
        return any(_stand_in(key, kind) in str(value) for key in self._values for kind in ("secret", "code"))

    def reveal(self, value: Any, url: str) -> Any:
        """`value` with its stand-ins replaced, if every one of those secrets may go to `url`."""
        return _map_text(value, lambda text: self._reveal(text, hosts.host_of(url)))

    def check_redirect(self, asked: str, url: str) -> None:
        """Refuses a redirect that repeats a secret of the address `asked` to a host that may not get that value."""
        host = hosts.host_of(url)
        for key, values in self._values.items():
            if _stand_in(key) in asked:
                sent = _value_for(hosts.host_of(asked), values)
                if Masks([sent]).spans(url):
                    _value_for(host, [secret for secret in values if secret.value == sent])

    def found_in(self, text: str) -> bool:
        return bool(self.spans(text))

    def spans(self, text: str) -> list[Span]:
        return self._masks.spans(text)

    def mask(self, text: str, keep: int | None = None) -> str:
        """With `keep`, only the first characters. The text must go on for `OVERHANG` more, or end."""
        return storable(self._masks.apply(text, keep))

    def mask_within(self, value: Any) -> Any:
        return _map_text(value, self.mask)

    def mask_bytes(self, content: bytes, keep: int | None = None) -> bytes:
        if not self._masks.values:
            return content[:keep]
        text = content.decode(errors="surrogateescape")
        kept = len(content[:keep].decode(errors="surrogateescape"))
        return self._masks.apply(text, kept).encode(errors="surrogateescape")

    def _reveal(self, text: str, host: str) -> str:
        for key, values in self._values.items():
            if _stand_in(key) in text:
                text = text.replace(_stand_in(key), _value_for(host, values))
            if _stand_in(key, "code") in text:
                self.hide(code := _code_of(_value_for(host, values), key))
                text = text.replace(_stand_in(key, "code"), code)
        return text


def _value_for(host: str, values: list[SecretValue]) -> str:
    """The value whose hosts name this one most closely: exactly, or else by the longest wildcard."""
    fitting = [
        ((not pattern.startswith("*"), len(hosts.canonical(pattern))), secret)
        for secret in values
        for pattern in secret.hosts
        if hosts.matches(host, [pattern])
    ]
    if fitting:
        return max(fitting, key=lambda pair: pair[0])[1].value
    names = " or ".join(f"WAYLINE_SECRET_{secret.key}_HOSTS" for secret in values)
    has_address = any(re.search(r"/|\w:\d", pattern) for secret in values for pattern in secret.hosts)
    hint = ", which takes bare hosts, with no scheme or port" if has_address else ""
    raise Failure("guard", f"{host or 'this page'} is not in {names}{hint}")


def _unset(name: str, key: str) -> Failure:
    if settings.get(f"SECRET_{key}"):
        needs = f"WAYLINE_SECRET_{key}_HOSTS, holding the hosts that may get it"
    else:
        needs = f"WAYLINE_SECRET_{key}, holding its value"
    known = ", ".join(hosts_by_secret()) or "none"
    return Failure("script", f"the secret {name} needs {needs}; the secrets here are: {known}")


def _stand_in(key: str, kind: str = "secret") -> str:
    return f"«{kind} {key}»"


def _code_of(seed: str, key: str) -> str:
    import pyotp

    # The library warns of a short seed, whose length is the site's choice.
    with suppress(ValueError), warnings.catch_warnings(action="ignore"):
        codes = pyotp.parse_uri(seed) if seed.startswith("otpauth:") else pyotp.TOTP(re.sub(r"[\s-]", "", seed))
        if isinstance(codes, pyotp.TOTP):
            return codes.now()
    raise Failure("runner", f"WAYLINE_SECRET_{key} must hold a seed in base32, or an otpauth://totp address")


def _map_text(value: Any, change: Any) -> Any:
    match value:
        case str():
            return change(value)
        case list():
            return [_map_text(item, change) for item in value]
        case dict():
            return {key: _map_text(item, change) for key, item in value.items()}
    return value
