from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, input_type, mutation, object_type
from wayline.service.db.tables.verdicts import ScenarioVerdict
from wayline.service.domains.verdicts import Judged, record_verdicts


@input_type
class VerdictInput:
    """A verdict of `wayline prove`."""

    path: str = described("The path of the scenario's feature, relative to the working copy's root.")
    name: str = described("The scenario's name.")
    meaning: str = described("The hash of the steps that were proved, as `Revision.meaning` has it.")
    verdict: ScenarioVerdict = described("What the proof found.")
    reason: str = described("The change that the scenario noticed or missed, or why none decided.")
    waiver: str | None = described("The reason in the scenario's waiver.", default=None)


@object_type
class VerdictsPayload(Payload):
    """What came of sending verdicts."""

    matched_count: int = described("How many of the project's scenarios got a verdict.", default=0)


@object_type
class Mutation:
    @mutation
    async def verdicts_record(self, info: Info, verdicts: list[VerdictInput]) -> VerdictsPayload:
        """Replaces those scenarios' last verdicts. One for steps that the project does not have is passed over."""
        judged = [Judged(**vars(verdict)) for verdict in verdicts]
        async with info.context.transaction() as db:
            matched = await record_verdicts(db, info.context.actor, judged)
        return VerdictsPayload(matched_count=matched)
