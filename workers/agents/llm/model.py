"""A job's model: requests under its token budget, tried again while their failure may pass."""

import asyncio
import itertools

from wayline.service.core.errors import Broken
from wayline.service.db.tables.token_use import TokenUse
from wayline.service.domains.jobs.attempt import Attempt
from wayline.service.domains.jobs.token_use import open_account, spend
from wayline.service.host import extras
from wayline.workers.agents.llm.choice import Choice, choose
from wayline.workers.agents.llm.process import ModelProcess
from wayline.workers.agents.llm.wire import Question, Reply, Request, tokens_in

TRIES = 4
BUSY_TRIES = 10
LONGEST_WAIT = 60

_LITTLE_ROOM = 16_000
"""With fewer tokens than this left in the budget, an answer is held to them. Every model can give as many."""
_process = ModelProcess()


class ModelFailed(Broken):
    """The model gave no usable answer, and asking again will not help."""


class TooLong(ModelFailed):
    """The question does not fit the model's context. A shorter one may."""


class Model:
    def __init__(self, attempt: Attempt, choice: Choice, use: TokenUse) -> None:
        self.attempt = attempt
        self.name = choice.name
        self._timeout = choice.timeout
        self._use = use

    async def answer(self, question: Question) -> Reply:
        tries = itertools.count(1)
        while (reply := await self._send(question)).failure:
            tried = next(tries)
            if reply.too_long:
                raise TooLong(f"{self.name} {reply.failure}")
            if reply.retry_after is None or tried >= (BUSY_TRIES if reply.is_busy else TRIES):
                raise ModelFailed(f"{self.name} {reply.failure}" + (f" (tried {tried} times)" if tried > 1 else ""))
            wait = min(reply.retry_after or 2 ** (tried - 1), LONGEST_WAIT)
            await self.attempt.log(f"{self.name} {reply.failure}; trying again in {wait:g} s.")
            await asyncio.sleep(wait)
        return reply

    async def _send(self, question: Question) -> Reply:
        sent = question.tokens
        room = self._use.left - sent
        if room <= 0:
            raise ModelFailed(
                f"the next request needs about {sent:,} tokens, but {max(self._use.left, 0):,} of this job's "
                f"{self._use.budget:,} are left; raise WAYLINE_TOKEN_BUDGET on the worker"
            )
        max_tokens = room if room < _LITTLE_ROOM else None
        request = Request(model=self.name, question=question, timeout=self._timeout, max_tokens=max_tokens)
        reply = await _process.send(request)
        # A provider charges for a request that it was still working on when we stopped waiting.
        if not reply.failure or reply.input_tokens or reply.timed_out:
            answered = reply.output_tokens or tokens_in(reply.text)
            self._use = await spend(self.attempt, reply.input_tokens or sent, answered)
        return reply


async def model_for(attempt: Attempt) -> Model | None:
    """The model that the job or the worker names, or None for rules. The job's log says which."""
    choice = choose(attempt.job.arguments.get("model"))
    if not choice:
        await attempt.log("Working by rules, with no model.")
        return None
    extras.require("agents")
    await attempt.log(f"Working with the model {choice.name}.")
    return Model(attempt, choice, await open_account(attempt, choice.name, choice.budget))
