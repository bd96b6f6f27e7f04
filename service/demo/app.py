"""The demo shop as a Starlette application."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from wayline.service.demo import admin, seeding, storefront
from wayline.service.demo.shop import Shop


def create_app() -> Starlette:
    app = Starlette(
        routes=[
            *storefront.ROUTES,
            *admin.ROUTES,
            *seeding.ROUTES,
            Route("/healthz", PlainTextResponse("ok")),
            Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
        ]
    )
    app.state.shop = Shop()
    return app
