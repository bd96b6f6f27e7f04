"""Which secrets a monitor's script asks for, as far as its text shows, and whether a runner has them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from wayline.service.core.monitors.model import Spec

# A promoted monitor holds its Gherkin steps as strings, and a ready-made step says `the secret "NAME"`.
# A comment is matched only so that the search steps over it.
_NAMED = re.compile(
    r"""^\s*//.*|\bapp\.secret\(\s*["'`]([^"'`$\n]+)["'`]\s*\)|\bthe secret (?:\\"|')([\w .-]+)(?:\\"|')""",
    re.MULTILINE,
)


def secret_key(name: str) -> str:
    """A secret's name as its setting spells it."""
    return re.sub(r"\W", "_", name.upper(), flags=re.ASCII)


@dataclass(frozen=True)
class SecretUse:
    names: list[str]
    hosts: list[str]
    """The hosts that the monitor may reach. Some may be patterns."""

    @classmethod
    def of(cls, spec: "Spec") -> "SecretUse":
        written = (in_call or in_step for in_call, in_step in _NAMED.findall(spec.script))
        names = sorted({secret_key(name) for name in written if name})
        return cls(names, [urlsplit(spec.start_url).hostname or "", *spec.allow_hosts])

    def lacking(self, hosts_by_secret: Mapping[str, Sequence[str]] | None) -> list[str]:
        """The names that have no value for any of the monitor's hosts. Of a runner that does not say, none."""
        if hosts_by_secret is None:
            return []
        return [name for name in self.names if not any(map(self._reaches, hosts_by_secret.get(name, ())))]

    def _reaches(self, pattern: str) -> bool:
        given = _plain(pattern)
        return any(fnmatchcase(own, given) or fnmatchcase(given, own) for own in map(_plain, self.hosts))


def _plain(host: str) -> str:
    return host.lower().strip("[].")
