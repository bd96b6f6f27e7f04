"""Makes one small request of a model, as a job would, and says what is wrong."""

import asyncio
import time

from pydantic import BaseModel

from wayline.service.core.errors import WaylineError
from wayline.service.host import extras
from wayline.service.stack.doctor import Check
from wayline.workers.agents.llm import ollama
from wayline.workers.agents.llm.choice import Choice, choose
from wayline.workers.agents.llm.conversation import Complaint, read_answer
from wayline.workers.agents.llm.process import ModelProcess
from wayline.workers.agents.llm.wire import Question, Request, Turn

_SMALLEST_USEFUL_CONTEXT = 32_000


class Ready(BaseModel):
    ready: bool


_QUESTION = Question(
    instructions="This is a test of the connection.",
    turns=[Turn(role="user", text="Say that you are ready.")],
    answer_name=Ready.__name__,
    answer_schema=Ready.model_json_schema(),
)


def examine_model(name: str) -> list[Check]:
    """Checks the named model, or else `WAYLINE_MODEL`, with this process's settings."""
    try:
        extras.require("agents")
        choice = choose(name or None, any_provider=True)
    except WaylineError as error:
        return [Check("model", "failed", error.message)]
    if not choice:
        return [Check("model", "failed", "no model is chosen; set WAYLINE_MODEL, such as to ollama:qwen3")]
    return asyncio.run(_examine(choice))


async def _examine(choice: Choice) -> list[Check]:
    began = time.monotonic()
    reply = await ModelProcess().send(Request(model=choice.name, question=_QUESTION, timeout=choice.timeout))
    if reply.failure:
        return [Check("model", "failed", f"{choice.name} {reply.failure}")]
    try:
        read_answer(reply, Ready)
    except Complaint as complaint:
        return [Check("model", "failed", f"{choice.name} answers, but not in the form that was asked for: {complaint}")]
    spent = reply.input_tokens + reply.output_tokens
    checks = [Check("model", "ok", f"{choice.name} answered in {time.monotonic() - began:.1f} s, for {spent} tokens")]
    context = await ollama.context_length(choice.name) if choice.name.startswith("ollama:") else None
    if context and context < _SMALLEST_USEFUL_CONTEXT:
        detail = f"it has {context:,} tokens, so it would cut the agents' prompts; {ollama.LARGER_CONTEXT}"
        checks.append(Check("context", "failed", detail))
    return checks
