"""Tries every root field and HTTP route with every kind of token and real ids, so that a new one cannot be left open.

A new mutation is for editors and admins unless it is named below. If it refuses the walk's input before it looks at
the role, give it an example.
"""

import asyncio
import json
import re
import uuid
from collections import defaultdict
from contextlib import aclosing
from dataclasses import dataclass, replace
from pathlib import Path

import httpx
import pytest
from graphql import build_schema
from starlette.routing import Route, WebSocketRoute
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.fixtures.deployment import Deployment
from tests.fixtures.model_server import KEY
from tests.fixtures.monitors import PlayedRunner, RunnerProcess, ago, monitor_file
from tests.fixtures.project import LIBRARY
from tests.fixtures.web_pages import serve_pages
from tests.full_project import MARK, assert_every_table_has_rows, contents, fill, ids_by_noun
from tests.schema_walker import UUID, Walker
from wayline.service.api.app import create_app
from wayline.service.client.operations.access import TOKEN_REVOKE
from wayline.service.client.operations.executions import JOURNEY_RUN
from wayline.service.client.operations.jobs import JOB_CANCEL, JOB_RETRY
from wayline.service.client.operations.monitors import MONITOR_RUN
from wayline.service.client.operations.runners import REQUEST_CLAIM
from wayline.service.client.service import Service
from wayline.service.core.errors import Unauthenticated, WaylineError
from wayline.service.stack import parts, valkey

pytestmark = pytest.mark.timeout(600)
SCHEMA = build_schema((Path(__file__).parents[2] / "schema.graphql").read_text())
FOR_VIEWERS = "replayOpen"
FOR_AGENTS = (
    "journey(Save|AddStep|MoveStep|RemoveStep|ReplaceStep|Rename|Undo|Comment|Discover|Refine|Submit|ProposePromotion)"
    "|monitor(Write|Repair|ImportChrome)"
    "|proposal(CreateScenario|UpdateScenario|DeleteScenario|SaveMonitor|Revert)"
)
FOR_THE_EXPLORE_GRANT = "monitorRun|monitorTry|runnerRequest|exploration(Start|Do|Stop)|pairingCreate"
FOR_ADMINS = "tokens|tokenCreate|tokenRevoke|projectCreate|runnerRemove|channel(Add|Test|Remove)"
FOR_RUNNERS = "runner(Configuration|Work|CheckIn|RequestClaim|RequestProgress|RequestAnswer|Leave)|runReport"
FOR_EVERY_TOKEN = "viewer"
PUBLIC_ROUTES = {"/healthz"}
FOR_PAIRING_CODES = "/pair"
PASSWORD = "the-servers-password"


def examples(url, runner):
    (monitor,) = monitor_file("new", url=url, interval="31d").values()
    broken = {"result": "error", "error": "", "durationMs": 0, "steps": []}
    return {
        "url": url,
        "text": "Scenario: Other\nWhen I wait",
        "proposalSaveMonitor.text": monitor,
        "changes": [],
        "definitions": [],
        "promise.id": "LAMP-1",
        "monitorTry.text": monitor,
        "recording": json.dumps({"title": "Home", "steps": [{"type": "navigate", "url": url}]}),
        "runnerCheckIn.input": {"labels": runner.labels, "sentAt": ago()},
        "suiteExecutionRecord.execution": {"suite": "own", "version": 1} | broken,
        "rehearsal": {"suite": "own", "version": 1, "options": {}, "steps": [], "durationMs": 0, "proof": {}},
        "runReport.report": runner.run_of("dark"),
    }


@dataclass
class Walk:
    deployment: Deployment
    actors: dict
    walker: Walker
    ids: set
    """All that are the project's."""

    @property
    def stored(self):
        return contents(self.deployment.settings["WAYLINE_DATABASE_URL"])

    def refused(self, name, operation, walker=None):
        """The fields that let the actor neither past its role nor to a thing that it named."""
        codes = self.codes(name, operation, walker)
        return {field for field, found in codes.items() if found <= {"FORBIDDEN", "NOT_FOUND"}}

    def codes(self, name, operation, walker=None):
        codes = defaultdict(set)
        for call in (walker or self.walker).calls(operation):
            codes[call.field].add(code_of(call, self.answer(self.actors[name], operation, call)))
        return codes

    @staticmethod
    def answer(actor, operation, call):
        if operation != "subscription":
            return actor.post(call.text, **call.variables)
        try:
            return {"data": asyncio.run(first_value(actor, call))}
        except WaylineError as error:
            return {"errors": [{"message": error.message, "extensions": {"code": error.code}}]}


async def first_value(actor, call):
    async with Service(actor.address) as service, aclosing(service.subscribe(call.text, **call.variables)) as values:
        return await asyncio.wait_for(anext(values), 60)


