"""Follows what a suite's source files load, into the project and into installed packages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wayline.service.core.contract.suite import Profile, Unread
from wayline.service.host.suites.tree import Tree

Import = Path | Unread[Path]
_DEFINES = r"^\s*(?:Given|When|Then|@(?i:given|when|then|step))[ (]"


@dataclass
class Loader:
    imports_of: Callable[[Path], Iterable[Import]]
    loadable_by_code: Callable[[list[Path]], list[Path]] = lambda starts: []
    """Gives the files with definitions that the starting files may load by names that their code works out."""

    def __post_init__(self) -> None:
        self._imports: dict[Path, list[Import]] = {}

    def profile(self, features: list[Path], starts: Sequence[Import], **details: Any) -> Profile[Path]:
        """The profile that runs the features on `starts`, and on all that those load."""
        loaded = self._reached(starts)
        if possible := set(self.loadable_by_code(_files(starts))).difference(loaded):
            sure = set(loaded)
            loaded = self._reached([*starts, *sorted(possible)])
            details |= {"is_exact": False, "possible": [file for file in _files(loaded) if file not in sure]}
        unread = {gap.cause: gap for gap in reversed(loaded) if isinstance(gap, Unread)}
        return Profile(features, _files(loaded), unread=list(unread.values()), **details)

    def _reached(self, starts: Sequence[Import]) -> list[Import]:
        reached = list(dict.fromkeys(starts))
        seen = set(reached)
        for item in reached:
            if isinstance(item, Path):
                if item not in self._imports:
                    self._imports[item] = list(dict.fromkeys(self.imports_of(item)))
                reached += [new for new in self._imports[item] if new not in seen]
                seen.update(self._imports[item])
        return reached


def _files(imports: Iterable[Import]) -> list[Path]:
    return [file for file in imports if isinstance(file, Path)]


def any_with_steps(tree: Tree, loads_by_code: str, *suffixes: str) -> Callable[[list[Path]], list[Path]]:
    """For `Loader.loadable_by_code`: every file with definitions, where a starting file has that pattern."""

    def loadable(starts: list[Path]) -> list[Path]:
        return tree.holding(tree.under(tree.root, *suffixes), _DEFINES) if tree.holding(starts, loads_by_code) else []

    return loadable


def not_installed(file: Path, text: str, position: int, package: str, command: str) -> Unread[Path]:
    """A package of steps that `file` asks for at that position of its text."""
    line = text.count("\n", 0, position) + 1
    return Unread(
        file, line, f"{package} is not installed here", f"run `{command}`, or give --steps its source and yours"
    )
