"""Secrets: a script holds only a stand-in, and the value is masked in everything that comes back."""

import base64
import html
import json
import re
from typing import Any
from urllib.parse import quote, quote_plus

from wayline.service.core.text import storable
from wayline.service.host import settings
from wayline.workers.browser import hosts
from wayline.workers.browser.failure import Failure

MASK = "***"


class Secrets:
    def __init__(self) -> None:
        self._values: dict[str, str] = {}
        self._forms: re.Pattern[str] | None = None

    @property
    def values(self) -> list[str]:
        return list(self._values.values())

    def stand_in(self, name: str) -> str:
        key = re.sub(r"\W", "_", name.upper(), flags=re.ASCII)
        for setting, holding in ((f"SECRET_{key}", "its value"), (f"SECRET_{key}_HOSTS", "the hosts that may get it")):
            if not settings.get(setting):
                known = ", ".join(settings.secret_names()) or "none"
                needs = f"the secret {name} needs WAYLINE_{setting}, holding {holding}"
                raise Failure("script", f"{needs}; the secrets here are: {known}")
        self._values[key] = settings.get(f"SECRET_{key}") or ""
        forms = {form for value in self.values for form in _written_forms(value)}
        self._forms = re.compile("|".join(map(re.escape, sorted(forms, key=len, reverse=True))), re.IGNORECASE)
        return _stand_in(key)

    def held_in(self, value: object) -> bool:
        return any(_stand_in(key) in str(value) for key in self._values)

    def reveal(self, value: Any, url: str) -> Any:
        """`value` with its stand-ins replaced, if every one of those secrets may go to `url`."""
        return _map_text(value, lambda text: self._reveal(text, hosts.host_of(url)))

    def found_in(self, text: str) -> bool:
        return bool(self._forms and self._forms.search(text))

    def mask(self, text: str) -> str:
        return storable(self._forms.sub(MASK, text) if self._forms else text)

    def mask_within(self, value: Any) -> Any:
        return _map_text(value, self.mask)

    def mask_bytes(self, content: bytes) -> bytes:
        return re.sub(self._forms.pattern.encode(), MASK.encode(), content, flags=re.I) if self._forms else content

    def _reveal(self, text: str, host: str) -> str:
        for key, value in self._values.items():
            if _stand_in(key) in text:
                allowed = settings.get(f"SECRET_{key}_HOSTS") or ""
                if not hosts.matches(host, allowed.replace(",", " ").split()):
                    hint = ", which takes bare hosts, with no scheme or port" if re.search(r"/|\w:\d", allowed) else ""
                    raise Failure("guard", f"{host or 'this page'} is not in WAYLINE_SECRET_{key}_HOSTS{hint}")
                text = text.replace(_stand_in(key), value)
        return text


def _stand_in(key: str) -> str:
    return f"«secret {key}»"


def _written_forms(value: str) -> set[str]:
    """The ways that a value is spelt in addresses, forms, HTML and JSON, and in JSON that holds those."""
    forms = {
        value,
        " ".join(value.split()) or value,
        html.escape(value),
        html.escape(value, quote=False),
        html.escape(value).replace("&#x27;", "&#39;"),
        quote(value),
        quote(value, safe=""),
        quote(value, safe="!'()*"),
        quote_plus(value),
        quote_plus(value, safe="*").replace("~", "%7E"),
    }
    for _ in range(2):
        forms |= {json.dumps(form, ensure_ascii=escaped)[1:-1] for form in forms for escaped in (True, False)}
    return forms | _base64_forms(value.encode())


def _base64_forms(value: bytes) -> set[str]:
    """The part of a value's encoding that its neighbours do not change, for each of the three alignments."""
    cores = (value[start : start + (len(value) - start) // 3 * 3] for start in range(3))
    return {base64.b64encode(core).decode() for core in cores if len(core) >= 6}


def _map_text(value: Any, change: Any) -> Any:
    match value:
        case str():
            return change(value)
        case list():
            return [_map_text(item, change) for item in value]
        case dict():
            return {key: _map_text(item, change) for key, item in value.items()}
    return value
