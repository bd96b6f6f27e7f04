import sqlalchemy as sa
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route


async def health(request: Request) -> Response:
    async with request.state.resources.database.read() as db:
        await db.execute(sa.select(1))
    return PlainTextResponse("ok")


routes = [Route("/healthz", health)]
