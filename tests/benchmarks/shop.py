"""The shop of `workload/shop.py`, and whole commands that buy from it, with Wayline's browser for every tool."""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from tests.fixtures.npm import install_packages
from wayline.service.host.browser_path import find_browser
from wayline.service.stack import parts, ports

WORKLOAD = Path(__file__).with_name("workload")
PLAYWRIGHT = "@playwright/test@1.66.1"
PLAYWRIGHT_TEST = [
    "node",
    "playwright/node_modules/@playwright/test/cli.js",
    "test",
    "-c",
    "playwright",
    "--reporter=dot",
]
_PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    output: str


@dataclass(frozen=True)
class Shop:
    url: str
    folder: Path
    """Holds a copy of the workload that is aimed at this shop."""

    @property
    def orders(self) -> int:
        return int(httpx.get(f"{self.url}orders", trust_env=False).text)

    def install(self, name: str, *packages: str) -> None:
        """For the scripts in the workload's folder of that name."""
        (self.folder / name / "node_modules").symlink_to(install_packages(*packages) / "node_modules")

    def run(self, *command: str | Path, orders: int) -> Cost:
        """It must succeed and place that many orders, as `RUNS` tells it. Its CPU is that of all that it starts."""
        settings = {"BROWSER": str(find_browser()), "SHOP_URL": self.url, "WAYLINE_HOME": str(self.folder / "home")}
        settings["RUNS"] = str(orders)
        ordered, others = self.orders, set(psutil.Process().children())
        before, began = os.times(), time.perf_counter()
        done = subprocess.run(command, cwd=self.folder, env=os.environ | settings, capture_output=True, text=True)
        seconds = time.perf_counter() - began
        for orphan in set(psutil.Process().children()) - others:
            with suppress(psutil.NoSuchProcess):
                orphan.wait(30)
        after = os.times()
        assert done.returncode == 0 and self.orders == ordered + orders, done.stdout + done.stderr
        cpu = after.children_user + after.children_system - before.children_user - before.children_system
        return Cost(seconds, cpu, done.stdout)


@contextmanager
def running_shop() -> Iterator[Shop]:
    # A browser's processes may outlive it. Adopted here, their time still counts.
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory(prefix="wayline-") as name:
        folder, port = Path(shutil.copytree(WORKLOAD, name, dirs_exist_ok=True)), ports.free_port()
        monitor, url = folder / "checkout.toml", f"http://127.0.0.1:{port}/"
        monitor.write_text(monitor.read_text().replace("18471", str(port)))
        launch = parts.program([sys.executable, WORKLOAD / "shop.py", str(port)], folder)
        with parts.running(parts.Part("shop", launch, lambda: parts.is_healthy(url)), folder):
            yield Shop(url, folder)
