"""Starts everything, strikes with faults under load, lets it settle, and records what was promised and what is kept."""

import asyncio
import random
import re
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import partial

import psycopg
from psycopg.rows import dict_row

from tests.faults.cluster import Cluster, until
from tests.faults.invariants import Record
from tests.faults.load import Gate, Load, project_files
from tests.faults.paging import Pager
from tests.faults.relay import Relay
from tests.fixtures.bucket import serve_bucket
from tests.fixtures.project import Project
from tests.fixtures.web_pages import serve_pages
from wayline.service.client.operations.incidents import CHANNEL_ADD
from wayline.service.client.service import Service

SERVICES, WORKERS, RUNNERS = ([f"{kind}-1", f"{kind}-2"] for kind in ("service", "worker", "runner"))
TARGETS = 4


async def run_trial(home, strikes, seed, report=print, steady_users=TARGETS):
    """`strikes` are faults, each with which of the two it strikes. The seed gives their moments.

    `steady_users` run journeys all the time, and the others only while a fault waits for jobs.
    """
    async with AsyncExitStack() as stack:
        bucket = stack.enter_context(serve_bucket())
        trial = Trial(stack.enter_context(Cluster(home, bucket)), bucket, stack, random.Random(seed))
        await trial.start()
        return await trial.under_load(strikes, report, steady_users)