def code_of(call, answer):
    """Of the root field itself. No call may be invalid, or break the service."""
    errors = [(it.get("path", [call.field]), it.get("extensions", {}).get("code")) for it in answer.get("errors", ())]
    assert all(code not in {None, "BROKEN"} for _, code in errors), (call, answer)
    own = [code for path, code in errors if len(path) == 1]
    if not own and call.text.startswith("mutation"):
        own = [it["code"] for it in answer["data"][call.field]["errors"]]
    return own[0] if own else "OK"


def fields(operation, *patterns):
    names = getattr(SCHEMA, f"{operation}_type").fields
    return {name for name in names if re.fullmatch("|".join(patterns) or ".*", name)}


@pytest.fixture(scope="module")
def walk(postgres, model_server, tmp_path_factory):
    """The worker and the runner have stopped, so only the walk changes anything. A job and a request stay open."""
    home = tmp_path_factory.mktemp("walk")
    valkey.install(print)
    with (
        parts.running(valkey.part(home), home),
        Deployment(home, postgres.url.replace("@", f":{PASSWORD}@"), valkey.url(home)) as deployment,
        serve_pages() as web,
    ):
        redis_url = deployment.settings["WAYLINE_REDIS_URL"]
        deployment.settings["WAYLINE_REDIS_URL"] = redis_url.replace("://", f"://default:{PASSWORD}@")
        worker = deployment.work(**model_server.settings)
        deployment.serve()
        project = deployment.new_project(home / "copy")
        with RunnerProcess(project, "probe", "--explore") as probe:
            lamp = fill(project, web, model_server)
        worker.terminate()
        worker.wait()
        model_server.reset()
        (home / "runner.log").write_text(probe.log)
        runner = PlayedRunner(project, "probe")
        job = project.mutate(JOURNEY_RUN, id=lamp.id)["job"]["id"]
        for operation in (JOB_CANCEL, JOB_RETRY):
            project.mutate(operation, id=job)
        runner.project.mutate(REQUEST_CLAIM, id=project.mutate(MONITOR_RUN, id="lamp")["requests"][0]["id"])
        actors = {role: project.acting_as(role) for role in ("viewer", "agent", "editor")}
        actors |= {"admin": project, "runner": runner.project, "other runner": PlayedRunner(project, "other").project}
        project.acting_as("viewer", "spare")
        url = deployment.settings["WAYLINE_DATABASE_URL"]
        assert_every_table_has_rows(url)
        ids = ids_by_noun(contents(url))
        own = {id for found in ids.values() for id in found}
        # The latest of each kind, and of the tokens one that the walk can do without.
        ids = {noun: found[-1:] if noun == "token" else [found[0], *found[1:][-2:]] for noun, found in ids.items()}
        yield Walk(deployment, actors, Walker(SCHEMA, ids, examples(web.url, runner)), own)


def test_without_a_valid_token_nothing_answers(walk):
    admin, before = walk.actors["admin"], walk.stored
    for token in ("", "wl_unknown"):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with httpx.Client(base_url=admin.url, headers=headers, trust_env=False, timeout=60) as client:
            for operation in ("query", "mutation", "subscription"):
                for call in {it.field: it for it in walk.walker.calls(operation)}.values():
                    answer = client.post("/graphql", json={"query": call.text, "variables": call.variables})
                    assert answer.status_code == 401, call
            for method, path, route in requests(walk):
                expected = 200 if route in PUBLIC_ROUTES else 401
                assert client.request(method, path).status_code == expected, path
        for call in {it.field: it for it in walk.walker.calls("subscription")}.values():
            subscribe = {"type": "subscribe", "id": "1", "payload": {"query": call.text, "variables": call.variables}}
            assert closing_code(admin.url, {"type": "connection_init", "payload": headers}, subscribe) == 4403
            assert closing_code(admin.url, subscribe) == 4401
    assert walk.stored == before


def closing_code(url, *messages):
    options = {"subprotocols": ["graphql-transport-ws"], "proxy": None, "open_timeout": 60}
    with connect(f"ws{url.removeprefix('http')}/graphql", **options) as socket, pytest.raises(ConnectionClosed) as end:
        for message in messages:
            socket.send(json.dumps(message))
        socket.recv(60)
    return end.value.rcvd.code


def requests(walk):
    """To every route but GraphQL's, and the status page's, which takes no token and has tests of its own."""
    for route in create_app(None, None).routes:
        assert isinstance(route, Route | WebSocketRoute), "teach the walk this kind of route"
        if route.path != "/graphql" and not route.path.startswith("/status/"):
            paths = {re.sub("{.*?}", id, route.path) for id in walk.walker.ids_for(route.path)}
            yield from ((method, path, route.path) for method in route.methods - {"HEAD"} for path in paths)


def test_a_route_is_for_the_projects_readers(walk):
    for name, actor in walk.actors.items():
        statuses = {(route, actor.request(method, path).status_code) for method, path, route in requests(walk)}
        closed = 403 if "runner" in name else 200
        others = dict.fromkeys(PUBLIC_ROUTES, 200) | {FOR_PAIRING_CODES: 401}
        assert all(status == others.get(route, closed) for route, status in statuses), statuses


