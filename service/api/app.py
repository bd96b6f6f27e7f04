"""The HTTP application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.status import WS_1009_MESSAGE_TOO_BIG, WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket, WebSocketDisconnect
from strawberry.asgi import GraphQL
from strawberry.exceptions import ConnectionRejectionError
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL

from wayline.service.api.context import Resources, actor_from
from wayline.service.api.health import Health
from wayline.service.api.query_page import query_page
from wayline.service.api.request_limits import MAX_REQUEST_BYTES, TooLarge, read_json
from wayline.service.api.routes import ROUTES
from wayline.service.api.schema import explain, schema
from wayline.service.api.status.cache import StatusCache
from wayline.service.api.status.routes import STATUS_ROUTES
from wayline.service.core.errors import WaylineError
from wayline.service.db.database import OUT_OF_REACH, Database
from wayline.service.db.feeds import listening
from wayline.service.storage.store import EvidenceStore

_STATUS = {"UNAUTHENTICATED": 401, "FORBIDDEN": 403, "NOT_FOUND": 404, "NO_SUCH_PROJECT": 404, "BROKEN": 503}


class _Endpoint(GraphQL[dict[str, Any], None]):
    async def get_context(self, request: Request | WebSocket, response: Response | WebSocket) -> dict[str, Any]:
        if isinstance(request, Request) and (request.method == "POST" or "query" in request.query_params):
            return {"request": request, "actor": await actor_from(request)}
        return {"request": request}

    async def render_graphql_ide(self, request: Request) -> Response:
        return query_page()

    def decode_json(self, data: str | bytes) -> object:
        return read_json(data)

    async def on_ws_connect(self, context: dict[str, Any]) -> dict[str, object] | None:
        try:
            await actor_from(context["request"], context.get("connection_params"))
        except WaylineError:
            raise ConnectionRejectionError from None
        return None


async def _gone(request: Request, cause: Exception) -> Response:
    """The client left before its request was whole, so nobody reads this."""
    return Response(status_code=400)


async def _refusal(request: Request | WebSocket, cause: Exception) -> Response | None:
    error = explain(cause)
    if isinstance(request, WebSocket):
        code = WS_1009_MESSAGE_TOO_BIG if isinstance(error, TooLarge) else WS_1013_TRY_AGAIN_LATER
        with suppress(WebSocketDisconnect):
            await request.close(code, error.message)
        return None
    body = {"errors": [{"message": error.message, "extensions": {"code": error.code}}]}
    status = _STATUS.get(error.code, 400)
    return JSONResponse(body, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)


def create_app(database: Database, evidence: EvidenceStore) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, object]]:
        async with listening(database) as feeds:
            yield {
                "resources": Resources(database, feeds, evidence),
                "status_pages": StatusCache(database),
                "health": Health(database, evidence),
            }

    endpoint = _Endpoint(schema, allow_queries_via_get=False, subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL])
    refusals: dict[type, Any] = dict.fromkeys((WaylineError, *OUT_OF_REACH), _refusal)
    return Starlette(
        routes=[
            Route("/graphql", endpoint, methods=["GET", "POST"]),
            WebSocketRoute("/graphql", endpoint),
            *ROUTES,
            *STATUS_ROUTES,
        ],
        exception_handlers={ClientDisconnect: _gone, **refusals},
        lifespan=lifespan,
        max_body_size=MAX_REQUEST_BYTES,
    )
