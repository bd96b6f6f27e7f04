from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wayline.service.api.context import Resources, actor_from
from wayline.service.domains.evidence import records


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


routes = [Route("/evidence/{id}", download)]
