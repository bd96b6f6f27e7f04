from strawberry import ID

from wayline.service.api.context import Info
from wayline.service.api.fields import described, field, mutation, object_type
from wayline.service.api.types.jobs import Job, JobPayload
from wayline.service.api.types.tests import JourneyTest
from wayline.service.domains.tests.queries import find_test
from wayline.service.workflows.generate_test import request_test, waive


@object_type
class JourneyTestPayload(JobPayload):
    """A journey's test after a mutation, with the job that generates it."""

    test: JourneyTest | None = described("The test that was queued, or in which a scenario was waived.", default=None)


@object_type
class Query:
    @field
    async def journey_test(self, info: Info, id: ID) -> JourneyTest:
        """One generation of a test. `Journey.test` is the latest."""
        async with info.context.read() as db:
            return JourneyTest(row=await find_test(db, info.context.actor, id))


@object_type
class Mutation:
    @mutation
    async def journey_generate(
        self, info: Info, id: ID, model: str | None = None, target: str | None = None, test_only: bool = False
    ) -> JourneyTestPayload:
        """Generates the test of an approved, fully implemented journey, and takes it through the gates.

        With `testOnly`, a test that a model writes need not pass twice with no reset, as a monitor must.
        """
        async with info.context.transaction() as db:
            row = await request_test(db, info.context.actor, id, model, target, test_only=test_only)
        return JourneyTestPayload(test=JourneyTest(row=row), job=Job(row=row.job))

    @mutation
    async def journey_submit(
        self, info: Info, id: ID, definitions: list[str], target: str | None = None
    ) -> JourneyTestPayload:
        """Takes an outside agent's step definitions through the gates of an approved journey's test.

        Each is one whole call of Given, When or Then. They enter the project's files only if the test is accepted.
        """
        async with info.context.transaction() as db:
            row = await request_test(db, info.context.actor, id, None, target, definitions=definitions)
        return JourneyTestPayload(test=JourneyTest(row=row), job=Job(row=row.job))

    @mutation
    async def journey_waive(self, info: Info, id: ID, scenario: str, reason: str) -> JourneyTestPayload:
        """Waives a scenario, by name, that the proof blocks. The test is accepted once nothing else blocks it."""
        async with info.context.transaction() as db:
            row = await waive(db, info.context.actor, id, scenario, reason)
        return JourneyTestPayload(test=JourneyTest(row=row), job=Job(row=row.job))
