"""One request through pydantic-ai. Only the model process imports this."""

import os
import re
from functools import cache

from pydantic_ai import exceptions, messages
from pydantic_ai.direct import model_request
from pydantic_ai.models import Model, ModelRequestParameters, infer_model
from pydantic_ai.output import OutputObjectDefinition

from wayline.service.core.text import storable
from wayline.workers.agents.llm.wire import Reply, Request, Turn

_FORMAT = "Answer with one JSON object that follows this schema, and with nothing else:\n\n{schema}"
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD")
_SHORTEST_SECRET = 8


async def answer(request: Request) -> Reply:
    try:
        response = await _send(request)
    except exceptions.ModelEmptyResponseError:
        return Reply()
    except Exception as error:
        return _failure(error, request)
    return Reply(
        text=storable(response.text or ""),
        cut_short=response.finish_reason == "length",
        input_tokens=response.usage.input_tokens,
        output_tokens=response.usage.output_tokens,
    )


async def _send(request: Request) -> messages.ModelResponse:
    model, question = _model(request.model), request.question
    instructions = messages.ModelRequest([messages.SystemPromptPart(question.instructions)])
    return await model_request(
        model,
        [instructions, *map(_message, question.turns)],
        model_settings={"request_timeout": request.timeout, "max_retries": 0, "max_tokens": request.max_tokens},
        model_request_parameters=ModelRequestParameters(
            output_mode="native" if model.profile.get("supports_json_schema_output") else "prompted",
            output_object=OutputObjectDefinition(question.answer_schema, name=question.answer_name),
            prompted_output_template=_FORMAT,
        ),
    )


@cache
def _model(name: str) -> Model:
    # `openai:` means the Responses API, which few compatible servers have.
    if os.environ.get("OPENAI_BASE_URL"):
        name = re.sub("^openai:", "openai-chat:", name)
    return infer_model(name)


def _message(turn: Turn) -> messages.ModelMessage:
    if turn.role == "model":
        return messages.ModelResponse([messages.TextPart(turn.text)])
    images = [messages.BinaryContent(image.content, media_type=image.media_type) for image in turn.images]
    return messages.ModelRequest([messages.UserPromptPart([turn.text, *images] if images else turn.text)])


def _failure(error: Exception, request: Request) -> Reply:
    match error:
        case exceptions.ModelAuthenticationError():
            # The provider's own words may quote part of the key.
            return Reply(failure="refused the key; check the provider's API key in the worker's environment")
        case exceptions.ModelQuotaExceededError():
            return Reply(failure="says that the account's quota is spent")
        case exceptions.ModelRateLimitError():
            return Reply(failure="is limiting the rate of requests", retry_after=error.retry_after or 0)
        case exceptions.ModelRequestTimeout() | exceptions.ModelTimeoutError():
            return Reply(failure=f"did not answer within {request.timeout} s (WAYLINE_MODEL_TIMEOUT)", retry_after=0)
        case exceptions.ModelConnectionError():
            return Reply(failure="cannot be reached", retry_after=0)
        case (
            exceptions.ModelServerError() | exceptions.ModelUnavailableError() | exceptions.ModelInvalidResponseError()
        ):
            return Reply(failure=f"is out of order: {_without_secrets(error)}", retry_after=error.retry_after or 0)
    return Reply(failure=f"cannot be used: {_without_secrets(error)}")


def _without_secrets(error: Exception) -> str:
    text = str(error) or type(error).__name__
    for name, value in os.environ.items():
        if _SECRET_NAME.search(name) and len(value.strip()) >= _SHORTEST_SECRET:
            text = text.replace(value.strip(), f"[{name}]")
    return storable(text[:500])
