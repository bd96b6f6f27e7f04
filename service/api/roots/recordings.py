import asyncio

from wayline.service.api.context import Info
from wayline.service.api.fields import Payload, described, mutation, object_type
from wayline.service.core.recordings.convert import convert_recording
from wayline.service.core.text import storable
from wayline.service.domains.access.actor import Right


@object_type
class MonitorImportChromePayload(Payload):
    """A recording as a monitor file."""

    text: str | None = described("The text of the monitor's file.", default=None)
    warnings: list[str] = described("What a person should settle before using the monitor.", default_factory=list)
    typed_values: list[str] = described(
        "The values that were typed in the recording, and now stand in the file.", default_factory=list
    )


@object_type
class Mutation:
    @mutation
    async def monitor_import_chrome(self, info: Info, name: str, recording: str) -> MonitorImportChromePayload:
        """Converts the text of a JSON export of Chrome's Recorder, without its passwords. Nothing is stored."""
        info.context.actor.require(Right.DRAFT)
        imported = await asyncio.to_thread(convert_recording, name, storable(recording).encode())
        return MonitorImportChromePayload(
            text=imported.text, warnings=imported.warnings, typed_values=imported.typed_values
        )
