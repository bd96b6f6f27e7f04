"""Servers from conda-forge, for a machine that has none of its own."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from wayline.service.core.errors import Broken
from wayline.service.host.settings import cache_folder
from wayline.service.stack.locks import locked


@dataclass(frozen=True)
class Package:
    name: str
    major: int

    @property
    def _prefix(self) -> Path:
        return cache_folder() / "servers" / f"{self.name}-{self.major}"

    def programs(self) -> Path | None:
        """The folder of the package's programs, once it is wholly installed."""
        return self._prefix / "bin" if (self._prefix / ".complete").exists() else None

    def install(self, report: Callable[[str], None]) -> None:
        report(f"Installing {self.name} {self.major} from conda-forge…")
        umask = os.umask(0o022)  # root's PostgreSQL runs as another user
        try:
            with locked(cache_folder() / "servers" / f"{self.name}.lock"):
                if not self.programs():
                    shutil.rmtree(self._prefix, ignore_errors=True)
                    self._download()
                    (self._prefix / ".complete").touch()
        finally:
            os.umask(umask)

    def _download(self) -> None:
        import asyncio

        from rattler import Gateway, VirtualPackage, install, solve

        async def download(scratch: Path) -> None:
            records = await solve(
                ["conda-forge"],
                [f"{self.name} {self.major}.*"],
                gateway=Gateway(cache_dir=scratch / "index"),
                virtual_packages=VirtualPackage.detect(),
            )
            await install(records, self._prefix, cache_dir=scratch / "packages", show_progress=False)

        with TemporaryDirectory(dir=self._prefix.parent) as scratch:
            try:
                asyncio.run(download(Path(scratch)))
            except Exception as error:  # rattler's errors share no base class
                raise Broken(
                    f"cannot install {self.name} {self.major} from conda-forge: {error}\n"
                    "Install it with the system's package manager, or name servers of your own "
                    "in WAYLINE_DATABASE_URL and WAYLINE_REDIS_URL."
                ) from None
