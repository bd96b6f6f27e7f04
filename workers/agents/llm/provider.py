"""One request through pydantic-ai. Only the model process imports this."""

import json
import os
import re
from functools import cache

from pydantic_ai import exceptions, messages
from pydantic_ai.direct import model_request
from pydantic_ai.models import Model, ModelRequestParameters, infer_model
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings

from wayline.service.core.text import storable
from wayline.workers.agents.llm import ollama
from wayline.workers.agents.llm.wire import Reply, Request, Turn

_FORMAT = "Answer with one JSON object that follows this schema, and with nothing else:"
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD")
_SHORTEST_SECRET = 8
_MOST_CHARACTERS_PER_TOKEN = 8
"""No tokeniser packs our prompts tighter, so a server that counts fewer tokens has cut the prompt."""
_SMALLEST_CONTEXT = 1000


async def answer(request: Request) -> Reply:
    try:
        response = await _send(request)
    except exceptions.ModelEmptyResponseError:
        return Reply()
    except Exception as error:
        return _failure(error, request)
    reply = Reply(
        text=storable(response.text or ""),
        cut_short=response.finish_reason == "length",
        input_tokens=response.usage.input_tokens,
        output_tokens=response.usage.output_tokens,
    )
    if response.finish_reason == "content_filter":
        reason = (response.provider_details or {}).get("refusal") or reply.text or "it gave no reason"
        reply.failure = f"refused to answer: {_without_secrets(str(reason))}"
    elif await _was_cut(request, reply.input_tokens):
        cut = f"cut a prompt of about {request.question.tokens:,} tokens"
        reply.failure = f"{cut}, since its context is too small; {ollama.LARGER_CONTEXT}"
        reply.too_long = True
    return reply


async def _was_cut(request: Request, counted: int) -> bool:
    """Ollama drops what does not fit its context, and reports no error."""
    question = request.question
    characters = len(question.instructions) + sum(len(" ".join(turn.text.split())) for turn in question.turns)
    if request.model.startswith("ollama:") and (context := await ollama.context_length(request.model)):
        return question.tokens > context
    return _SMALLEST_CONTEXT <= counted < characters / _MOST_CHARACTERS_PER_TOKEN


async def _send(request: Request) -> messages.ModelResponse:
    model, question = _model(request.model), request.question
    # Some local servers take only one system message, so the schema goes into ours and not into a second.
    instructions = f"{question.instructions}\n\n{_FORMAT}\n\n{json.dumps(question.answer_schema)}"
    # Without `timeout`, the provider's client gives up after 600 s whatever `request_timeout` is.
    settings = ModelSettings(request_timeout=request.timeout, timeout=request.timeout, max_retries=0, cache=True)
    if request.max_tokens:
        settings["max_tokens"] = request.max_tokens
    parameters = ModelRequestParameters()
    if model.profile.get("supports_json_schema_output"):
        schema = OutputObjectDefinition(question.answer_schema, name=question.answer_name)
        parameters = ModelRequestParameters(output_mode="native", output_object=schema, prompted_output_template=False)
    return await model_request(
        model,
        [messages.ModelRequest([messages.SystemPromptPart(instructions)]), *map(_message, question.turns)],
        model_settings=settings,
        model_request_parameters=parameters,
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
    said = _without_secrets(str(error) or type(error).__name__)
    match error:
        case ImportError():
            return Reply(failure=f"needs a package that Wayline does not install. In Wayline's environment: {said}")
        case exceptions.ModelNotFoundError():
            return Reply(failure=f"was not found; it may be misspelt, retired or not pulled yet: {said}")
        case exceptions.ModelContextWindowExceededError():
            return Reply(failure=f"has too small a context for this prompt: {said}", too_long=True)
        case exceptions.ContentFilterError():
            return Reply(failure=f"refused to answer: {said}")
        case exceptions.ModelUnavailableError():
            return Reply(failure=f"is overloaded: {said}", retry_after=error.retry_after or 0, is_busy=True)
        case exceptions.ModelAuthenticationError():
            # The provider's own words may quote part of the key.
            return Reply(failure="refused the key; check the provider's API key in the worker's environment")
        case exceptions.ModelQuotaExceededError():
            return Reply(failure="says that the account's quota is spent")
        case exceptions.ModelRateLimitError():
            return Reply(failure="is limiting the rate of requests", retry_after=error.retry_after or 0, is_busy=True)
        case exceptions.ModelRequestTimeout() | exceptions.ModelTimeoutError():
            failure = f"did not answer within {request.timeout} s (WAYLINE_MODEL_TIMEOUT)"
            return Reply(failure=failure, retry_after=0, timed_out=True)
        case exceptions.ModelConnectionError():
            return Reply(failure="cannot be reached", retry_after=0)
        case exceptions.ModelServerError() | exceptions.ModelInvalidResponseError():
            return Reply(failure=f"is out of order: {said}", retry_after=error.retry_after or 0)
    return Reply(failure=f"cannot be used: {said}")


def _without_secrets(text: str) -> str:
    for name, value in os.environ.items():
        if _SECRET_NAME.search(name) and len(value.strip()) >= _SHORTEST_SECRET:
            text = text.replace(value.strip(), f"[{name}]")
    return storable(text[:500])
