"""Run one replica of the GraphQL service."""

import click

from wayline.service.host import extras, settings
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import progress


@click.command(
    epilog="Example: WAYLINE_DATABASE_URL=postgresql://db/wayline WAYLINE_REDIS_URL=redis://db wayline serve"
)
@click.option("--host", default="127.0.0.1", envvar="WAYLINE_HOST", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), help="In place of WAYLINE_PORT.")
@json_option
def command(host: str, port: int | None, as_json: bool) -> None:
    """Run one replica of the GraphQL service against WAYLINE_DATABASE_URL and WAYLINE_REDIS_URL.

    It migrates the database first, and keeps an admin token in WAYLINE_HOME/token.
    """
    extras.require("server")
    import uvloop

    from wayline.service.api.serve import listen, serve

    listener = listen(host, settings.port() if port is None else port)
    url = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"

    def announce(token: str) -> None:
        if as_json:
            print_json({"url": url, "token": token})
        else:
            progress(f"Serving {url}/graphql")

    uvloop.run(serve(listener, announce))
