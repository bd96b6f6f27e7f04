"""The demo's project and a large one, each behind a service and in a database of its own.

No worker or runner runs, so nothing changes while they are measured.
"""

import asyncio
import random
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg

from tests.fixtures.corpora import CORPORA
from tests.fixtures.deployment import Deployment
from tests.fixtures.monitors import PlayedRunner, monitor_file
from wayline.service.client.operations.proposals import PROPOSE_UPDATE
from wayline.service.client.service import Service
from wayline.service.client.sync import read_local
from wayline.service.demo.project_files import copy_project
from wayline.service.stack import parts, postgres, valkey
from wayline.tui.cli.demo_project import fill

_NINE_COPIES_OF_EACH_JOURNEY = """
CREATE TEMP TABLE copies AS SELECT id old, gen_random_uuid() new, n FROM journeys, generate_series(1, 9) n;
INSERT INTO journeys SELECT (jsonb_populate_record(it, jsonb_build_object('id', new, 'name', name || '.' || n))).*
FROM journeys it JOIN copies ON old = id;
INSERT INTO journey_versions SELECT (jsonb_populate_record(it, jsonb_build_object('journey_id', new))).*
FROM journey_versions it JOIN copies ON old = journey_id;
INSERT INTO journey_steps
SELECT (jsonb_populate_record(it, jsonb_build_object('journey_id', new, 'id', md5(id::text || n)))).*
FROM journey_steps it JOIN copies ON old = journey_id;
"""
_HISTORY = """
INSERT INTO runs (id, project_id, monitor_id, monitor_version, runner_id, result, started_at, created_at, duration_ms,
                  steps, output, blocked)
SELECT gen_random_uuid(), project_id, id, version, runner_id, 'PASSED', now() - (n + random()) * interval '1 minute',
       now(), 900 + 400 * random(), '[{"name": "home", "durationMs": 900}]', '', '{}'
FROM monitors JOIN monitor_states ON monitor_id = id, generate_series(1, 20) n;
UPDATE monitor_states SET result = 'PASSED', started_at = now(), duration_ms = 1000 WHERE result IS NULL;
UPDATE runners SET seen_at = now() + interval '1 day';
"""


@contextmanager
def demo_and_large():
    """Two pairs of a deployment and its project."""
    with ExitStack() as running:
        home = Path(running.enter_context(tempfile.TemporaryDirectory()))
        postgres.install(home, print)
        valkey.install(print)
        for part in (postgres.part(home, durable=False), valkey.part(home)):
            running.enter_context(parts.running(part, home))
        sides = []
        for number, fill_project in enumerate((_fill_demo, _fill_large)):
            (folder := home / f"side-{number}").mkdir()
            deployment = running.enter_context(Deployment(folder, postgres.url(home), valkey.url(home), number))
            deployment.serve()
            fill_project(deployment, project := deployment.new_project(folder / "copy"))
            with psycopg.connect(deployment.settings["WAYLINE_DATABASE_URL"], autocommit=True) as db:
                db.execute(_HISTORY)
                db.execute("VACUUM ANALYZE")  # as PostgreSQL would within a minute
            sides.append((deployment, project))
        yield sides


def _fill_demo(_, project):
    async def filled():
        async with Service(project.address) as service:
            await fill(service, copy_project(project.folder / "demo", "http://127.0.0.1:9"))

    asyncio.run(filled())
    PlayedRunner(project, "local").report("catalogue-search", "failed")


def _fill_large(deployment, project):
    features = {path: it for path, it in read_local(CORPORA / "sylius").items() if path.endswith(".feature")}
    for copy in range(10):
        project.push({f"shop-{copy}/{path}": it for path, it in features.items()})
    rules = "".join(f"@promise:order-{n}\nScenario: Order rule {n}\nWhen it is {n}\n" for n in range(30))
    project.push({"rules.feature": f"Feature: Rules\n{rules}"})
    scenarios = project.get("{ features(first: 200) { nodes { scenarios { id name } } } }")["nodes"]
    scenarios, chance = [it for feature in scenarios for it in feature["scenarios"]], random.Random(1)
    for number in range(100):
        steps = chance.sample(scenarios, 8)
        project.journey(*(it["id"] for it in steps), name=f"{steps[-1]['name']} {number}", approved=number % 3 > 0)
    with psycopg.connect(deployment.settings["WAYLINE_DATABASE_URL"]) as db:
        db.execute(_NINE_COPIES_OF_EACH_JOURNEY)
    for it in chance.sample(scenarios, 60):
        project.mutate(PROPOSE_UPDATE, scenario=it["id"], text=f"Scenario: {it['name']}\nWhen it has changed")
    runners = [PlayedRunner(project, f"local-{zone}", zone=str(zone)) for zone in range(10)]
    names = [f"{('order', 'cart', 'search', 'sign-in')[n % 4]}-{n:04}" for n in range(2000)]
    files = [
        monitor_file(name, interval="1h", timeout="10s", selector=f'{{ matchLabels = {{ zone = "{n % 10}" }} }}')
        for n, name in enumerate(names)
    ]
    project.push({path: text for file in files for path, text in file.items()})
    for n in range(0, 2000, 201):
        runners[n % 10].report(names[n], "failed")