def test_another_projects_tokens_learn_nothing_and_change_nothing(walk):
    """They have things of their own, to name beside the project's."""
    stranger = walk.deployment.new_project(walk.deployment.home / "other")
    stranger.push(LIBRARY | monitor_file("dark", interval="31d"))
    theirs = {"journey": [stranger.journey("Join")["id"]], "scenario": [stranger.scenarios()[0]["id"]]}
    their_runner = PlayedRunner(stranger, "probe").project
    mixed = replace(walk.walker, ids={noun: ids + theirs.get(noun, []) for noun, ids in walk.walker.ids.items()})
    before = walk.stored
    for actor, chosen in ((stranger, ".*"), (their_runner, FOR_RUNNERS)):
        for operation in ("query", "subscription", "mutation"):
            for call in mixed.calls(operation):
                names_ours = call.ids & walk.ids
                if re.fullmatch(chosen, call.field) and (names_ours or operation != "mutation"):
                    answer = walk.answer(actor, operation, call)
                    assert code_of(call, answer) != "OK" or operation != "mutation", call
                    assert MARK not in str(answer), (call, answer)
                    assert set(UUID.findall(str(answer))) & walk.ids <= call.ids, (call, answer)
        for method, path, route in requests(walk):
            answer = actor.request(method, path)
            assert "lamp" not in answer.text.lower() and (answer.is_client_error or path == route), path
        posing = replace(actor, name=walk.actors["admin"].name)
        assert posing.post("{ viewer { handle } }")["errors"][0]["extensions"]["code"] == "NO_SUCH_PROJECT"
    assert walk.stored == before


@pytest.mark.parametrize("operation", ["query", "subscription"])
def test_each_role_reads_what_it_is_for(walk, operation):
    def named(*patterns):
        return fields(operation, *patterns)

    assert walk.refused("admin", operation) == named(FOR_RUNNERS), "a field found nothing for the walk's ids"
    for role in ("viewer", "agent", "editor"):
        assert walk.refused(role, operation) == named(FOR_RUNNERS, FOR_ADMINS, FOR_THE_EXPLORE_GRANT), role
    assert named() - walk.refused("runner", operation) == named(FOR_RUNNERS, FOR_EVERY_TOKEN)


async def test_revoking_a_token_ends_each_of_its_subscriptions(walk):
    admin = walk.actors["admin"]
    doomed = [admin.acting_as("admin", "doomed"), PlayedRunner(admin, "doomed-runner").project]
    opened, ended = [], set()

    async def follow(actor, call, started):
        try:
            async with Service(actor.address) as service:
                async for _ in service.subscribe(call.text, **call.variables):
                    started.set()
        except Unauthenticated:
            ended.add(call.field)
        except WaylineError:
            assert not started.is_set()
        started.set()

    async with asyncio.timeout(120), asyncio.TaskGroup() as group:
        for actor in doomed:
            for call in walk.walker.calls("subscription"):
                opened.append(asyncio.Event())
                group.create_task(follow(actor, call, opened[-1]))
        await asyncio.gather(*(started.wait() for started in opened))
        for handle in ("doomed", "doomed-runner"):
            admin.mutate(TOKEN_REVOKE, id=handle)
    assert ended == fields("subscription"), "the walk must leave something open for each subscription"


def test_each_role_changes_what_it_is_for(walk):
    """From the least right to the most, as each may change what the next one meets."""

    def allowed(name):
        return fields("mutation") - walk.refused(name, "mutation")

    def named(*patterns):
        return fields("mutation", *patterns)

    before = walk.stored
    assert allowed("viewer") == named(FOR_VIEWERS)
    assert {table for table, rows in walk.stored.items() if rows != before[table]} == {"replay_openings"}
    expected = {
        "other runner": named("runnerCheckIn|runnerLeave|runReport"),
        "runner": named(FOR_RUNNERS),
        "agent": named(FOR_VIEWERS, FOR_AGENTS),
        "editor": fields("mutation") - named(FOR_RUNNERS, FOR_ADMINS, FOR_THE_EXPLORE_GRANT),
        "admin": fields("mutation") - named(FOR_RUNNERS),  # each field must find something for the walk's ids
    }
    differences = {name: allowed(name) ^ wanted for name, wanted in expected.items()}
    assert not any(differences.values()), str(differences)


def test_no_secret_has_reached_a_log_or_the_database(walk):
    admin, home = walk.actors["admin"], walk.deployment.home
    for body in ({"query": f'{{ job(id: "{admin.token}") {{ nonsense'}, {"query": "{ x }", "variables": admin.token}):
        admin.request("POST", "/graphql", json=body)
    admin.request("GET", f"/evidence/{uuid.uuid4()}", params={"token": admin.token})
    written = walk.deployment.log + (home / "runner.log").read_text() + str(walk.stored)
    assert "refused the key" in written and "dark: failed" in written
    secrets = [KEY, PASSWORD, (home / "master.key").read_text()]
    assert [it for it in secrets if it in written] + re.findall(r"wl_[\w-]{43}", written) == []
    assert "Traceback" not in written
