from datetime import datetime

import strawberry
from strawberry import ID

from wayline.service.api.connection import FIRST, Connection, connect
from wayline.service.api.context import Info
from wayline.service.api.fields import Backed, Payload, column, described, field, input_type, mutation, object_type
from wayline.service.db.tables import findings as tables
from wayline.service.db.tables.findings import Severity
from wayline.service.domains.findings import Found, last_check, listing, record_check
from wayline.service.domains.scenarios.queries import find_feature, find_scenario


@object_type
class Check(Backed):
    """A run of `wayline check` on a working copy."""

    row: strawberry.Private[tables.Check]
    inputs_digest: str = column("A digest of all that was checked, by which a push can tell that nothing changed.")
    definition_count: int = column("How many step definitions were read.")
    steps_checked: bool = column(
        "Whether steps were checked. False if there are features for which no definitions were found."
    )
    error_count: int = column("How many findings are errors.")
    warning_count: int = column("How many findings are warnings.")
    info_count: int = column("How many findings are information.")
    checked_by: str = column("Who ran the check.")
    checked_at: datetime = column("When the check was run.")


@object_type
class Finding(Backed):
    """A broken rule of the scenario contract."""

    row: strawberry.Private[tables.Finding]
    code: str = column("The rule that was broken, such as UNDEFINED_STEP.")
    severity: Severity = column("How much the finding matters. Only an error fails the check.")
    path: str = column("The path of the feature or file of definitions, relative to the working copy's root.")
    line: int = column("The finding's line, in the file as it was checked.")
    message: str = column("What is wrong at that place.")
    feature_id: ID | None = column("The id of the feature that the finding is in.")
    scenario_id: ID | None = column("The id of the scenario that the finding is in.")
    outdated: bool = column("Whether the service has another text of the finding's feature than was checked.")


@input_type
class FindingInput:
    """A finding of `wayline check`."""

    code: str = described("The rule that was broken.")
    severity: Severity = described("How much the finding matters.")
    path: str = described("The path of the finding's file, relative to the working copy's root.")
    line: int = described("The finding's line, from 1.")
    message: str = described("What is wrong at that place.")
    file_hash: str | None = described("For a feature, the SHA-256 of the bytes that were checked.", default=None)


@object_type
class CheckPayload(Payload):
    """A check after it was stored."""

    check: Check | None = described("The check that was recorded.", default=None)


@object_type
class Query:
    @field
    async def last_check(self, info: Info) -> Check | None:
        """The check that the findings come from; null until a push has sent one."""
        async with info.context.read() as db:
            row = await last_check(db, info.context.actor)
        return Check(row=row) if row else None

    @field
    async def findings(
        self,
        info: Info,
        feature_id: ID | None = None,
        scenario_id: ID | None = None,
        severity: Severity | None = None,
        first: int = FIRST,
        after: str | None = None,
    ) -> Connection[Finding]:
        """The last check's findings. A scenario's include those of its feature that are in no scenario."""
        actor = info.context.actor
        async with info.context.read() as db:
            feature = await find_feature(db, actor, feature_id) if feature_id else None
            scenario = await find_scenario(db, actor, scenario_id) if scenario_id else None
        return await connect(info, Finding, listing(actor, feature, scenario, severity), first, after)


@object_type
class Mutation:
    @mutation
    async def check_record(
        self, info: Info, findings: list[FindingInput], inputs_digest: str, definition_count: int, steps_checked: bool
    ) -> CheckPayload:
        """Replaces the project's findings. The check runs in a working copy, where the step definitions are."""
        found = [Found(**vars(finding)) for finding in findings]
        async with info.context.transaction() as db:
            check = await record_check(
                db,
                info.context.actor,
                found,
                inputs_digest=inputs_digest,
                definitions=definition_count,
                steps_checked=steps_checked,
            )
        return CheckPayload(check=Check(row=check))
