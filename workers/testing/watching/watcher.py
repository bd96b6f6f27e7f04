"""Follows a session step by step: notes each scenario's conduct, and carries out a probe's sabotage."""

import json
import re
import time
import uuid
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from playwright import async_api as playwright

from wayline.service.sandbox.sandbox import Call, Host
from wayline.workers.browser.app import CALLS
from wayline.workers.browser.budget import Budget
from wayline.workers.engine_api.conduct import Action, Answer, Conduct, Sabotage, StepPlace, Write
from wayline.workers.testing.watching import messages
from wayline.workers.testing.watching.looking import Lookout
from wayline.workers.testing.watching.losing import Losses
from wayline.workers.testing.watching.network import Network
from wayline.workers.testing.watching.purposes import READING_METHODS, is_heartbeat, purpose_of

_HOLDS_A_MESSAGE = re.compile("flash|message|notice", re.IGNORECASE)
_SENDS_NO_FORM = {"fill", "navigate", "reload", "back", "request"}


def new_run_id() -> str:
    return uuid.uuid4().hex[:12]


class StepWatcher:
    def __init__(self, run_id: str, sabotage: Sabotage | None = None) -> None:
        self.conducts: dict[int, Conduct] = defaultdict(lambda: Conduct(run_id))
        self.mask: Callable[[str], str] = str
        """Hides the session's secrets in an address."""
        self._sabotage = sabotage
        self._losses = Losses(sabotage) if sabotage else None
        self._network = Network(self._hear, self._note_page_request)
        self._lookouts: dict[int, Lookout] = defaultdict(Lookout)
        self._scenario = 0
        self._step: StepPlace | None = None
        self._action: Action | None = None
        self._timeout: float | None = None
        self._page: playwright.Page | None = None

    def begin_step(self, scenario: int, step: StepPlace, timeout: float | None = None) -> None:
        """`timeout` cuts each of the step's waits to so many seconds."""
        self.end_step()
        self._scenario = scenario
        self._step = step
        self._timeout = timeout

    def end_step(self) -> None:
        if self._step:
            self._conduct.step_ends[self._step] = time.monotonic()
        self._step = None
        self._timeout = None

    async def end_scenario(self) -> None:
        """Completes the record of the scenario's writes, before its After hooks run."""
        self.end_step()
        self._action = None
        if self._sabotage or not self._page or not self._conduct.writes:
            return
        await self._network.settled()
        with suppress(playwright.Error):
            self._forget_lasting_cookies(await self._page.context.cookies())
        await self._lookout.note_outcome(self._page, self._conduct)

    async def watch(self, page: playwright.Page) -> None:
        page.context.on("page", self._watch_page)
        await self._watch_page(page)

    def around(self, host: Host, budget: Budget) -> Host:
        async def answer(call: Call) -> object:
            patient = budget.wait_timeout
            if (timeout := self._longest_wait()) is not None:
                budget.wait_timeout = min(patient, timeout)
                call = replace(call, arguments=[_hurried(argument, timeout) for argument in call.arguments])
            try:
                return await (self._act(host, call) if _is_action(call) else self._read(host, call))
            finally:
                budget.wait_timeout = patient

        return answer

    @property
    def _conduct(self) -> Conduct:
        return self.conducts[self._scenario]

    @property
    def _lookout(self) -> Lookout:
        return self._lookouts[self._scenario]

    @property
    def _is_probed(self) -> bool:
        return self._sabotage is not None and self._sabotage.scenario == self._scenario

    def _longest_wait(self) -> float | None:
        if self._sabotage and self._step and self.conducts[self._sabotage.scenario].sabotaged:
            return self._sabotage.timeouts.get(self._step)
        return self._timeout

    async def _read(self, host: Host, call: Call) -> object:
        value = await host(call)
        if self._step and self._step.kind == "then":
            self._lookout.note_check(call, value)
        return value

    async def _act(self, host: Host, call: Call) -> object:
        self._action = None
        if self._page and self._page.url == "about:blank":
            # Any call loads the start page first. This one does nothing else, so the load is not taken for the action.
            await host(Call("screenshot", ["start"], call.place))
        if self._page and self._step and self._step.kind == "when" and call.name not in _SENDS_NO_FORM:
            await self._lookout.look_before_acting(self._page)
        if self._step:
            number = sum(action.step == self._step for action in self._conduct.actions)
            self._action = Action(self._step, number, call.name, call.arguments, time.monotonic())
            self._conduct.actions.append(self._action)
        action = self._action
        left_out = self._sabotage.left_out if self._sabotage and self._is_probed else None
        if action and left_out and action.place == left_out.place:
            self._conduct.sabotaged = True
            return None
        if call.name == "request":
            return await self._request(host, call)
        before = self._page.url if self._page else None
        value = await host(call)
        if action and self._page:
            action.moved = self._page.url != before
            await self._carry_message(action, self._page)
        return value

    async def _carry_message(self, action: Action, page: playwright.Page) -> None:
        """Notes the message on the page that a write redirected to, or in a probe shows that message again."""
        writes = [write for write in self._conduct.writes if write.action is action and write.purpose == "save"]
        if not (writes and action.requested_a_page):
            return
        if not self._sabotage:
            action.message = await messages.success_message(page)
        elif self._is_probed:
            earlier = (write.action for write in self._sabotage.lost if write.action)
            same = next((old for old in earlier if old.place == action.place), None)
            if same and same.message:
                html = same.message.replace(self._sabotage.passing.run_id, self._conduct.run_id)
                await messages.show_success_message(page, html)

    async def _request(self, host: Host, call: Call) -> object:
        method, url, options, *_ = [*call.arguments, "", ""]
        write, answer = self._hear(str(method).upper(), str(url), _body_of(options), by_script=True)
        if answer:
            return answer.value
        response: Any = await host(call)
        write.answer = Answer(response["status"], body=response["text"].encode(), value=response)
        return response

    def _hear(self, method: str, url: str, body: str, *, by_script: bool = False) -> tuple[Write, Answer | None]:
        on_load = self._action is not None and self._action.requested_a_page
        fields = [] if by_script else self._lookout.fields_in(body)
        purpose = "measure" if on_load else purpose_of(method, url, body, fields)
        write = Write(method, self.mask(url), purpose, self._step, self._action, by_script, fields=fields)
        if purpose == "save" and self._action and self._action.step.kind == "when":
            self._lookout.note_save(write)
        self._conduct.writes.append(write)
        if self._losses and self._is_probed:
            return write, self._losses.answer(write, self._conduct)
        return write, None

    async def _watch_page(self, page: playwright.Page) -> None:
        self._page = page
        page.on("framenavigated", self._note_navigation)
        page.on("websocket", lambda socket: socket.on("framesent", self._note_message))
        await self._network.watch(page)

    def _note_page_request(self) -> None:
        if self._action:
            self._action.requested_a_page = True

    def _note_navigation(self, frame: playwright.Frame) -> None:
        if frame.parent_frame is None:
            self._page = frame.page
            if self._action:
                self._action.navigated = True

    def _note_message(self, frame: str | bytes) -> None:
        """What a page sends by itself, as it loads or to keep its socket open, saves nothing."""
        action = self._action
        if action and action.step.kind == "when" and not (action.requested_a_page or is_heartbeat(frame)):
            self._conduct.used_a_socket = True

    def _forget_lasting_cookies(self, jar: list[Any]) -> None:
        """A cookie that outlasts the scenario is saved data, so it is lost with its write. A message is not."""
        lasting = {(cookie["name"], cookie["value"]) for cookie in jar if not _HOLDS_A_MESSAGE.search(cookie["name"])}
        for write in self._conduct.writes:
            if write.answer:
                passing = [
                    cookie for cookie in write.answer.cookies if (cookie["name"], cookie["value"]) not in lasting
                ]
                write.answer = replace(write.answer, cookies=passing)


def _is_action(call: Call) -> bool:
    if call.name == "request":
        return bool(call.arguments) and str(call.arguments[0]).upper() not in READING_METHODS
    return call.name in CALLS and "actions" in CALLS[call.name][1]


def _body_of(options: object) -> str:
    """What `app.request` is to send, with a form's fields as JSON."""
    given = options if isinstance(options, dict) else {}
    body = given.get("json") or given.get("form") or given.get("body") or ""
    return body if isinstance(body, str) else json.dumps(body)


def _hurried(argument: object, seconds: float) -> object:
    if isinstance(argument, dict) and isinstance(named := argument.get("timeout"), int | float):
        return argument | {"timeout": min(named, seconds * 1000)}
    return argument
