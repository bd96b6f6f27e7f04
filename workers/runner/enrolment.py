"""Finds out which runner a token makes this, and remembers it, so that it can start while the service is down."""

import asyncio
import hashlib
import json
import logging
import re
import socket
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import Field

from wayline.service.client.address import Address
from wayline.service.client.client import Client
from wayline.service.client.operations.access import TOKEN_CREATE, VIEWER, ViewerReply
from wayline.service.core.errors import BadInput, Broken, Forbidden
from wayline.service.core.shape import Shape
from wayline.workers.runner.calls import RETRY_SECONDS, in_time
from wayline.workers.runner.folder import ENROLMENT, Folder, folder_for, folders_of


class Enrolment(Shape):
    format: Literal[1] = 1
    fingerprint: str
    """A hash of the token, project and name that the runner was started with."""
    name: str
    project: str
    token: str | None = Field(default=None, repr=False)
    """The runner's own token, if it was started with an admin's."""

    def address(self, given: Address) -> Address:
        return replace(given, token=self.token or given.token, project=self.project)


async def enrol(home: Path, address: Address, name: str | None) -> tuple[Enrolment, Folder]:
    fingerprint = hashlib.sha256(json.dumps([address.token, address.project, name]).encode()).hexdigest()
    for folder in folders_of(home):
        if (known := folder.read(ENROLMENT, Enrolment)) and known.fingerprint == fingerprint:
            return known, folder
    async with Client(address) as client:
        viewer = await _who_am_i(client)
        name, token = await _identity(client, viewer, name)
    enrolment = Enrolment(fingerprint=fingerprint, name=name, project=viewer["project"]["name"], token=token)
    folder = folder_for(home, viewer["project"]["id"], name)
    folder.keep(ENROLMENT, enrolment.model_dump_json())
    return enrolment, folder


async def _who_am_i(client: Client) -> ViewerReply:
    warned = False
    while True:
        try:
            return await in_time(client.get(VIEWER()))
        except Broken as error:
            if not warned:
                logging.getLogger(__name__).warning("waiting to enrol: %s", error)
            warned = True
            await asyncio.sleep(RETRY_SECONDS)


async def _identity(client: Client, viewer: ViewerReply, name: str | None) -> tuple[str, str | None]:
    """The runner's name, and the token that was issued to it if it was started with an admin's."""
    handle = viewer["handle"]
    role = viewer["role"].lower()
    if role == "admin":
        name = name or re.sub(r"[^A-Za-z0-9._-]", "-", socket.gethostname())[:64]
        created = await client.mutate(TOKEN_CREATE(handle=name, role="RUNNER"))
        return name, created["secret"]
    if role != "runner":
        remedy = "an admin makes one with `wayline token create NAME --role runner`"
        raise Forbidden(f"WAYLINE_TOKEN has the role {role}, but a runner needs a runner's token; {remedy}")
    if name not in {None, handle}:
        raise BadInput(f"--name is {name}, but a runner is named after its token, which is for {handle}")
    return handle, None
