"""How an agent talks to a language model.

    model = await model_for(attempt)  # from the job's argument `model` or WAYLINE_MODEL; None means rules
    conversation = Conversation(model, render("review"))  # prompts/review.md holds the instructions
    verdict = await conversation.ask(render("review_test", feature=text), Verdict, check=names_real_steps)
    second = await conversation.ask(render("review_again", feedback=text), Verdict)  # it remembers the first

`Verdict` is any Pydantic model. `check` raises `Complaint` to have the answer corrected. Whatever cannot be
corrected or waited out raises `ModelFailed`, which a job need not catch: it fails with that cause.

The mutation that queues the job stores `model_name_of(model)` as the argument `model`.
"""

from wayline.workers.agents.llm.choice import needs_a_model
from wayline.workers.agents.llm.conversation import Complaint, Conversation
from wayline.workers.agents.llm.model import Model, ModelFailed, model_for
from wayline.workers.agents.llm.prompts import render
from wayline.workers.agents.llm.wire import Image, Turn

__all__ = ["Complaint", "Conversation", "Image", "Model", "ModelFailed", "Turn", "model_for", "needs_a_model", "render"]
