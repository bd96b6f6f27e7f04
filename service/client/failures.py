"""From the service's error codes back to the errors that they stand for."""

from collections.abc import Mapping, Sequence
from typing import Any

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operations.common import PayloadError
from wayline.service.core import errors
from wayline.service.core.errors import BadFiles, BadInput, Broken, Problem, Refused, WaylineError


class Unreachable(Broken):
    """No answer came. Whether a mutation was carried out is not known."""


class Payload(TypedDict):
    """What every mutation returns, beside its object."""

    errors: ReadOnly[Sequence[PayloadError]]


_BY_CODE: dict[str, type[WaylineError]] = {
    kind.code: kind
    for kind in (errors.NotFound, errors.Conflict, errors.Forbidden, errors.Unauthenticated, BadInput, Broken)
}


def from_graphql(error: Mapping[str, Any]) -> WaylineError:
    """An error without a code is the schema's own: the operation is not valid."""
    return _coded((error.get("extensions") or {}).get("code", BadInput.code), error["message"])


def from_payload(found: Sequence[PayloadError]) -> WaylineError:
    first = found[0]
    if first.get("path"):
        return BadFiles(
            Problem(error["path"] or "", error["message"], error["line"], error["column"]) for error in found
        )
    return _coded(first["code"], "\n".join(error["message"] for error in found), first.get("field"))


def from_job(job: Mapping[str, Any]) -> WaylineError:
    """Why a job failed, which may be a rule or a conflict as well as something broken."""
    return _coded((job["outcome"] or {}).get("code", Broken.code), f"the job {job['id'][:8]} failed: {job['error']}")


def _coded(code: str, message: str, field: str | None = None) -> WaylineError:
    error = _BY_CODE.get(code, Refused)(message, field=field)
    error.code = code
    return error
