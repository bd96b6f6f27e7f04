"""Questions to a model whose answers are checked before anyone uses them."""

import inspect
import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from wayline.service.core.text import storable
from wayline.workers.agents.llm.model import Model, ModelFailed, TooLong
from wayline.workers.agents.llm.prompts import render
from wayline.workers.agents.llm.wire import Image, Question, Reply, Turn

A = TypeVar("A", bound=BaseModel)

ANSWERS = 3

_LONGEST_COMPLAINT = 4000
_FENCED = re.compile(r"```(?:json)?\s*(\{.*\})\s*```", re.DOTALL)


class Complaint(Exception):
    """What is wrong with an answer, in words that let the model put it right."""


class Conversation:
    """Questions to a model that build on each other. To resume in another job, store `turns` and pass them in."""

    def __init__(self, model: Model, instructions: str, turns: Sequence[Turn] = ()) -> None:
        self._model = model
        self._instructions = storable(f"{instructions}\n\n{render('data')}")
        self.turns = list(turns)

    async def ask(
        self,
        text: str,
        shape: type[A],
        *,
        check: Callable[[A], object] | None = None,
        images: Sequence[Image] = (),
        answers: int = ANSWERS,
    ) -> A:
        """The first of at most `answers` answers that fits `shape` and draws no `Complaint` from `check`.

        `check` may be async. Rejected answers and images are left out of later questions, which keeps those small.
        """
        exchange = [Turn(role="user", text=storable(text), images=list(images))]
        for number in range(1, answers + 1):
            reply = await self._answer(exchange, shape)
            said = Turn(role="model", text=reply.text or "(nothing)")
            try:
                answer = read_answer(reply, shape)
                if check and inspect.isawaitable(checking := check(answer)):
                    await checking
            except Complaint as complaint:
                fault = storable(str(complaint))[:_LONGEST_COMPLAINT]
                await self._model.attempt.log(f"Answer {number} of at most {answers} was rejected: {fault}")
                exchange += [said, Turn(role="user", text=render("correction", complaint=fault))]
            else:
                self.turns += [Turn(role="user", text=exchange[0].text), said]
                return answer
        raise ModelFailed(f"{self._model.name} gave no usable answer in {answers} tries; the last: {fault}")

    async def _answer(self, exchange: list[Turn], shape: type[BaseModel]) -> Reply:
        """When the model's context overflows, the older half of the conversation is forgotten, as often as needed."""
        while True:
            try:
                return await self._model.answer(self._question(exchange, shape))
            except TooLong:
                if not self.turns:
                    raise
            exchanges = len(self.turns) // 2
            del self.turns[: 2 * (exchanges - exchanges // 2)]
            await self._model.attempt.log("The model's context is full, so it forgets the older half of its work.")

    def _question(self, exchange: list[Turn], shape: type[BaseModel]) -> Question:
        return Question(
            instructions=self._instructions,
            turns=self.turns + exchange,
            answer_name=shape.__name__,
            answer_schema=shape.model_json_schema(),
        )


def read_answer(reply: Reply, shape: type[A]) -> A:
    if reply.cut_short:
        raise Complaint("the answer was cut off at its length limit")
    fenced = None if reply.text.lstrip().startswith("{") else _FENCED.search(reply.text)
    try:
        return shape.model_validate_json(fenced[1] if fenced else reply.text)
    except ValidationError as error:
        faults = []
        for details in error.errors()[:10]:
            place = ".".join(map(str, details["loc"])) or "the answer"
            faults.append(f"{place}: {details['msg']}")
        raise Complaint("; ".join(faults)) from None
