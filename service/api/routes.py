"""The HTTP routes beside `/graphql`."""

from urllib.parse import quote

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from wayline.service.api.context import Resources, actor_from
from wayline.service.core.exposition import MEDIA_TYPE, text_of
from wayline.service.domains.evidence import records
from wayline.service.views.metrics import project_metrics
from wayline.service.workflows.pair import pair


async def download(request: Request) -> Response:
    resources: Resources = request.state.resources
    actor = await actor_from(request)
    row, content = await records.download(resources.database, resources.evidence, actor, request.path_params["id"])
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(row.name)}",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "private, no-store",
    }
    return Response(content, media_type=row.media_type, headers=headers)


async def health(request: Request) -> Response:
    return PlainTextResponse(await request.state.health.report(), headers={"Cache-Control": "no-store"})


async def metrics(request: Request) -> Response:
    actor = await actor_from(request)
    async with request.state.resources.database.read() as db:
        families = await project_metrics(db, actor)
    families.append(await request.state.health.metrics())
    return StreamingResponse(text_of(families), media_type=MEDIA_TYPE)


async def exchange_code(request: Request) -> Response:
    """The bearer token is a pairing code, which opens nothing but this."""
    resources: Resources = request.state.resources
    code = request.headers.get("authorization", "").partition(" ")[2]
    async with resources.database.transaction() as db:
        enrolled = await pair(db, code, request.query_params.get("hostname", ""))
    return JSONResponse(enrolled.model_dump(), headers={"Cache-Control": "no-store"})


ROUTES = [
    Route("/evidence/{id}", download),
    Route("/healthz", health),
    Route("/metrics", metrics, middleware=[Middleware(GZipMiddleware, compresslevel=1)]),
    Route("/pair", exchange_code, methods=["POST"]),
]
