"""What a monitor needs of a runner, and what becomes of the monitor on a runner that lacks it.

A runner refuses a definition with a key that it does not know. So each runner names its abilities when it checks in;
one of the first release names none. A new setting or script call adds an entry to `ABILITIES`.
"""

import copy
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from wayline.service.core.monitors.model import DEFAULT_TIMEOUT_SECONDS, Spec
from wayline.service.core.monitors.suite import suite_address, suite_in


@dataclass(frozen=True)
class Ability:
    name: str
    """The name that runners announce and that monitors' rows store. It never changes."""
    setting: str
    """What a person wrote to need it, as a warning calls it."""
    used_by: Callable[[Spec], bool]
    droppable_keys: tuple[str, ...] = ()
    """The keys under `spec`, with dots between levels, that the monitor can run without. With none, it cannot run."""


def _uses_details(script: str) -> bool:
    return bool(re.search(r"\.timings\.\w+Ms\b|\.certificateDaysLeft\b|\bauth\s*[:=]\s*\{\s*username\b", script))


_LATER_CALLS = re.compile(
    r"\bapp\s*\.\s*(dismiss|type|scroll|download|tab|back|emulate|authenticate|oneTimeCode|eventually|soft"
    r"|waitForResponse)\s*\(|\bholdFor\b|[{,]\s*section\s*:|\{page(Part|Area)\}\""
)

ABILITIES = (
    Ability("retries", "retries", lambda spec: spec.retries > 0, ("retries",)),
    Ability("degraded-after", "degradedAfter", lambda spec: spec.degraded_after is not None, ("degradedAfter",)),
    Ability(
        "long-timeout",
        f"a timeout above {DEFAULT_TIMEOUT_SECONDS}s",
        lambda spec: spec.timeout_seconds > DEFAULT_TIMEOUT_SECONDS,
    ),
    Ability("http", "spec.http", lambda spec: spec.http is not None),
    Ability("env", "spec.env", lambda spec: bool(spec.env)),
    Ability("request-details", "a request's auth, timings or certificate", lambda spec: _uses_details(spec.script)),
    Ability("emulation", "a locale, time zone or phone", lambda spec: bool(spec.browser and spec.browser.emulates)),
    Ability("later-calls", "the newer calls of its script", lambda spec: bool(_LATER_CALLS.search(spec.script))),
)
_BY_NAME = {ability.name: ability for ability in ABILITIES}


def own_abilities(suites: Iterable[str] = ()) -> list[str]:
    """What a runner of this release can do, given the names of the suites that it was started with."""
    return [*_BY_NAME, *map(suite_address, suites)]


def needs_of(spec: Spec) -> list[str]:
    needs = [ability.name for ability in ABILITIES if ability.used_by(spec)]
    return [*needs, suite_address(spec.suite)] if spec.suite else needs


@dataclass(frozen=True)
class Fit:
    """How a monitor fits one runner."""

    lacking: tuple[str, ...]
    """The monitor's needs that the runner did not announce."""

    @classmethod
    def of(cls, needs: Iterable[str], abilities: Collection[str]) -> "Fit":
        return cls(tuple(need for need in needs if need not in abilities))

    @property
    def obstacles(self) -> list[str]:
        return [need for need in self.lacking if need not in _BY_NAME or not _BY_NAME[need].droppable_keys]

    @property
    def can_run(self) -> bool:
        return not self.obstacles

    def trimmed(self, spec: dict[str, Any]) -> dict[str, Any]:
        """A spec's JSON without the keys that the runner would refuse. The runner must be able to run it."""
        spec = copy.deepcopy(spec)
        for need in self.lacking:
            for key in _BY_NAME[need].droppable_keys:
                *levels, last = key.split(".")
                table = spec
                for level in levels:
                    table = table.get(level, {})
                table.pop(last, None)
        return spec

    def remark(self, runner: str) -> str | None:
        """What a person should know about the monitor on this runner; None if it fits whole."""
        if suite := next(filter(None, map(suite_in, self.obstacles)), None):
            return f"the runner {runner} does not have the suite {suite}; start it with --suite {suite}=FOLDER"
        if self.obstacles:
            return f"the runner {runner} cannot run it, as it does not support {_settings(self.obstacles)}; upgrade it"
        if self.lacking:
            return f"the runner {runner} gets it without {_settings(self.lacking)}, which it does not know; upgrade it"
        return None


def _settings(needs: Iterable[str]) -> str:
    return " and ".join(_BY_NAME[need].setting if need in _BY_NAME else need for need in needs)
