"""90 days of uptime for 2,000 monitors: `python -m tests.benchmarks.uptime [MONITORS]`.

The time is that of the client reading every monitor's figures from a real service, as `wayline monitor uptime --since
90d` does once it has started; the median of five. History is written straight into the roll-ups, for a run a minute
with durations over 30 buckets: all days and weeks, and the hours of the period's first week, since the query reads
hours only for its first day. Every monitor must come back with its 90 days of runs.
"""

import asyncio
import sys
import time
from statistics import median

import psycopg

from tests.benchmarks.report import figure, under
from tests.benchmarks.servers import cpu_of_children, deployments
from tests.fixtures.monitors import monitor_file
from tests.fixtures.project import Project
from wayline.service.client.client import Client
from wayline.service.client.uptime import read_uptime
from wayline.service.core.monitors.uptime import BUCKET_DIGITS

ROUNDS = 5
_HISTORY = f"""
INSERT INTO run_rollups (monitor_id, hours, starts_at, project_id, passed, failed, errors, degraded, flaky,
                         up_seconds, down_seconds, least_ms, most_ms, histogram)
SELECT id, %(hours)s, start, project_id, 59 * %(hours)s, %(hours)s, 0, 0, 0, 3540 * %(hours)s, 60 * %(hours)s,
       500, 1600,
       (SELECT sum(2 * %(hours)s * ('1e' || {BUCKET_DIGITS} * bucket)::numeric) FROM generate_series(159, 188) bucket)
FROM monitors, generate_series(
    date_bin(make_interval(hours => %(hours)s), now() - interval '91 days', 'epoch'),
    now() - %(until)s::interval, make_interval(hours => %(hours)s)
) start
ORDER BY start
"""


async def one_round(project: Project, count: int) -> tuple[float, float]:
    """The seconds that it took, and the CPU of the client, the service and PostgreSQL."""
    async with Client(project.address) as client:
        cpu_before = cpu_of_children() + time.process_time()
        began = time.perf_counter()
        rows = await read_uptime(client, "monitor", None, "90d")
        seconds = time.perf_counter() - began
    assert len(rows) == count
    assert all(row.figures["runs"] >= 90 * 1440 and row.figures["uptime"] == 59 / 60 for row in rows), rows[0]
    return seconds, cpu_of_children() + time.process_time() - cpu_before


def main(count: int = 2000) -> None:
    with deployments() as deploy:
        deployment = deploy()
        deployment.serve()
        project = deployment.new_project(deployment.home / "copy")
        project.push({path: text for n in range(count) for path, text in monitor_file(f"monitor-{n}").items()})
        with psycopg.connect(deployment.settings["WAYLINE_DATABASE_URL"], autocommit=True) as db:
            for hours, until in ((1, "84 days"), (24, "0"), (168, "0")):
                db.execute(_HISTORY, {"hours": hours, "until": until})
            db.execute("VACUUM ANALYZE")
        seconds, cpu = zip(*(asyncio.run(one_round(project, count)) for _ in range(ROUNDS)), strict=True)
    figure(f"90 days of uptime for {count:,} monitors", median(seconds), "s", under(1))
    figure("its CPU in all processes", median(cpu), "s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
