"""Follows what a suite's source files load, into the project and into installed packages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wayline.service.core.contract.suite import Profile, Unread

Import = Path | Unread[Path]


@dataclass
class Loader:
    imports_of: Callable[[Path], Iterable[Import]]

    def __post_init__(self) -> None:
        self._imports: dict[Path, list[Import]] = {}

    def profile(self, features: list[Path], starts: Iterable[Import], **details: Any) -> Profile[Path]:
        """The profile that runs the features on `starts`, and on all that those load."""
        loaded = list(dict.fromkeys(starts))
        seen = set(loaded)
        for item in loaded:
            if isinstance(item, Path):
                if item not in self._imports:
                    self._imports[item] = list(dict.fromkeys(self.imports_of(item)))
                loaded += [new for new in self._imports[item] if new not in seen]
                seen.update(self._imports[item])
        unread = {gap.cause: gap for gap in reversed(loaded) if isinstance(gap, Unread)}
        files = [file for file in loaded if isinstance(file, Path)]
        return Profile(features, files, unread=list(unread.values()), **details)


def not_installed(file: Path, text: str, position: int, package: str, command: str) -> Unread[Path]:
    """A package of steps that `file` asks for at that position of its text."""
    line = text.count("\n", 0, position) + 1
    return Unread(
        file, line, f"{package} is not installed here", f"run `{command}`, or give --steps its source and yours"
    )
