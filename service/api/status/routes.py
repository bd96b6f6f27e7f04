"""The routes of a status page. They take no token."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wayline.service.api.status.cache import FRESH_SECONDS, StatusCache
from wayline.service.api.status.render import Rendered
from wayline.service.core.errors import NotFound
from wayline.service.core.limits import MAX_NAME

_HEADERS = {
    "Cache-Control": f"public, max-age={FRESH_SECONDS}",
    "Access-Control-Allow-Origin": "*",
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    "X-Content-Type-Options": "nosniff",
}


async def page(request: Request) -> Response:
    return Response((await _rendered(request)).html, media_type="text/html", headers=_HEADERS)


async def as_json(request: Request) -> Response:
    return Response((await _rendered(request)).json, media_type="application/json", headers=_HEADERS)


async def badge(request: Request) -> Response:
    found = (await _rendered(request)).badges.get(request.query_params.get("monitor", ""))
    if not found:
        raise NotFound("the status page lists no monitor of that name")
    return Response(found, media_type="image/svg+xml", headers=_HEADERS)


async def _rendered(request: Request) -> Rendered:
    """A project without a page looks like one that does not exist."""
    cache: StatusCache = request.state.status_pages
    if rendered := await cache.get(request.path_params["project"][:MAX_NAME]):
        return rendered
    raise NotFound("there is no status page here; a project lists its monitors under [statusPage] in wayline.toml")


STATUS_ROUTES = [
    Route("/status/{project}.json", as_json),
    Route("/status/{project}", page),
    Route("/status/{project}/badge.svg", badge),
]
