"""Turns the service's error codes back into the errors that they stand for."""

from collections.abc import Mapping, Sequence

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import members
from wayline.service.client.operations.common import PayloadError
from wayline.service.client.operations.jobs import JobRow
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


def from_graphql(error: Mapping[str, object]) -> WaylineError:
    """The error that a GraphQL error stands for. One without a code means that the operation is not valid."""
    code = members(error.get("extensions")).get("code", BadInput.code)
    return _coded(str(code), str(error["message"]))


def from_payload(found: Sequence[PayloadError]) -> WaylineError:
    first = found[0]
    if first.get("path"):
        return BadFiles(
            Problem(error["path"] or "", error["message"], error["line"], error["column"]) for error in found
        )
    return _coded(first["code"], "\n".join(error["message"] for error in found), first.get("field"))


def from_job(job: JobRow) -> WaylineError:
    """Why a job failed, which may be a rule or a conflict as well as something broken."""
    code = members(job["outcome"]).get("code", Broken.code)
    return _coded(str(code), f"the job {job['id'][:8]} failed: {job['error']}")


def _coded(code: str, message: str, field: str | None = None) -> WaylineError:
    error = _BY_CODE.get(code, Refused)(message, field=field)
    error.code = code
    return error
