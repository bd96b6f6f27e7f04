from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from wayline.service.api.context import Resources
from wayline.service.workflows.pair import pair


async def exchange_code(request: Request) -> Response:
    """The bearer token is a pairing code, which opens nothing but this."""
    resources: Resources = request.state.resources
    code = request.headers.get("authorization", "").partition(" ")[2]
    async with resources.database.transaction() as db:
        enrolled = await pair(db, code, request.query_params.get("hostname", ""))
    return JSONResponse(enrolled.model_dump(), headers={"Cache-Control": "no-store"})


routes = [Route("/pair", exchange_code, methods=["POST"])]
