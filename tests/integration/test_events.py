import asyncio
from contextlib import aclosing
from datetime import timedelta
from uuid import UUID

import pytest

from wayline.service.client.follow import follow_events
from wayline.service.client.operations.access import TOKEN_REVOKE
from wayline.service.client.service import Service
from wayline.service.core.errors import Unauthenticated, WaylineError
from wayline.service.db import events


def id_of(project):
    return UUID(project.get("{ viewer { project { id } } }")["project"]["id"])


async def announce(database, project_id, *summaries):
    async with database.transaction() as db:
        for summary in summaries:
            events.announce(db, project_id, "test.said", None, summary)


async def take(batches, count):
    heard = []
    while len(heard) < count:
        heard += (await anext(batches))["events"]
    return heard


async def test_events_of_concurrent_transactions_arrive_once_each_in_cursor_order(project, database):
    project_id = id_of(project)
    async with Service(project.address) as service, aclosing(follow_events(service)) as batches:
        start = int((await anext(batches))["cursor"])
        writers = asyncio.gather(*(announce(database, project_id, f"{n}a", f"{n}b") for n in range(50)))
        heard = await take(batches, 100)
        await writers
    assert [int(event["cursor"]) for event in heard] == list(range(start + 1, start + 101))
    assert len({event["summary"] for event in heard}) == 100


async def test_a_transaction_that_began_first_and_commits_last_is_not_skipped(project, database):
    project_id = id_of(project)
    async with Service(project.address) as service, aclosing(follow_events(service)) as batches:
        await anext(batches)
        async with database.transaction() as slow:
            events.announce(slow, project_id, "test.said", None, "slow")
            await announce(database, project_id, "quick")
            assert (await take(batches, 1))[0]["summary"] == "quick"
        assert (await take(batches, 1))[0]["summary"] == "slow"


async def test_a_follower_misses_nothing_while_the_service_is_killed(own_deployment, tmp_path):
    process = own_deployment.serve()
    project, database, losses = own_deployment.new_project(tmp_path / "copy"), own_deployment.database(), []
    project_id = id_of(project)
    async with Service(project.address) as service, aclosing(follow_events(service, None, losses.append)) as batches:
        await anext(batches)
        await announce(database, project_id, "before")
        heard = await take(batches, 1)
        process.kill()
        process.wait()
        await announce(database, project_id, "during")
        await asyncio.to_thread(own_deployment.serve)
        await announce(database, project_id, "after")
        heard += await take(batches, 2)
    await database.close()
    assert [event["summary"] for event in heard] == ["before", "during", "after"]
    assert losses


async def test_a_pruned_cursor_is_told_to_reload_and_the_audit_log_stays(library, database):
    cursor = library.get("{ eventCursor }")
    await announce(database, id_of(library), "passing")
    library.journey("Join")
    async with database.transaction() as db:
        await events.prune(db, timedelta(0))
    async with Service(library.address) as service:
        with pytest.raises(WaylineError, match="reload") as refusal:
            async with aclosing(follow_events(service, cursor)) as batches:
                await take(batches, 1)
    assert refusal.value.code == "CURSOR_PRUNED"
    audit = library.get("{ audit(first: 2) { nodes { kind actor } } }")["nodes"]
    assert audit == [{"kind": "journey.created", "actor": "admin"}, {"kind": "files.pushed", "actor": "admin"}]


async def test_revoking_a_token_ends_its_subscription(project):
    viewer = project.acting_as("viewer")
    async with Service(viewer.address) as service, aclosing(follow_events(service)) as batches:
        await anext(batches)
        project.mutate(TOKEN_REVOKE, id="viewer")
        with pytest.raises(Unauthenticated, match="revoked"):
            await take(batches, 2)
