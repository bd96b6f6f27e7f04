"""One stretch of script against the page. The first thing to go wrong is its verdict, whatever the script catches."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import ValidationError

from wayline.service.core.results.model import Activity, StepError
from wayline.service.core.results.page_log import PageLog
from wayline.service.core.results.verdicts import Verdict, verdict_of
from wayline.service.sandbox.sandbox import Call, Host, Place, ScriptError
from wayline.workers.browser.app import CALLS, PAGELESS_CALLS, SETUP_CALLS, App, complaint
from wayline.workers.browser.budget import Budget
from wayline.workers.browser.call_notes import note_of
from wayline.workers.browser.contexts import Contexts
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.leniency import Ending, Leniency, Opening
from wayline.workers.engine_api.evidence import Evidence

T = TypeVar("T")
MAX_MESSAGE_CHARACTERS = 4000
# A call that runs out of time gets to say so before the script's process is killed.
_GRACE_SECONDS = 0.2

_OWN_WORDS = {"secret", "oneTimeCode", "close"}

Mark = Callable[[str], Awaitable[None]]


class Stop(Exception):
    """Ends the script where it stands, without a failure."""


@dataclass
class Outcome:
    error: StepError | None = None
    output: str = ""
    value: Any = None
    activity: Activity = field(default_factory=Activity)
    evidence: Evidence | None = None
    """The page at the moment of the failure."""
    page: PageLog | None = None
    """What that page had met."""

    @property
    def result(self) -> Verdict:
        return verdict_of(self.error.cause) if self.error else "passed"


class Stretch:
    """Runs one script, fragment, step or hook within its budget, and answers its calls."""

    def __init__(self, contexts: Contexts, budget: Budget, *, evidence: bool, marks: dict[str, Mark]) -> None:
        """`marks` may hold listeners for `step` and `screenshot` calls, and for a `failure`. Their time is free."""
        self.outcome = Outcome()
        self._contexts = contexts
        self._budget = budget
        self._evidence = evidence
        self._marks = marks
        self._app = App(contexts, budget, self.outcome.activity)
        self._leniency = Leniency(budget, self.outcome.activity)
        self._clock: asyncio.Timeout | None = None
        self._place: Place | None = None
        self._halted = False

    async def run(self, script: Callable[[Host], Awaitable[Any]]) -> Outcome:
        already_blocked = len(self._contexts.guard.blocked)
        try:
            with self._off_the_clock():
                await self._contexts.open()
            await self._run_timed(script)
        except Failure as failure:
            await self._fail(failure, None)
        except ScriptError as error:
            await self._fail(Failure("script", error.message), error.place)
        finally:
            self._app.close()
        for host in self._contexts.guard.blocked[already_blocked:]:
            self.outcome.output += f"blocked a request to {host}, which is not in allowHosts\n"
        self.outcome.output = self._contexts.secrets.mask(self.outcome.output)
        return self.outcome

    async def _run_timed(self, script: Callable[[Host], Awaitable[Any]]) -> None:
        try:
            async with asyncio.timeout(self._budget.left + _GRACE_SECONDS) as self._clock:
                with suppress(Stop):
                    self.outcome.value = await script(self._answer)
                if held := self._leniency.unresolved:
                    await self._fail(held.failure, held.place)
                if not self._has_ended:
                    await self._start()
                    if not self._contexts.pageless:
                        self._contexts.driver.check()
        except TimeoutError:
            after = f" after line {self._place.line}" if self._place else ""
            raise self._budget.timed_out(f"while the script was computing{after}; does it loop for ever?") from None
        finally:
            self._clock = None

    async def _answer(self, call: Call) -> object:
        if self._halted:
            raise Stop
        self._place = call.place
        try:
            value = await self._carry_out(call)
            # A secret's stand-in holds its name, which may well contain a weak value.
            return value if call.name in _OWN_WORDS else self._contexts.secrets.mask_within(value)
        except Failure as failure:
            # After a failed check or action, a `finally` block may still clean up.
            self._halted = failure.cause not in {"check", "action", "script"}
            if not self._leniency.holds_back(failure, self._place):
                await self._fail(failure, self._place)
            raise ScriptError(self._contexts.secrets.mask(failure.message)) from None

    @property
    def _has_ended(self) -> bool:
        return self.outcome.error is not None and not self.outcome.error.soft

    @asynccontextmanager
    async def _noted(self, call: Call) -> AsyncIterator[list[object]]:
        """Writes the call into the trace, if there is one. The block puts the call's answer into the list."""
        answers: list[object] = [None]
        began = time.monotonic()
        failure = None
        try:
            yield answers
        except Failure as error:
            failure = error
        if self._contexts.is_traced:
            took = round((time.monotonic() - began) * 1000)
            told = self._contexts.secrets.mask_within([call.arguments, answers[-1], failure and failure.message])
            if note := note_of(call.name, told[0], told[1], told[2], took):
                with self._off_the_clock():
                    await self._contexts.note(note)
        if failure:
            raise failure

    async def _carry_out(self, call: Call) -> object:
        if call.name in CALLS:
            self._budget.spend_action()
            if self._contexts.pageless and call.name not in PAGELESS_CALLS:
                with self._off_the_clock():
                    await self._contexts.need_page(call.name)
            if call.name in SETUP_CALLS:
                self._budget.setups += 1
            else:
                self._contexts.note_use()
                await self._start()
            async with self._noted(call) as answers:
                answers.append(
                    await self._in_time(f"in app.{call.name}", self._app.dispatch(call.name, call.arguments))
                )
            return answers[-1]
        if call.name in {"open", "close"}:
            return await self._open_or_close(call)
        match call.name, self._contexts.secrets.mask_within(call.arguments):
            case "print", [str(text)]:
                self._budget.spend_output(f"{text}\n")
                self.outcome.output += f"{text}\n"
            case "assert", [holds, str(message)]:
                self.outcome.activity.checks += 1
                await self._start()
                async with self._noted(call):
                    if not holds:
                        raise Failure("check", message)
            case "step" | "screenshot", [str(label)]:
                await self._mark(call.name, label)
            case _:
                raise Failure("script", f"{call.name} cannot be used here")
        return None

    async def _open_or_close(self, call: Call) -> str | None:
        """Begins `app.eventually` or `app.soft`, or ends one try of it and tells the script what comes next."""
        given = call.arguments[0] if call.arguments else None
        try:
            if call.name == "open":
                self._leniency.open(Opening.model_validate(given))
                return None
            ending = Ending.model_validate(given)
        except ValidationError as error:
            raise Failure("script", f"app.eventually: {complaint(error)}") from None
        closing = self._leniency.close(ending, call.place, has_failed=self._has_ended)
        following, held = await self._in_time("in app.eventually", closing)
        if held and following == "give up":
            self._place = held.place
            raise held.failure
        if held:
            await self._fail(held.failure, held.place, soft=True)
        return following

    async def _mark(self, kind: str, label: str) -> None:
        self._budget.spend_mark()
        if kind == "screenshot":
            await self._start()
        if kind in self._marks and not self._has_ended:
            with self._off_the_clock():
                await self._marks[kind](label[:200])
        await self._start()

    async def _start(self) -> None:
        try:
            await self._in_time(f"while {self._contexts.site.start_url} was loading", self._contexts.start())
        except Failure:
            # The start page is loaded only once, so `app.eventually` must not try again without it.
            self._leniency.withdraw()
            raise

    async def _in_time(self, doing: str, work: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(self._budget.left):
                return await work
        except TimeoutError:
            raise self._budget.timed_out(doing) from None
        except Failure:
            raise
        except ValueError as error:
            raise Failure("script", f"{error} {doing}") from None
        except Exception as error:
            raise Failure("runner", f"the browser failed {doing}: {error}") from error

    async def _fail(self, failure: Failure, place: Place | None, *, soft: bool = False) -> None:
        if self._has_ended:
            return
        if "failure" in self._marks:
            await self._marks["failure"](failure.cause)
        if first := self.outcome.error:
            first.soft = soft
            also = f"\nalso{f', on line {place.line}' if place else ''}: {failure.message}"
            first.message = (first.message + self._contexts.secrets.mask(also))[:MAX_MESSAGE_CHARACTERS]
            return
        if failure.cause == "timeout" and (held := self._leniency.unresolved):
            failure = Failure("timeout", f"{failure.message}; the last try ended with: {held.failure.message}")
        if failure.cause in {"timeout", "action", "check"} and not self._contexts.pageless:
            with self._off_the_clock():
                if self._contexts.driver.crashed:
                    failure = Failure("runner", "the page crashed")
                elif not await self._contexts.driver.browser_answers():
                    failure = Failure("runner", "the browser stopped answering")
        if failure.cause == "runner":
            failure = self._contexts.memory_fault or failure
        message = self._contexts.secrets.mask(failure.message, MAX_MESSAGE_CHARACTERS)
        if verdict_of(failure.cause) == "failed":
            with self._off_the_clock():
                self.outcome.page = page = await self._contexts.page_log()
            message = page.explain(message[: MAX_MESSAGE_CHARACTERS // 2]) if page else message
        message = message[:MAX_MESSAGE_CHARACTERS]
        path, line = (place.path, place.line) if place else (None, None)
        self.outcome.error = StepError(message=message, cause=failure.cause, path=path, line=line, soft=soft)
        if self._evidence:
            with self._off_the_clock():
                self.outcome.evidence = await self._contexts.capture()

    @contextmanager
    def _off_the_clock(self) -> Iterator[None]:
        clock = self._clock if self._clock and not self._clock.expired() else None
        began = time.monotonic()
        if clock:
            clock.reschedule(None)
        try:
            yield
        finally:
            self._budget.paused += time.monotonic() - began
            if clock:
                clock.reschedule(asyncio.get_running_loop().time() + max(self._budget.left, 0) + _GRACE_SECONDS)
