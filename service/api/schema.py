"""The schema, with its limits and its treatment of errors."""

import base64
import logging
import string
from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import replace
from typing import Any

import sqlalchemy as sa
import strawberry
from graphql import GraphQLError
from strawberry.extensions import (
    AddValidationRules,
    MaskErrors,
    MaxAliasesLimiter,
    MaxTokensLimiter,
    ParserCache,
    QueryDepthLimiter,
    SchemaExtension,
    ValidationCache,
)
from strawberry.scalars import Base64
from strawberry.schema.config import StrawberryConfig
from strawberry.schema.schema import StreamResult
from strawberry.schema.types.scalar import DEFAULT_SCALAR_REGISTRY
from strawberry.tools import merge_types
from strawberry.types import ExecutionContext
from strawberry.types.execution import PreExecutionError

from wayline.service.api.context import Context, actor_from
from wayline.service.api.roots import (
    access,
    alignments,
    assistant,
    bugs,
    channels,
    drafting,
    events,
    executions,
    explorations,
    files,
    findings,
    inbox,
    incidents,
    jobs,
    journey_edits,
    journeys,
    maintenance,
    monitors,
    promises,
    promotions,
    proposals,
    pushes,
    recordings,
    replays,
    results,
    runner_link,
    runners,
    scenarios,
    shipping,
    suite_journeys,
    tests,
    uptime,
    verdicts,
)
from wayline.service.core.errors import BadInput, Broken, WaylineError
from wayline.service.db.database import OUT_OF_REACH
from wayline.service.db.storing import why_unusable

MAX_QUERY_CHARACTERS = 100_000
MAX_TOKENS = 5_000
MAX_DEPTH = 12
MAX_ALIASES = 30


class _OwnContext(SchemaExtension):
    """A WebSocket outlives its operations, so each of them has its token checked and gets a context of its own."""

    async def on_operation(self) -> AsyncIterator[None]:
        execution = self.execution_context
        if len(execution.query or "") > MAX_QUERY_CHARACTERS:
            raise BadInput(f"a query may have {MAX_QUERY_CHARACTERS:,} characters; pass long texts as variables")
        given = execution.context
        actor = given.get("actor") or await actor_from(given["request"], given.get("connection_params"))
        execution.context = Context(given["request"].state.resources, actor)
        yield


class _Masking(MaskErrors):
    """Wayline's own errors get their code. What is unexpected is logged, and not shown."""

    def __init__(self) -> None:
        super().__init__(lambda error: error.original_error is not None)

    def anonymise_error(self, error: GraphQLError) -> GraphQLError:
        cause = error.original_error
        if isinstance(cause, GraphQLError) or not (
            error.path or isinstance(cause, WaylineError | sa.exc.SQLAlchemyError)
        ):
            return error
        known = explain(cause)
        return GraphQLError(known.message, error.nodes, path=error.path, extensions={"code": known.code})


def explain(cause: BaseException | None) -> WaylineError:
    if isinstance(cause, WaylineError):
        return cause
    if isinstance(cause, OUT_OF_REACH):
        return Broken(why_unusable(cause))
    return Broken("unexpected error; the service's log has the details")


async def _with_refusal(results: StreamResult) -> StreamResult:
    """Strawberry would end an operation that `_OwnContext` refuses as if it were complete."""
    try:
        async with aclosing(results):
            async for result in results:
                yield result
    except (WaylineError, *OUT_OF_REACH) as cause:
        known = explain(cause)
        yield PreExecutionError(data=None, errors=[GraphQLError(known.message, extensions={"code": known.code})])


class _Schema(strawberry.Schema):
    async def stream(self, *arguments: Any, **options: Any) -> StreamResult:
        return _with_refusal(await super().stream(*arguments, **options))

    def process_errors(self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None) -> None:
        """Logs without the query and its variables, which may hold secrets."""
        for error in errors:
            cause = error.original_error
            if isinstance(cause, OUT_OF_REACH):
                logging.getLogger(__name__).warning("the database is out of reach: %s", cause.__cause__ or cause)
            elif error.path and cause and not isinstance(cause, WaylineError):
                logging.getLogger(__name__).error("at %s", error.path, exc_info=cause)


_ROOTS = [
    access,
    alignments,
    assistant,
    bugs,
    channels,
    drafting,
    events,
    executions,
    explorations,
    files,
    findings,
    inbox,
    incidents,
    jobs,
    journey_edits,
    journeys,
    maintenance,
    monitors,
    promises,
    promotions,
    proposals,
    pushes,
    recordings,
    replays,
    results,
    runner_link,
    runners,
    scenarios,
    shipping,
    suite_journeys,
    tests,
    verdicts,
    uptime,
]


def _root(name: str) -> type:
    """The type `Query`, `Mutation` or `Subscription`, with the fields that each module gives it."""
    return merge_types(name, tuple(getattr(module, name) for module in _ROOTS if hasattr(module, name)))


# Made once, because the validation cache is keyed by the rules.
_RULES = [*MaxAliasesLimiter(MAX_ALIASES).validation_rules, *QueryDepthLimiter(MAX_DEPTH).validation_rules]


def _read_base64(text: str) -> bytes:
    """Strawberry's own drops what is not Base64, and would store plain text as rubbish or as nothing."""
    return base64.b64decode(text.encode().translate(None, string.whitespace.encode()), validate=True)


_STRICT_BASE64 = replace(DEFAULT_SCALAR_REGISTRY[Base64], parse_value=_read_base64)

schema = _Schema(
    _root("Query"),
    _root("Mutation"),
    _root("Subscription"),
    config=StrawberryConfig(scalar_map={Base64: _STRICT_BASE64}),
    extensions=[
        _Masking,
        _OwnContext,
        lambda: MaxTokensLimiter(MAX_TOKENS),
        lambda: AddValidationRules(_RULES),
        lambda: ParserCache(256),
        lambda: ValidationCache(256),
    ],
)
