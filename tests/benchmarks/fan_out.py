"""An event to 200 subscribers, beside bare Strawberry sending the same event from memory.

Both servers are one uvicorn process, with 200 WebSockets that run the client's own `events` subscription. The clock
starts when the request that causes an event is sent, and stops for each subscriber when its message arrives. For
Wayline that request is a runner's result, so its token check, its commit and the read of the event log all count. The
sides take turns, one event at a time. Every subscriber must get every event, once and in order.
"""

import asyncio
import json
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

from tests.benchmarks.report import at_most, compare
from tests.benchmarks.servers import deployments
from tests.fixtures.monitors import PlayedRunner, ago, monitor_file
from wayline.service.client.operations.events import EVENTS
from wayline.service.client.operations.runners import RUN_REPORT
from wayline.service.stack import parts, ports

SUBSCRIBERS, WARM_UP, ROUNDS = 200, 10, 200
BARE = Path(__file__).with_name("workload") / "bare_events.py"


@dataclass
class Side:
    url: str
    subscriber: dict[str, str]
    sender: dict[str, str]
    request: Callable[[], dict[str, Any]]
    sockets: list[ClientConnection] = field(default_factory=list)
    cursor: int = 0

    async def subscribe(self, stack: AsyncExitStack) -> None:
        address = f"ws{self.url.removeprefix('http')}/graphql"
        socket = await stack.enter_async_context(connect(address, subprotocols=["graphql-transport-ws"], proxy=None))
        await socket.send(json.dumps({"type": "connection_init", "payload": self.subscriber}))
        await socket.recv()
        await socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": {"query": EVENTS}}))
        self.cursor = int(json.loads(await socket.recv())["payload"]["data"]["events"]["cursor"])
        self.sockets.append(socket)

    async def one_event(self, http: httpx.AsyncClient) -> list[float]:
        """Each subscriber's wait, in milliseconds."""

        async def arrival(socket: ClientConnection) -> tuple[str | bytes, float]:
            return await socket.recv(), time.perf_counter()

        waiting = asyncio.gather(*map(arrival, self.sockets))
        request = http.build_request("POST", f"{self.url}/graphql", json=self.request(), headers=self.sender)
        await asyncio.sleep(0.02)  # The other side's server goes idle.
        began = time.perf_counter()
        await http.send(request)
        arrivals = await asyncio.wait_for(waiting, 30)
        self.cursor += 1
        for message, _ in arrivals:
            (event,) = json.loads(message)["payload"]["data"]["events"]["events"]
            assert (event["cursor"], event["summary"]) == (str(self.cursor), "home: passed"), event
        return [(at - began) * 1000 for _, at in arrivals]


async def measure(*sides: Side) -> list[list[float]]:
    async with AsyncExitStack() as stack, httpx.AsyncClient(trust_env=False, timeout=30) as http:
        for side in sides * SUBSCRIBERS:
            await side.subscribe(stack)
        rounds = [[await side.one_event(http) for side in sides] for _ in range(WARM_UP + ROUNDS)]
    return [[wait for waits in side for wait in waits] for side in zip(*rounds[WARM_UP:], strict=True)]


def main() -> None:
    with deployments() as deploy:
        deployment, port = deploy(), ports.free_port()
        deployment.serve()
        project = deployment.new_project(deployment.home / "copy")
        project.push(monitor_file("home"))
        runner = PlayedRunner(project)

        def result() -> dict[str, Any]:
            return {"query": RUN_REPORT, "variables": {"report": runner.run_of("home"), "sentAt": ago()}}

        wayline = Side(project.url, project.address.headers, runner.project.address.headers, result)
        bare = Side(f"http://127.0.0.1:{port}", {}, {}, lambda: {"query": "{ announce }"})
        launch = parts.program([sys.executable, BARE, str(port)], deployment.home)
        with parts.running(parts.Part("bare", launch, lambda: parts.is_healthy(bare.url)), deployment.home):
            ours, theirs = (statistics.quantiles(waits, n=100) for waits in asyncio.run(measure(wayline, bare)))
    what = f"an event to {SUBSCRIBERS} subscribers, beside bare Strawberry"
    compare(f"{what}, p95", ours[94], theirs[94], "ms", at_most(2))
    compare(f"{what}, median", ours[49], theirs[49], "ms")


if __name__ == "__main__":
    main()
