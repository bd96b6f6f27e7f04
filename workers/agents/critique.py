"""The critique: a model's judgement of a test that passes, from a conversation that did not write the test."""

from wayline.service.core.journeys.critique import Critique, ReviewCriterion
from wayline.service.core.journeys.proof import Proof
from wayline.service.db.tables.alignments import Alignment
from wayline.workers.agents.llm import Complaint, Conversation, Model, render
from wayline.workers.agents.steps import Scripts
from wayline.workers.engine_api.scenarios import Execution
from wayline.workers.testing.transcript import proof_lines, trace_lines


# The model is sent this class's name and docstring, and its prompts call the task a review.
class Review(Critique):
    """A judgement of a test by each criterion."""


async def critique_test(
    model: Model, alignment: Alignment, scripts: Scripts, passing: Execution, proof: Proof
) -> Critique:
    """The model's critique of a test. Raises `ModelFailed` if no answer is well formed."""
    verdicts = [line for scenario in proof.scenarios for line in proof_lines(scenario)]
    question = render(
        "review_test", alignment=alignment, scripts=scripts, trace=trace_lines(passing), verdicts=verdicts
    )
    return await Conversation(model, render("review")).ask(question, Review, check=_check)


def _check(critique: Critique) -> None:
    if sorted(judgement.criterion for judgement in critique.judgements) != sorted(ReviewCriterion):
        raise Complaint(f"give exactly one judgement for each of: {', '.join(ReviewCriterion)}")
    if silent := [judgement.criterion for judgement in critique.objections if not judgement.comment.strip()]:
        raise Complaint(f"say what is wrong, and how to mend it, for: {', '.join(silent)}")
