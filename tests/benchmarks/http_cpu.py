"""The CPU of a monitor without a browser, beside a warm browser run and Debian's `prometheus-blackbox-exporter`.

The HTTP checks and the exporter's probes each GET the home page of `workload/shop.py` on a new connection, one after
another. The browser run is that of `monitor_cpu`. CPU is user and system time of this process and its descendants,
except the shop; the exporter's is that of its own process, which also answers each probe's request. Sending a result
to the service is in none of the figures. Rounds take turns after a warm-up, and every check must pass. Needs Linux.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from statistics import median

import httpx
import psutil

from tests.benchmarks.monitor_cpu import cpu_by_part
from tests.benchmarks.report import at_most, compare
from tests.benchmarks.shop import Shop, running_shop
from tests.fixtures.debian import debian_program
from wayline.service.core.monitors.model import Spec
from wayline.service.core.monitors.read import read_monitor
from wayline.service.stack import parts, ports
from wayline.workers.engine_api.monitors import RunOptions
from wayline.workers.engines.choice import Engines

ROUNDS = 3
CHECKS_PER_ROUND = 200
BROWSER_RUNS_PER_ROUND = 2
SCRIPT = 'app.step("home"); const home = app.request("GET", "/"); app.assert(home.ok && home.text.includes("<"));'
EXPORTER_CONFIG = "modules: {http_2xx: {prober: http, http: {preferred_ip_protocol: ip4}}}"


async def cpu_per_run(engines: Engines, spec: Spec, count: int) -> float:
    before = (await cpu_by_part()).total()
    for _ in range(count):
        result = (await engines.run(spec, RunOptions())).result
        assert result.result == "passed", result
    return ((await cpu_by_part()).total() - before) / count * 1000


async def cpu_per_probe(exporter: psutil.Process, address: str, target: str) -> float:
    before = sum(exporter.cpu_times()[:2])
    async with httpx.AsyncClient(trust_env=False) as client:
        for _ in range(CHECKS_PER_ROUND):
            assert "\nprobe_success 1" in (await client.get(f"http://{address}/probe", params={"target": target})).text
    return (sum(exporter.cpu_times()[:2]) - before) / CHECKS_PER_ROUND * 1000


async def measure(shop: Shop, probe: Callable[[], Awaitable[float]]) -> dict[str, float]:
    browser = read_monitor("checkout.toml", (shop.folder / "checkout.toml").read_bytes()).monitor.spec
    plain = Spec.model_validate({"interval": "1m", "selector": {}, "http": {"baseUrl": shop.url}})
    scripted = plain.model_copy(update={"script": SCRIPT})
    rounds = defaultdict(list)
    async with Engines(warm_seconds=600) as engines:
        for _ in range(1 + ROUNDS):
            rounds["browser"].append(await cpu_per_run(engines, browser, BROWSER_RUNS_PER_ROUND))
            rounds["plain"].append(await cpu_per_run(engines, plain, CHECKS_PER_ROUND))
            rounds["scripted"].append(await cpu_per_run(engines, scripted, CHECKS_PER_ROUND))
            rounds["exporter"].append(await probe())
    return {name: median(figures[1:]) for name, figures in rounds.items()}


def main() -> None:
    program = debian_program("prometheus-blackbox-exporter", "prometheus-blackbox-exporter")
    assert program, "put prometheus-blackbox-exporter on the PATH; only apt can fetch it"
    address = f"127.0.0.1:{ports.free_port()}"
    with running_shop() as shop:
        (shop.folder / "blackbox.yml").write_text(EXPORTER_CONFIG)
        command = [program, f"--config.file={shop.folder}/blackbox.yml", f"--web.listen-address={address}"]
        part = parts.Part(
            "exporter", parts.program(command, shop.folder), lambda: parts.is_healthy(f"http://{address}/")
        )
        with parts.running(part, shop.folder):
            (exporter,) = (child for child in psutil.Process().children(recursive=True) if child.exe() == str(program))
            cpu = asyncio.run(measure(shop, lambda: cpu_per_probe(exporter, address, shop.url)))
    unit = "ms of CPU"
    compare("an HTTP check, beside a browser run", cpu["plain"], cpu["browser"], unit, at_most(1 / 50))
    compare("one with a script, beside a browser run", cpu["scripted"], cpu["browser"], unit, at_most(1 / 50))
    compare("an HTTP check, beside a probe of the blackbox exporter", cpu["plain"], cpu["exporter"], unit)


if __name__ == "__main__":
    main()
