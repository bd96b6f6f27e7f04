"""Generated from uptime.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call


class UptimeFigures(TypedDict):
    uptime: ReadOnly[float | None]
    runs: ReadOnly[int]
    failed: ReadOnly[int]
    errors: ReadOnly[int]
    degraded: ReadOnly[int]
    flaky: ReadOnly[int]
    p50Ms: ReadOnly[int | None]
    p95Ms: ReadOnly[int | None]
    incidents: ReadOnly[int]


class MonitorUptimeRow(TypedDict):
    name: ReadOnly[str]
    uptime: ReadOnly[UptimeFigures]


class GroupUptimeRow(TypedDict):
    id: ReadOnly[str]
    name: ReadOnly[str]
    monitors: ReadOnly[Sequence[str]]
    uptime: ReadOnly[UptimeFigures]


class ChartRowSpans(TypedDict):
    startsAt: ReadOnly[str]
    uptime: ReadOnly[float | None]
    p50Ms: ReadOnly[int | None]


class ChartRowSteps(TypedDict):
    name: ReadOnly[str]
    meanMs: ReadOnly[Sequence[int | None]]


class ChartRow(TypedDict):
    spanHours: ReadOnly[int]
    spans: ReadOnly[Sequence[ChartRowSpans]]
    steps: ReadOnly[Sequence[ChartRowSteps]]


class MonitorUptimesReply(TypedDict):
    name: ReadOnly[str]
    uptime: ReadOnly[UptimeFigures]


class MonitorUptimesVariables(TypedDict):
    since: str


class _MonitorUptimes(str):
    def __call__(self, **variables: Unpack[MonitorUptimesVariables]) -> Call[Sequence[MonitorUptimesReply]]:
        return Call(self, variables)


MONITOR_UPTIMES = _MonitorUptimes('query MonitorUptimes($since:String!){uptimeByMonitor(since:$since){name uptime{...UptimeFigures}}} fragment UptimeFigures on Uptime{uptime runs failed errors degraded flaky p50Ms p95Ms incidents}')


class MonitorUptimeVariables(TypedDict):
    id: str
    since: str


class _MonitorUptime(str):
    def __call__(self, **variables: Unpack[MonitorUptimeVariables]) -> Call[MonitorUptimeRow]:
        return Call(self, variables)


MONITOR_UPTIME = _MonitorUptime('query MonitorUptime($id:ID!$since:String!){monitor(id:$id){...MonitorUptimeRow}} fragment MonitorUptimeRow on Monitor{name uptime(since:$since){...UptimeFigures}} fragment UptimeFigures on Uptime{uptime runs failed errors degraded flaky p50Ms p95Ms incidents}')


class JourneyUptimesVariables(TypedDict):
    since: str


class _JourneyUptimes(str):
    def __call__(self, **variables: Unpack[JourneyUptimesVariables]) -> Call[Sequence[GroupUptimeRow]]:
        return Call(self, variables)


JOURNEY_UPTIMES = _JourneyUptimes('query JourneyUptimes($since:String!){uptimeByJourney(since:$since){...GroupUptimeRow}} fragment GroupUptimeRow on GroupUptime{id name monitors uptime{...UptimeFigures}} fragment UptimeFigures on Uptime{uptime runs failed errors degraded flaky p50Ms p95Ms incidents}')


class PromiseUptimesVariables(TypedDict):
    since: str


class _PromiseUptimes(str):
    def __call__(self, **variables: Unpack[PromiseUptimesVariables]) -> Call[Sequence[GroupUptimeRow]]:
        return Call(self, variables)


PROMISE_UPTIMES = _PromiseUptimes('query PromiseUptimes($since:String!){uptimeByPromise(since:$since){...GroupUptimeRow}} fragment GroupUptimeRow on GroupUptime{id name monitors uptime{...UptimeFigures}} fragment UptimeFigures on Uptime{uptime runs failed errors degraded flaky p50Ms p95Ms incidents}')


class MonitorChartsReply(TypedDict):
    dayUptime: ReadOnly[UptimeFigures]
    weekUptime: ReadOnly[UptimeFigures]
    monthUptime: ReadOnly[UptimeFigures]
    day: ReadOnly[ChartRow]
    week: ReadOnly[ChartRow]
    month: ReadOnly[ChartRow]


class MonitorChartsVariables(TypedDict):
    id: str


class _MonitorCharts(str):
    def __call__(self, **variables: Unpack[MonitorChartsVariables]) -> Call[MonitorChartsReply]:
        return Call(self, variables)


MONITOR_CHARTS = _MonitorCharts('query MonitorCharts($id:ID!){monitor(id:$id){dayUptime:uptime(since:"1d"){...UptimeFigures}weekUptime:uptime(since:"7d"){...UptimeFigures}monthUptime:uptime(since:"30d"){...UptimeFigures}day:chart(period:DAY){...ChartRow}week:chart(period:WEEK){...ChartRow}month:chart(period:MONTH){...ChartRow}}} fragment ChartRow on MonitorChart{spanHours spans{startsAt uptime p50Ms}steps{name meanMs}} fragment UptimeFigures on Uptime{uptime runs failed errors degraded flaky p50Ms p95Ms incidents}')
