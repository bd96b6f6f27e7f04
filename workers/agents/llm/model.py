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
from wayline.workers.agents.llm.wire import Question, Reply, Request

TRIES = 4
LONGEST_WAIT = 60
LONGEST_ANSWER = 16_000

_CHARACTERS_PER_TOKEN = 4
_process = ModelProcess()


class ModelFailed(Broken):
    """The model gave no usable answer, and asking again will not help."""


class Model:
    def __init__(self, attempt: Attempt, choice: Choice, use: TokenUse) -> None:
        self.attempt = attempt
        self.name = choice.name
        self._timeout = choice.timeout
        self._use = use

    async def answer(self, question: Question) -> Reply:
        sent = _tokens(question.instructions, str(question.answer_schema), *(turn.text for turn in question.turns))
        if sent >= self._use.left:
            raise ModelFailed(
                f"the next request needs about {sent:,} tokens, but {max(self._use.left, 0):,} of this job's "
                f"{self._use.budget:,} are left; raise WAYLINE_TOKEN_BUDGET on the worker"
            )
        room = min(LONGEST_ANSWER, self._use.left - sent)
        reply = await self._send_with_retries(
            Request(model=self.name, question=question, timeout=self._timeout, max_tokens=room)
        )
        self._use = await spend(self.attempt, reply.input_tokens or sent, reply.output_tokens or _tokens(reply.text))
        return reply

    async def _send_with_retries(self, request: Request) -> Reply:
        tries = itertools.count(1)
        while (reply := await _process.send(request)).failure:
            tried = next(tries)
            if reply.retry_after is None or tried == TRIES:
                raise ModelFailed(f"{self.name} {reply.failure}" + (f" (tried {tried} times)" if tried > 1 else ""))
            wait = min(reply.retry_after or 2 ** (tried - 1), LONGEST_WAIT)
            await self.attempt.log(f"{self.name} {reply.failure}; trying again in {wait:g} s.")
            await asyncio.sleep(wait)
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


def _tokens(*texts: str) -> int:
    return sum(map(len, texts)) // _CHARACTERS_PER_TOKEN
