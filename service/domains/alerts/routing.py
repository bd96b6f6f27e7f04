"""What a push says of routes and windows that would page nobody."""

from collections.abc import Collection, Sequence
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.incidents.kinds import IncidentKind
from wayline.service.core.incidents.routes import Route
from wayline.service.core.project.project_file import PATH, ProjectFile
from wayline.service.db.tables.monitors import Monitor
from wayline.service.domains.alerts.channels import names_in

_MOST_NAMED = 5


async def route_warnings(
    db: AsyncSession, project_id: UUID, settings: ProjectFile, paths: Collection[str]
) -> list[str]:
    """Warnings about the files at `paths`, which were just pushed. A project without routes pages nobody by choice."""
    routes = settings.alerts
    if not routes:
        return []
    query = sa.select(Monitor.name, Monitor.owner, Monitor.path).filter_by(project_id=project_id, removed_at=None)
    owners = {name: owner for name, owner, path in await db.execute(query) if PATH in paths or path in paths}
    if PATH not in paths:
        return _about_unrouted(owners, routes)
    missing = {route.channel for route in routes} - await names_in(db, project_id)
    warnings = [
        f"{PATH}: there is no channel {name}, so its alerts page nobody; `wayline channel add {name} URL` adds it"
        for name in sorted(missing)
    ]
    warnings += [
        f"{PATH}: route {number}, to {route.channel}, fits no monitor; check its `monitors` and `owners`"
        for number, route in enumerate(routes, 1)
        if owners and not any(route.covers(name, owner) for name, owner in owners.items())
    ]
    warnings += [
        f"{PATH}: the maintenance {window} never ends, so those monitors page nobody"
        for window in settings.maintenance
        if window.never_ends
    ]
    return warnings + _about_unrouted(owners, routes)


def _about_unrouted(owners: dict[str, str], routes: Sequence[Route]) -> list[str]:
    """`owners` has each monitor's owner."""
    paging = [route for route in routes if IncidentKind.DOWN in route.on]
    names = sorted(name for name, owner in owners.items() if not any(route.covers(name, owner) for route in paging))
    if not names:
        return []
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return [f"no route in {PATH} pages for an outage of {', '.join(names[:_MOST_NAMED])}{more}"]
