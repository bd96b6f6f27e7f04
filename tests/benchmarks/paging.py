"""From the result that confirms an incident to its webhook: `python -m tests.benchmarks.paging [MONITORS]`.

One replica and one worker run beside a PostgreSQL that syncs its commits. Every monitor has failed once. The time runs
from just before its second failure is sent to the arrival of its webhook on loopback, and includes storing the result.
First 50 monitors fail one after another. Then 1,000 fail at once: 200 runners each send five results, each when the
last is acknowledged. The failures carry no evidence. Afterwards every incident must have had exactly one message.
The CPU is that of the service, the worker and their servers.
"""

import asyncio
import json
import re
import sys
import time
import uuid
from statistics import median, quantiles
from urllib.parse import urlsplit

from tests.benchmarks.report import at_most, figure
from tests.benchmarks.servers import cpu_of_children, deployments
from tests.fixtures.alerts import route
from tests.fixtures.monitors import PlayedRunner, ago, monitor_file
from wayline.service.client.operations.incidents import CHANNEL_ADD, INCIDENTS
from wayline.service.client.operations.runners import RUN_REPORT

ALONE, EACH = 50, 5
FAILURE = {"result": "failed", "durationMs": 1250, "error": {"message": "no heading", "line": 2}}


async def read_body(reader):
    """HTTP by hand: a library on either end would take more of this machine than Wayline does."""
    length = re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"), re.IGNORECASE)[1]
    return json.loads(await reader.readexactly(int(length)))


class Outage:
    def __init__(self):
        self.sent, self.heard = {}, {}
        self.messages = 0

    async def listen(self, reader, writer):
        try:
            while True:
                message = await read_body(reader)
                self.heard[message["incident"]["monitor"]] = time.monotonic()
                self.messages += 1
                writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        except (asyncio.IncompleteReadError, asyncio.CancelledError):
            writer.close()

    async def fail(self, runner, monitors):
        address = urlsplit(runner.project.url)
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        headers = {"Host": address.netloc, "Content-Type": "application/json"} | runner.project.address.headers
        head = "POST /graphql HTTP/1.1\r\n" + "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        for name, id in monitors:
            report = {"id": str(uuid.uuid4()), "monitorId": id, "monitorVersion": 1, "startedAt": ago()}
            variables = {"report": report | {"result": FAILURE}, "sentAt": ago()}
            body = json.dumps({"query": RUN_REPORT, "variables": variables})
            self.sent[name] = time.monotonic()
            writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
            assert (await read_body(reader))["data"]["runReport"]["receipt"] == "ACCEPTED"
        writer.close()

    async def seconds_until_heard(self, names):
        async with asyncio.timeout(120):
            while not self.heard.keys() >= set(names):
                await asyncio.sleep(0.02)
        return [self.heard[name] - self.sent[name] for name in names]


def monitors_of(runner):
    return [(it["definition"]["metadata"]["name"], it["id"]) for it in runner.configuration["monitors"]]


async def measure(project, together):
    outage = Outage()
    server = await asyncio.start_server(outage.listen, "127.0.0.1", 0)
    project.mutate(CHANNEL_ADD, name="on-call", url=f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/")
    counts = [ALONE, *[EACH] * (together // EACH)]
    files = {"wayline.toml": route(on=["down"])}
    for zone, count in enumerate(counts):
        for number in range(count):
            files |= monitor_file(f"m-{zone}-{number}", selector=f'{{ matchLabels = {{ zone = "{zone}" }} }}')
    runners = [PlayedRunner(project, f"runner-{zone}", zone=str(zone)) for zone in range(len(counts))]
    project.push(files)
    (lone, its_monitors), *crowd = placed = [(runner, monitors_of(runner)) for runner in runners]
    await asyncio.gather(*(outage.fail(runner, monitors) for runner, monitors in placed))

    alone = []
    for name, id in its_monitors:
        await outage.fail(lone, [(name, id)])
        alone += await outage.seconds_until_heard([name])
    began, cpu_before = time.monotonic(), cpu_of_children()
    await asyncio.gather(*(outage.fail(runner, monitors) for runner, monitors in crowd))
    at_once = await outage.seconds_until_heard([name for _, monitors in crowd for name, _ in monitors])
    cpu = cpu_of_children() - cpu_before
    incidents = project.get(INCIDENTS, first=0, kind="DOWN")["totalCount"]
    assert outage.messages == incidents == ALONE + together, (outage.messages, incidents)
    server.close()
    return alone, at_once, max(outage.heard.values()) - began, cpu


def main(together):
    with deployments() as deploy:
        deployment = deploy()
        deployment.serve()
        deployment.work()
        project = deployment.new_project(deployment.home / "copy")
        alone, at_once, whole, cpu = asyncio.run(measure(project, together))
    for what, seconds in (("one monitor", alone), (f"{together:,} monitors at once", at_once)):
        figure(f"from the deciding result to the webhook, {what}, median", median(seconds), "s")
        figure(f"from the deciding result to the webhook, {what}, p95", quantiles(seconds, n=20)[-1], "s", at_most(2))
    figure("from the first of those results to the last webhook", whole, "s")
    figure("the CPU in that time", cpu, "s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
