from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wayline.service.api.context import actor_from


async def metrics(request: Request) -> Response:
    # A service that nobody scrapes never loads the Prometheus client.
    from wayline.service.views.metrics import exposition

    actor = await actor_from(request)
    async with request.state.resources.database.read() as db:
        return Response(await exposition(db, actor), media_type="text/plain; version=0.0.4; charset=utf-8")


routes = [Route("/metrics", metrics)]
