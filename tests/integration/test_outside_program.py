"""A program that was written against the first release's `wayline.service.client` keeps working."""

from contextlib import aclosing

import pytest

from tests.fixtures.project import LIBRARY
from wayline.service.client import sync
from wayline.service.client.agreed import read_agreed
from wayline.service.client.failures import Unreachable, from_graphql, from_job, from_payload
from wayline.service.client.follow import follow_events, resuming
from wayline.service.client.service import Data, Service, document
from wayline.service.core.errors import Broken, Conflict, NotFound

SCENARIOS = """query ($after: String, $search: String!) {
    scenarios(first: 2, after: $after, search: $search) { nodes { id name } pageInfo { hasNextPage endCursor } }
}"""
MARK = """mutation ($id: ID!) {
    scenarioMark(id: $id, implemented: true) { scenario { implemented } errors { code message } }
}"""
EVENTS = "subscription ($after: String) { events(after: $after) { cursor events { kind } } }"


async def test_it_sends_its_own_operations_as_text(library):
    async with Service(address=library.address) as service:
        data: Data = await service.query("{ viewer { role } }")
        assert data == {"viewer": {"role": "ADMIN"}}
        scenarios = await service.all(SCENARIOS, search="")
        assert {scenario["name"] for scenario in scenarios} == {"Join", "Leave", "Borrow", "Renew", "Return"}
        assert await service.all(SCENARIOS, limit=3, search="") == scenarios[:3]
        assert await service.get("query ($id: ID!) { scenario(id: $id) { name } }", id="Join") == {"name": "Join"}
        assert (await service.mutate(MARK, id="Join"))["scenario"] == {"implemented": True}
        with pytest.raises(NotFound):
            await service.mutate(MARK, id="No such scenario")
    assert len(document(MARK).definitions) == 1


async def test_it_follows_subscriptions(library):
    async with Service(library.address) as service:
        cursor = await service.get("{ eventCursor }")
        async with aclosing(service.subscribe(EVENTS, after=cursor)) as results:
            assert (await anext(results))["events"] == {"cursor": cursor, "events": []}
        resumed = resuming(service=service, operation=EVENTS, variables=lambda: {"after": cursor}, on_loss=None)
        for batches in (resumed, follow_events(service=service, after=cursor, on_loss=None)):
            async with aclosing(batches):
                assert await anext(batches) == {"cursor": cursor, "events": []}


async def test_it_pushes_and_pulls(project, tmp_path):
    for path, text in LIBRARY.items():
        project.cli.write(path, text)
    copy = tmp_path / "another copy"
    copy.mkdir()
    async with Service(project.address) as service:
        pushed = await sync.push(service=service, root=project.folder, dry_run=False, force=False)
        pulled = await sync.pull(service=service, root=copy, force=False)
        project_id = (await service.get("{ viewer { project { id } } }"))["project"]["id"]
    assert isinstance(pushed, sync.Moved) and pushed.report["scenariosAdded"] == 5
    assert pulled == sync.Moved(project.name, sorted(LIBRARY), [], [], {})
    assert read_agreed(root=copy, project_id=project_id).keys() == sync.read_local(root=copy).keys() == LIBRARY.keys()


def test_it_turns_codes_into_errors():
    assert isinstance(from_graphql(error={"message": "m", "extensions": {"code": NotFound.code}}), NotFound)
    assert isinstance(from_payload(found=[{"code": Conflict.code, "message": "m"}]), Conflict)
    assert isinstance(from_job(job={"id": "3fa8", "outcome": None, "error": "m"}), Broken)
    assert issubclass(Unreachable, Broken)
