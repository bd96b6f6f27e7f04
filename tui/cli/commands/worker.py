"""Run agent and browser jobs."""

import contextlib
import logging
import signal

import click

from wayline.service.host import extras
from wayline.tui.cli.output import json_option, print_json
from wayline.tui.printing import progress


@click.command(epilog="Example: wayline worker --queue browser --concurrency 4")
@click.option(
    "--queue", "queues", type=click.Choice(["agent", "browser"]), multiple=True, help="Only these; default both."
)
@click.option("--concurrency", type=click.IntRange(1, 64), default=2, show_default=True, help="Jobs at once per queue.")
@json_option
def command(queues: tuple[str, ...], concurrency: int, as_json: bool) -> None:
    """Run agent and browser jobs from WAYLINE_DATABASE_URL and WAYLINE_REDIS_URL.

    When stopped, it hands its jobs back for another worker.
    """
    extras.require("server")
    import asyncio

    from wayline.service.db.database import Database
    from wayline.service.db.migrate import migrate
    from wayline.service.db.queue import Queue
    from wayline.service.storage.store import EvidenceStore
    from wayline.workers.tasks.worker import Worker

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    chosen = [Queue(name) for name in queues] or list(Queue)
    database, evidence = Database.from_settings(), EvidenceStore.from_settings()

    async def work() -> None:
        await migrate(database)
        working = asyncio.create_task(Worker(database, evidence).run(chosen, concurrency))
        for stop in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(stop, working.cancel)
        if as_json:
            print_json({"queues": chosen, "concurrency": concurrency})
        else:
            progress(f"Taking {' and '.join(chosen)} jobs")
        with contextlib.suppress(asyncio.CancelledError):
            await working
        await database.close()

    asyncio.run(work())
