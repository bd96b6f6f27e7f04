"""What a runner keeps on disk. A disk that cannot be written is a problem to report, never a reason to stop."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from wayline.service.core.shape import Shape
from wayline.service.host.private_file import write_private

S = TypeVar("S", bound=Shape)
ENROLMENT = "enrolment.json"
CONFIGURATION = "configuration.json"
STATUS = "status.json"
SPOOL = "spool"
EVIDENCE = "evidence"
REFUSED = "refused"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._faults: dict[str, str] = {}
        self._unwritten: dict[str, str] = {}

    @property
    def problem(self) -> str | None:
        cause = next(iter(self._faults.values()), None)
        return cause and f"cannot write to {self.path} ({cause}), so a restart would lose results"

    def read(self, name: str, shape: type[S]) -> S | None:
        """A file's content, or None if the file is missing or damaged."""
        with suppress(OSError, ValueError):
            return shape.model_validate_json((self.path / name).read_bytes())
        return None

    def write(self, name: str, text: str) -> bool:
        place = name.partition("/")[0]
        try:
            write_private(self.path / name, text)
        except OSError as error:
            self._faults[place] = error.strerror or str(error)
            return False
        self._faults.pop(place, None)
        return True

    def keep(self, name: str, text: str) -> None:
        """Writes a file now or, with a later call, once there is room."""
        wanted = self._unwritten | {name: text}
        self._unwritten = {name: text for name, text in wanted.items() if not self.write(name, text)}

    def remove(self, name: str) -> None:
        with suppress(OSError):
            (self.path / name).unlink()

    def files(self, subfolder: str) -> list[Path]:
        return sorted((self.path / subfolder).glob("*.json"))


class NoFolder(Folder):
    """The folder of a runner that keeps nothing. Nothing can be read or written below the null device."""

    def __init__(self) -> None:
        super().__init__(Path(os.devnull))

    def write(self, name: str, text: str) -> bool:
        return True


def folders_of(home: Path) -> Iterator[Folder]:
    return map(Folder, sorted((home / "runners").glob("*/")))


def folder_for(home: Path, project_id: str, name: str) -> Folder:
    return Folder(home / "runners" / f"{name}-{project_id}")
