"""The engine that runs monitors with `spec.http`. It starts no browser, and only for a script a process."""

import asyncio
import time
from http import HTTPStatus

from wayline.service.core.monitors.model import HttpSettings, Spec
from wayline.service.core.monitors.read import has_code
from wayline.service.core.results.runs import RunError, RunResult, StepTiming
from wayline.service.core.results.verdicts import verdict_of
from wayline.service.sandbox.pool import SandboxPool
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.cookies import PagelessVisitor
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.guard import Guard
from wayline.workers.browser.hosts import host_of
from wayline.workers.browser.requests import RequestOptions, Requests
from wayline.workers.browser.secrets import Secrets
from wayline.workers.engine_api.monitors import MonitorRun, RunOptions, StepEvent, StepEvidence

_STEP = "request"
_IDLE_SANDBOXES = 4


class _BadStatus(Failure):
    """The target answered, with an error that is not about the request's own slowness."""


class HttpEngine:
    def __init__(self) -> None:
        self._sandboxes = SandboxPool(_IDLE_SANDBOXES)

    async def run(self, spec: Spec, options: RunOptions) -> MonitorRun:
        assert spec.http
        if has_code(spec.script):
            run = await self._run_script(spec, spec.http, options)
        else:
            run = await _check_address(spec.http, spec.timeout_seconds, options)
        days = run.result.certificate_days_left
        if days is not None and days < (least := spec.http.min_certificate_days):
            run.result.degraded = f"its certificate has {days:.1f} days left, below minCertificateDays of {least}"
        return run

    async def close(self) -> None:
        await self._sandboxes.close()

    async def _run_script(self, spec: Spec, http: HttpSettings, options: RunOptions) -> MonitorRun:
        from wayline.workers.browser.contexts import Site
        from wayline.workers.browser.script_run import run_script

        return await run_script(
            None,
            Site(http.base_url, http.allow_hosts, env=spec.env),
            spec.script,
            timeout=spec.timeout_seconds,
            evidence=options.evidence,
            stop_after=options.stop_after,
            on_step=options.on_step,
            run_id=options.run_id,
            sandboxes=self._sandboxes,
        )


async def _check_address(http: HttpSettings, timeout: float, options: RunOptions) -> MonitorRun:
    """Runs a monitor that has no script."""
    guard = Guard([host_of(http.base_url), *http.allow_hosts])
    secrets = Secrets()
    requests = Requests(guard, secrets)
    began = time.monotonic()
    failure = await _why_not_answered(requests, http.base_url, timeout)
    duration_ms = round((time.monotonic() - began) * 1000)
    result = RunResult(
        result=verdict_of(failure.cause) if failure else "passed",
        duration_ms=duration_ms,
        steps=[StepTiming(name=_STEP, duration_ms=duration_ms)],
        error=RunError(message=secrets.mask(failure.message)[:4000]) if failure else None,
        blocked=guard.blocked,
        certificate_days_left=requests.certificate_days_left,
    )
    if options.on_step:
        await options.on_step(StepEvent(1, _STEP, result.result, duration_ms))
    is_wanted = options.evidence == "steps" or (failure and options.evidence == "failure")
    answer = requests.evidence() if is_wanted else None
    evidence = [StepEvidence(1, _STEP, answer)] if answer else []
    return MonitorRun(result, evidence, is_conclusive=isinstance(failure, _BadStatus))


async def _why_not_answered(requests: Requests, url: str, timeout: float) -> Failure | None:
    try:
        async with asyncio.timeout(timeout):
            response = await requests.follow(PagelessVisitor(), "GET", url, RequestOptions())
    except TimeoutError:
        return Budget(timeout).timed_out(f"while {url} was loading")
    except Failure as failure:
        return failure
    if response.status < 400:
        return None
    kind = Failure if response.status == HTTPStatus.REQUEST_TIMEOUT else _BadStatus
    return kind("check", f"{response.url} answered {response.status}")
