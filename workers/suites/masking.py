"""Masks this host's secrets in what a team's suite reports. A suite asks for none by name, so all are masked."""

import zipfile
import zlib

from wayline.service.core.results.model import Attachment, ScenarioResult, StepError, StepResult
from wayline.service.host.secret_values import every_value
from wayline.workers.browser.secrets import Secrets

_ZIP = b"PK\x03\x04"


def host_secrets() -> Secrets:
    secrets = Secrets()
    secrets.hide(*every_value())
    return secrets


def masked_error(error: StepError, secrets: Secrets) -> StepError:
    return error.model_copy(update={"message": secrets.mask(error.message)})


def masked_scenario(scenario: ScenarioResult, secrets: Secrets) -> ScenarioResult:
    """The scenario with its errors, output and attachments masked.

    A picture cannot be painted over, so there is none if a text that the suite attached holds a secret.
    """
    if not secrets.values:
        return scenario
    texts = [piece for part in scenario.parts for piece in part.attachments if _is_text(piece)]
    is_shown = any(secrets.found_in(piece.content.decode(errors="replace")) for piece in texts)
    parts = [_masked_part(part, secrets, keep_pictures=not is_shown) for part in scenario.parts]
    error = scenario.error and masked_error(scenario.error, secrets)
    return scenario.model_copy(update={"parts": parts, "error": error})


def with_masked_titles(scenario: ScenarioResult, secrets: Secrets) -> ScenarioResult:
    """For a test that no feature file holds, whose code may have put anything into its titles."""
    parts = [part.model_copy(update={"text": secrets.mask(part.text)}) for part in scenario.parts]
    return scenario.model_copy(update={"name": secrets.mask(scenario.name), "parts": parts})


def _masked_part(part: StepResult, secrets: Secrets, *, keep_pictures: bool) -> StepResult:
    attachments = [
        Attachment(name=secrets.mask(piece.name), media_type=piece.media_type, content=content)
        for piece in part.attachments
        if (content := _masked_content(piece, secrets, keep_pictures=keep_pictures))
    ]
    error = part.error and masked_error(part.error, secrets)
    return part.model_copy(update={"error": error, "output": secrets.mask(part.output), "attachments": attachments})


def _is_text(piece: Attachment) -> bool:
    return piece.media_type.startswith(("text/", "application/json"))


def _masked_content(piece: Attachment, secrets: Secrets, *, keep_pictures: bool) -> bytes | None:
    if _is_text(piece):
        return secrets.mask_bytes(piece.content)
    if piece.content.startswith(_ZIP):
        return _masked_trace(piece.content, secrets)
    return piece.content if keep_pictures else None


def _masked_trace(archive: bytes, secrets: Secrets) -> bytes | None:
    """A zip that cannot be read as a trace is left out."""
    from wayline.workers.browser.trace import mask_trace

    try:
        return mask_trace(archive, secrets, ())
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError):
        return None
