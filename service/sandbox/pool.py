"""Sandbox processes that serve one script after another, since starting one costs more than a short script does."""

from wayline.service.sandbox.sandbox import Sandbox


class SandboxPool:
    def __init__(self, most_idle: int) -> None:
        self._most_idle = most_idle
        self._idle: list[Sandbox] = []

    async def take(self, library: str) -> Sandbox:
        """A sandbox with a JavaScript runtime of its own, in which nothing is left of an earlier script."""
        while self._idle:
            if (sandbox := self._idle.pop()).alive:
                await sandbox.renew(library)
                return sandbox
        return await Sandbox.start(library)

    async def give_back(self, sandbox: Sandbox) -> None:
        """A script that was cut short has lost its process, so a sandbox that is alive is idle."""
        if sandbox.alive and len(self._idle) < self._most_idle:
            self._idle.append(sandbox)
        else:
            await sandbox.close()

    async def close(self) -> None:
        self._most_idle = 0
        while self._idle:
            await self._idle.pop().close()
