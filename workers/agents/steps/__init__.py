"""The agent that writes step definitions against the live target."""

from wayline.workers.agents.steps.conversation import StepConversation
from wayline.workers.agents.steps.scripts import Scripts
from wayline.workers.agents.steps.writer import StepWriter

__all__ = ["Scripts", "StepConversation", "StepWriter"]
