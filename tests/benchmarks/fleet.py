"""A project with 200 simulated runners, and monitors that each run on five of them and have a full history."""

import asyncio
import itertools
import json
import re
import uuid
from collections import Counter
from urllib.parse import urlsplit

import psycopg

from tests.fixtures.deployment import Deployment
from tests.fixtures.monitors import PlayedRunner, ago, monitor_file
from wayline.service.client.operations.runners import RUN_REPORT
from wayline.service.core.project.project_file import MonitorSettings

RUNNERS, RUNNERS_PER_MONITOR = 200, 5
ZONES = RUNNERS // RUNNERS_PER_MONITOR
KEPT = MonitorSettings().passed_runs_kept
STEPS = [{"name": name, "durationMs": 250} for name in ("home", "product", "cart", "checkout", "order")]
_HISTORY = """
INSERT INTO runs (id, project_id, monitor_id, monitor_version, runner_id, result, started_at, duration_ms, steps,
                  output, blocked, created_at)
SELECT gen_random_uuid(), %(project)s, monitor_id, 1, runner_id, 'PASSED', now() - age * interval '5 minutes', 1250,
       %(steps)s, '', '{}', now()
FROM generate_series(%(each)s::int, 1, -1) age, monitor_states JOIN monitors ON id = monitor_id
WHERE project_id = %(project)s ORDER BY age DESC
"""
_PLACED = """
SELECT name, array_agg(monitor_id::text ORDER BY random()) FROM monitor_states JOIN runners ON id = runner_id
WHERE project_id = %s GROUP BY name
"""
_STORED = """
SELECT (SELECT count(*) FROM runs WHERE project_id = %(project)s),
       (SELECT sum(passed_runs) FROM monitor_states JOIN monitors ON id = monitor_id WHERE project_id = %(project)s),
       (SELECT count(*) FROM events WHERE project_id = %(project)s AND kind = 'monitor.ran')
"""


class Fleet:
    def __init__(self, deployment: Deployment, pairs: int) -> None:
        self.project = deployment.new_project(deployment.home / "copy")
        self.project_id = self.project.get("{ viewer { project { id } } }")["project"]["id"]
        self.database_url = deployment.settings["WAYLINE_DATABASE_URL"]
        self.monitors = pairs // RUNNERS_PER_MONITOR
        self.sent = 0
        self._played = [PlayedRunner(self.project, f"runner-{n}", zone=str(n % ZONES)) for n in range(RUNNERS)]
        files = {}
        for n in range(self.monitors):
            files |= monitor_file(f"monitor-{n}", selector=f'{{ matchLabels = {{ zone = "{n % ZONES}" }} }}')
        self.project.push(files)
        with psycopg.connect(self.database_url, autocommit=True) as db:
            placed = dict(db.execute(_PLACED, [self.project_id]).fetchall())
            self._runners = [(it.project.token, itertools.cycle(placed[it.name])) for it in self._played]
            each = KEPT // RUNNERS_PER_MONITOR
            db.execute(_HISTORY, {"project": self.project_id, "steps": json.dumps(STEPS), "each": each})
            db.execute("VACUUM ANALYZE")

    def check_in(self) -> None:
        """Without this, the runners are silent after three minutes, and their passes are overdue."""
        for runner in self._played:
            runner.check_in()

    def report(self, each: int) -> None:
        """All runners at once send `each` passed runs, for their monitors in turn, and wait for each receipt."""

        async def all_at_once() -> list[list[str]]:
            async with asyncio.timeout(150):
                return await asyncio.gather(*(self._send(*runner, each) for runner in self._runners))

        receipts = Counter(itertools.chain(*asyncio.run(all_at_once())))
        assert receipts == {"ACCEPTED": each * RUNNERS}, receipts
        self.sent += each * RUNNERS

    def stored(self) -> tuple[int, int, int]:
        """How many runs are kept, how many the states have counted, and how many were announced."""
        with psycopg.connect(self.database_url) as db:
            return db.execute(_STORED, {"project": self.project_id}).fetchone()

    def check(self) -> None:
        """Every result was counted and announced, and took the place of an old one."""
        assert self.stored() == (self.monitors * KEPT, self.sent, self.sent), self.stored()

    async def _send(self, token: str, monitors: itertools.cycle, count: int) -> list[str]:
        """HTTP by hand: a client library would take more of this machine than the service does."""
        address = urlsplit(self.project.url)
        reader, writer = await asyncio.open_connection(address.hostname, address.port)
        headers = {"Host": address.netloc, "Content-Type": "application/json"}
        headers |= self.project.address.headers | {"Authorization": f"Bearer {token}"}
        head = "POST /graphql HTTP/1.1\r\n" + "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        receipts = []
        for monitor_id in itertools.islice(monitors, count):
            report = {"id": str(uuid.uuid4()), "monitorId": monitor_id, "monitorVersion": 1, "startedAt": ago()}
            report["result"] = {"result": "passed", "durationMs": 1250, "steps": STEPS, "error": None, "output": ""}
            body = json.dumps({"query": RUN_REPORT, "variables": {"report": report, "sentAt": ago()}})
            writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
            length = re.search(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))[1]
            answer = json.loads(await reader.readexactly(int(length)))
            assert "errors" not in answer, answer
            receipts.append(answer["data"]["runReport"]["receipt"])
        writer.close()
        return receipts
