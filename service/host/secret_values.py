"""The secrets in this process's environment. One name may have a value for each set of hosts.

`WAYLINE_SECRET_TOKEN` and `WAYLINE_SECRET_TOKEN__STAGING` are both values of `TOKEN`. Each has its own `_HOSTS`.
"""

import os
from dataclasses import dataclass, field

from wayline.service.host import settings

_PREFIX = "WAYLINE_SECRET_"
_BEFORE_LABEL = "__"


@dataclass(frozen=True)
class SecretValue:
    key: str
    """The setting's name after `WAYLINE_SECRET_`."""
    value: str = field(repr=False)
    hosts: list[str]


def values_of(key: str) -> list[SecretValue]:
    """A secret's values, the one without a label first."""
    return [value for value in _all_values() if key in _names_of(value)]


def hosts_by_secret() -> dict[str, list[str]]:
    """Each name that `app.secret` takes in this process, with all the hosts that it has a value for."""
    hosts: dict[str, list[str]] = {}
    for value in _all_values():
        for name in _names_of(value):
            hosts.setdefault(name, []).extend(value.hosts)
    return hosts


def every_value() -> list[str]:
    """The value of each secret, also of one that has no hosts and so is sent nowhere."""
    keys = [key for key in _keys() if not key.endswith("_HOSTS")]
    return [value for key in keys if (value := settings.get(f"SECRET_{key}"))]


def _keys() -> list[str]:
    return sorted(name.removeprefix(_PREFIX) for name in os.environ if name.startswith(_PREFIX))


def _names_of(value: SecretValue) -> list[str]:
    return list(filter(None, [value.key.rpartition(_BEFORE_LABEL)[0], value.key]))


def _all_values() -> list[SecretValue]:
    values = []
    for key in _keys():
        value = settings.get(f"SECRET_{key}")
        hosts = (settings.get(f"SECRET_{key}_HOSTS") or "").replace(",", " ").split()
        if value and hosts:
            values.append(SecretValue(key, value, hosts))
    return values