class Trial:
    def __init__(self, cluster, bucket, stack, random):
        self.cluster, self.bucket, self._stack, self.random = cluster, bucket, stack, random
        self.gate = Gate()
        self.pager = Pager()
        self.lines = {}
        self.worker_kills = []
        self.store_hangs = []
        self._secrets = [cluster.settings["WAYLINE_MASTER_KEY"]]

    async def start(self):
        cluster, stack = self.cluster, self._stack
        await cluster.start("postgres", "valkey")
        await cluster.start(*WORKERS, *SERVICES)
        sites = [stack.enter_context(serve_pages()) for _ in range(TARGETS)]
        for site in sites:
            site.pages["/gate"] = self.gate
        self._secrets += [(cluster.home / name / "token").read_text().strip() for name in SERVICES]
        project = Project.create(f"http://127.0.0.1:{cluster.ports[0]}", self._secrets[-1], cluster.home / "copy")
        sites[0].pages["/pager"] = self.pager
        channel = project.mutate(CHANNEL_ADD, name="pager", url=f"{sites[0].url}pager?key=the-pagers-key")
        project.push(project_files(sites, RUNNERS))
        self.load = Load(project.scenarios()[0]["id"], project.journey("Pass", approved=True)["id"])
        self._secrets += [channel["secret"], "the-pagers-key"]
        self._clients = []
        for name, ports in zip(RUNNERS, [cluster.ports, cluster.ports[::-1]], strict=True):
            self.lines[name], balancer = [await stack.enter_async_context(Relay(ports)) for _ in range(2)]
            self._clients.append(await stack.enter_async_context(Service(replace(project.address, url=balancer.url))))
            token = project.acting_as("runner", name).token
            settings = {"WAYLINE_URL": self.lines[name].url, "WAYLINE_TOKEN": token}
            cluster.add(name, ["runner", "--label", f"name={name}"], settings)
            self._secrets += [project.token, token]
        await cluster.start(*RUNNERS)

    async def under_load(self, strikes, report, steady_users):
        load, clients = self.load, self._clients
        async with asyncio.TaskGroup() as group:
            listeners = [group.create_task(load.subscribe(it, f"subscriber-{n}")) for n, it in enumerate(clients, 1)]
            users = [group.create_task(load.write(client)) for client in clients]
            for n in range(TARGETS):
                is_wanted = (lambda: True) if n < steady_users else partial(self.gate.holds, "jobs")
                users.append(group.create_task(load.run_journeys(clients[n % 2], f"t{n}", is_wanted)))
            await until(lambda: len(self.rows("SELECT id FROM runners")) == 2, "both runners have enrolled")
            for fault, number in strikes:
                await asyncio.sleep(self.random.random())
                began = time.monotonic()
                await fault(self, number)
                await self._takes_writes()
                report(f"{fault.__name__} {number}: {time.monotonic() - began:.1f} s")
            await self._all_work_again()
            load.ending = True
            await until(lambda: all(user.done() for user in users), "the users' jobs have ended")
            await until(lambda: not self.rows("SELECT id FROM jobs WHERE finished_at IS NULL"), "all jobs have ended")
            finished = self._finished_runs()
            await until(lambda: not any(map(self.spooled, RUNNERS)), "the spools are empty")
            ended_unasked = self.cluster.ended
            await self.cluster.stop(*RUNNERS)
            await until(lambda: not self.rows("SELECT id FROM notifications WHERE sent_at IS NULL"), "all are paged")
            await until(lambda: not self.rows("SELECT id FROM evidence WHERE held IS NOT NULL"), "evidence is moved")
            await self.cluster.stop(*WORKERS)
            await until(self._subscribers_are_up_to_date, "the subscribers have heard the last event")
            for listener in listeners:
                listener.cancel()
        await self.cluster.stop(*SERVICES)
        stored = self._stored()
        await self.cluster.stop("postgres", "valkey")
        return Record(
            **stored,
            acknowledged=load.acknowledged,
            worker_kills=self.worker_kills,
            store_hangs=self.store_hangs,
            objects=self.bucket.ids,
            messages=self.pager.messages,
            finished_runs=finished,
            heard_events=load.events,
            heard_logs=load.logs,
            ended_unasked=ended_unasked,
            left_over=self.cluster.left_over(),
            logs=self.cluster.logs,
            secrets=self._secrets,
        )

    def rows(self, query, *values):
        with psycopg.connect(self.cluster.settings["WAYLINE_DATABASE_URL"], row_factory=dict_row) as connection:
            return connection.execute(query, values).fetchall()

    def spooled(self, runner):
        home = self.cluster.home / runner
        return [*home.glob("runners/*/spool/*.json"), *home.glob("runners/*/evidence/*.json")]

    async def _takes_writes(self):
        since = time.monotonic()
        await until(lambda: self.load.last_write > since, "writes are taken again")

    async def _all_work_again(self):
        passed = "SELECT 1 FROM monitor_states JOIN monitors ON id = monitor_id WHERE passed_at > %s AND name ~ '^pass'"
        since = self.rows("SELECT now()")[0]["now"]
        await until(lambda: len(self.rows(passed, since)) == 2, "a monitor passes on each runner again")

    def _finished_runs(self):
        return [id for name in RUNNERS for id in re.findall(r" ms \(run (\w{8})\)", self.cluster.log(name))]

    def _subscribers_are_up_to_date(self):
        last = self.rows("SELECT max(cursor) FROM events")[0]["max"]
        return all(heard and heard[-1][0] >= last for heard in self.load.events.values())

    def _stored(self):
        written = """
            SELECT 'journey' AS kind, id::text FROM journeys UNION SELECT 'job', id::text FROM jobs
            UNION SELECT 'file', path FROM files JOIN features USING (project_id, path)"""
        runs = """
            SELECT r.id::text, name AS monitor, result, error, started_at, duration_ms, r.created_at AS stored_at
            FROM runs r JOIN monitors m ON m.id = monitor_id"""
        incidents = """
            SELECT id::text, kind, run_id::text, resolved_at IS NOT NULL AS resolved,
                run_id IS NOT NULL AND created_at = opened_at AS is_history
            FROM incidents"""
        counted = "SELECT sum(passed_runs + failed_runs + error_runs) FROM monitor_states"
        log_lines = defaultdict(list)
        for line in self.rows("SELECT job_id::text, number, text FROM log_lines ORDER BY number"):
            log_lines[line["job_id"]].append((line["number"], line["text"]))
        return {
            "stored": {(row["kind"], row["id"]) for row in self.rows(written)},
            "events": self.rows("SELECT cursor, kind, subject_id::text, at FROM events ORDER BY cursor"),
            "jobs": self.rows("SELECT id::text, status, error FROM jobs"),
            "executions": self.rows("SELECT id::text, verdict AS result, fault AS error FROM executions"),
            "log_lines": log_lines,
            "runs": self.rows(runs),
            "evidence": self.rows("SELECT id::text, owner_id::text FROM evidence"),
            "incidents": self.rows(incidents),
            "counted_runs": self.rows(counted)[0]["sum"],
        }
