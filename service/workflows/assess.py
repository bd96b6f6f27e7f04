"""Applies the rule of incidents to monitors, and writes the notifications in the same transaction.

Callers hold the lock of the project's states. The number of queries does not grow with the number of monitors.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncSession

from wayline.service.core.incidents import rule, spread
from wayline.service.core.incidents.kinds import IncidentKind, NotificationEvent
from wayline.service.core.incidents.routes import Route, thresholds_of
from wayline.service.core.project.project_file import ProjectFile
from wayline.service.db.base import now
from wayline.service.db.lookup import among, by_id
from wayline.service.db.tables.incidents import Incident
from wayline.service.db.tables.monitors import Monitor, MonitorState, Run
from wayline.service.domains.alerts import channels, outbox
from wayline.service.domains.incidents import record, respond
from wayline.service.domains.incidents.causes import gather_clues
from wayline.service.domains.incidents.queries import UNRESOLVED, facts_of, project_names
from wayline.service.domains.maintenance.quiet import maintenance_ends
from wayline.service.domains.monitors.witnesses import witnesses_of

_LONGEST_REST = timedelta(minutes=1)
_RESOLUTIONS = {
    IncidentKind.DOWN: "it passes again",
    IncidentKind.SILENT: "it is no longer overdue",
    IncidentKind.BROKEN: "its script works again",
    IncidentKind.DEGRADED: "it passes in good time again",
}


@dataclass
class _Case:
    """One kind of trouble that one monitor has, or may have."""

    monitor: Monitor
    kind: IncidentKind
    witnesses: Sequence[rule.Witness]
    routes: Sequence[Route]
    incident: Incident | None
    fallen_silent: bool

    def trouble(self, routes: Sequence[Route], last_resolved: datetime | None = None) -> rule.Trouble | None:
        return rule.trouble(self.kind, self.witnesses, thresholds_of(routes), now(), last_resolved)

    @property
    def is_fair(self) -> bool:
        """Whether this trouble may be new now. Runners that have had no chance to report are not silent."""
        return self.kind != IncidentKind.SILENT or self.fallen_silent

    def has_spread(self, route: Route, since: datetime) -> bool:
        return self.is_fair and spread.has_spread(self.kind, self.witnesses, route.after, since, now())


async def assess_runs(db: AsyncSession, project_id: UUID, settings: ProjectFile, runs: Sequence[Run]) -> set[UUID]:
    """Assesses the monitors of runs that were just stored. Where all is well, that takes one query."""
    scheduled = [run for run in runs if run.triggered_by is None]
    monitor_ids = {run.monitor_id for run in scheduled}
    failing = sa.select(MonitorState.monitor_id).where(
        among(MonitorState.monitor_id, monitor_ids), MonitorState.failing_since.is_not(None)
    )
    unresolved = sa.select(Incident.monitor_id).where(among(Incident.monitor_id, monitor_ids), UNRESOLVED)
    troubled = {*await db.scalars(failing.union(unresolved)), *(run.monitor_id for run in scheduled if run.degraded)}
    return await assess(db, project_id, settings, troubled) if troubled else set()


async def assess(
    db: AsyncSession,
    project_id: UUID,
    settings: ProjectFile,
    monitor_ids: Collection[UUID],
    fallen_silent: Collection[UUID] = (),
) -> set[UUID]:
    """Opens and resolves the monitors' incidents, and pages for them. Only the `fallen_silent` can open as silent.

    Gives the runs that retention must spare for now, because each may become an incident's first.
    """
    cases = await _cases(db, settings, monitor_ids, fallen_silent)
    unopened = [case for case in cases if not case.incident and case.monitor.is_watched]
    for case in cases:
        if case.incident:
            _resolve_if_over(db, case, case.incident)
    await _open(db, project_id, [case for case in unopened if case.is_fair and case.trouble(case.routes)])
    await _page(db, project_id, [(case, case.incident) for case in cases if case.incident])
    return {id for case in unopened if not case.incident for id in rule.first_signs(case.witnesses, case.kind)}


async def _cases(
    db: AsyncSession, settings: ProjectFile, monitor_ids: Collection[UUID], fallen_silent: Collection[UUID]
) -> list[_Case]:
    witnesses = await witnesses_of(db, monitor_ids)
    incidents = await record.unresolved_of(db, monitor_ids)
    cases = []
    for monitor in (await by_id(db, Monitor, monitor_ids)).values():
        covering = [route for route in settings.alerts if route.covers(monitor.name, monitor.owner)]
        for kind in IncidentKind:
            routes = [route for route in covering if kind in route.on]
            incident = incidents.get((monitor.id, kind))
            cases.append(_Case(monitor, kind, witnesses[monitor.id], routes, incident, monitor.id in fallen_silent))
    return cases


def _resolve_if_over(db: AsyncSession, case: _Case, incident: Incident) -> None:
    monitor = case.monitor
    if not monitor.is_watched:
        how = "removed" if monitor.removed_at else "paused"
        record.resolve(db, incident, monitor, now(), f"the monitor was {how}")
    elif ended := rule.recovery(case.kind, case.witnesses, thresholds_of(case.routes), now(), incident.opened_at):
        record.resolve(db, incident, monitor, ended, _RESOLUTIONS[case.kind])
    elif trouble := case.trouble(case.routes):
        incident.runners = sorted({*incident.runners, *trouble.runners})
        if incident.acknowledged_at and any(case.has_spread(route, incident.acknowledged_at) for route in case.routes):
            respond.lapse_acknowledgement(db, incident)


async def _open(db: AsyncSession, project_id: UUID, cases: Sequence[_Case]) -> None:
    if not cases:
        return
    pasts = await record.pasts_of(db, {case.monitor.id for case in cases})
    confirmed = []
    for case in cases:
        past = pasts.get((case.monitor.id, case.kind), record.Past())
        if trouble := case.trouble(case.routes, past.last_resolved):
            confirmed.append((case, trouble, past))
    if not confirmed:
        return
    clues = await gather_clues(db, project_id, [trouble for _, trouble, _ in confirmed])
    for case, trouble, past in confirmed:
        cause = clues.cause_of(case.monitor, trouble, case.witnesses)
        case.incident = record.open_incident(db, case.monitor, case.kind, trouble, cause, past)


async def _page(db: AsyncSession, project_id: UUID, incidents: Sequence[tuple[_Case, Incident]]) -> None:
    if not incidents:
        return
    told = await outbox.last_told(db, [incident.id for _, incident in incidents])
    maintenance = await maintenance_ends(db, {case.monitor.id for case, _ in incidents})
    existing = await channels.names_in(db, project_id) if any(row.resolved_at for _, row in incidents) else set()
    owed: list[tuple[_Case, Incident, str, NotificationEvent]] = []
    for case, incident in incidents:
        if incident.resolved_at:  # Whoever heard of it hears of its end, even in maintenance.
            reachable = existing | {route.channel for route in case.routes}
            news = {channel: NotificationEvent.RESOLVED for channel in told[incident.id] if channel in reachable}
        else:
            news = _news(case, incident, told[incident.id], maintenance.get(case.monitor.id))
        owed += [(case, incident, channel, event) for channel, event in news.items()]
    if not owed:
        return
    project = (await project_names(db, [project_id]))[project_id]
    for case, incident, channel, event in owed:
        outbox.write(db, project_id, channel, event, facts_of(incident, case.monitor, project))
    await outbox.wake_senders(db)


def _news(
    case: _Case, incident: Incident, told: dict[str, outbox.Told], maintenance_end: datetime | None
) -> dict[str, NotificationEvent]:
    """What each channel is to hear of an unresolved incident now. It also sets when to look at the incident again."""
    moment = now()
    quiet_until = max(filter(None, [moment, maintenance_end, incident.muted_until]))
    news: dict[str, NotificationEvent] = {}
    later = [moment + _LONGEST_REST]
    for route in () if incident.acknowledged_at else case.routes:
        for event, due in _owed(case, incident, route, told.get(route.channel)).items():
            if max(due, quiet_until) > moment:
                later.append(max(due, quiet_until))
            elif news.get(route.channel) != NotificationEvent.SPREAD:
                news[route.channel] = event
    reminders = [route.due(incident.created_at, moment) for route in case.routes if route.channel in news]
    next_look = min([*later, *filter(None, reminders)])
    if incident.assess_at <= moment or next_look < incident.assess_at:
        incident.assess_at = next_look
    return news


def _owed(case: _Case, incident: Incident, route: Route, told: outbox.Told | None) -> dict[NotificationEvent, datetime]:
    """What a route's channel is yet to hear of an unresolved incident, and from when."""
    due = route.due(incident.created_at, told.last if told else None)
    if not told:
        return {NotificationEvent.OPENED: due} if due and case.trouble([route]) else {}
    owed = {NotificationEvent.REMINDER: due} if due else {}
    if case.has_spread(route, told.last_alarm):
        owed[NotificationEvent.SPREAD] = told.last_alarm + spread.PAUSE
    return owed
