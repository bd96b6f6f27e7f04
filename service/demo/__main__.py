"""`python -m wayline.service.demo PORT` serves the shop on loopback."""

import click
import uvicorn

from wayline.service.demo.app import create_app


@click.command()
@click.argument("port", type=click.IntRange(1, 65535))
def serve(port: int) -> None:
    """Serve the demo shop on 127.0.0.1:PORT."""
    uvicorn.run(create_app(), port=port, ws="none", lifespan="off", access_log=False, timeout_graceful_shutdown=1)


if __name__ == "__main__":
    serve()
