"""Has the assistant write a monitor, and propose it."""

from wayline.service.core.kinds.jobs import WriteMonitorArguments
from wayline.service.domains.jobs.attempt import Attempt
from wayline.workers.agents.assistant.writing import write
from wayline.workers.agents.llm import model_for, needs_a_model
from wayline.workers.tasks.tools import Tools


async def run(attempt: Attempt, tools: Tools, arguments: WriteMonitorArguments) -> None:
    if not (model := await model_for(attempt)):
        raise needs_a_model("Writing a monitor")
    await write(model, arguments, arguments)
