"""Shorthand for declaring the schema. Docstrings become descriptions."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast, dataclass_transform

import strawberry
from strawberry.extensions import FieldExtension
from strawberry.extensions.field_extension import AsyncExtensionResolver

from wayline.service.core.errors import BadFiles, WaylineError

T = TypeVar("T")


def described(description: str, **options: Any) -> Any:
    return strawberry.field(description=description, **options)


def column(description: str) -> Any:
    """A field of a `Backed` type that is its row's attribute of the same name. A test holds it to that."""
    declared = strawberry.field(description=description, metadata={"column": True})
    declared.init = declared.repr = declared.compare = False
    return declared


@dataclass_transform(kw_only_default=True, field_specifiers=(described,))
def object_type(cls: type[T]) -> type[T]:
    return strawberry.type(cls, description=inspect.getdoc(cls))


@dataclass_transform(kw_only_default=True, field_specifiers=(described,))
def input_type(cls: type[T]) -> type[T]:
    return strawberry.input(cls, description=inspect.getdoc(cls))


def field(resolver: Callable[..., Any]) -> Any:
    return strawberry.field(resolver, description=inspect.getdoc(resolver))


def subscription(resolver: Callable[..., Any]) -> Any:
    return strawberry.subscription(resolver, description=inspect.getdoc(resolver))


def mutation(resolver: Callable[..., Any]) -> Any:
    """The resolver returns a `Payload`; a `WaylineError` that it raises becomes that payload's `errors`."""
    return strawberry.field(resolver, description=inspect.getdoc(resolver), extensions=[_ErrorsInPayload()])


class Backed:
    """A type that stands for a row, or any other record, which it holds as `row`."""

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name == "row" or name.startswith("_"):
                raise AttributeError(name)
            return getattr(self.row, name)


@object_type
class UserError:
    """Why a mutation changed nothing."""

    code: str = described("The kind of error: BAD_INPUT, NOT_FOUND, CONFLICT, REFUSED, FORBIDDEN or BROKEN.")
    message: str = described("The error's cause, and the way on.")
    field: str | None = described("The argument at fault.", default=None)
    path: str | None = described("The file at fault.", default=None)
    line: int | None = described("The line at fault in the file at `path`.", default=None)
    column: int | None = described("The column at fault in `line`.", default=None)


@object_type
class Payload:
    errors: list[UserError] = described(
        "Why the mutation changed nothing; empty when it was carried out.", default_factory=list
    )


class _ErrorsInPayload(FieldExtension):
    async def resolve_async(
        self, next_: AsyncExtensionResolver, source: Any, info: strawberry.Info, **given: Any
    ) -> Any:
        try:
            return await next_(source, info, **given)
        except WaylineError as error:
            return cast(type[Payload], info.return_type)(errors=_user_errors(error))


def _user_errors(error: WaylineError) -> list[UserError]:
    if not isinstance(error, BadFiles):
        return [UserError(code=error.code, message=error.message, field=error.field)]
    return [
        UserError(code=error.code, message=fault.message, path=fault.path, line=fault.line, column=fault.column)
        for fault in error.problems
    ]


@object_type
class Action:
    """Something that may be done to an object, judged for the caller by the rule that its mutation applies."""

    name: str = described("What the action does, such as `approve`.")
    enabled: bool = described("Whether the caller can do the action now.")
    reason: str | None = described("Why the caller cannot do the action; null if it is enabled.")


def actions_from(**refusals: WaylineError | None) -> list[Action]:
    return [Action(name=name, enabled=not why, reason=why.message if why else None) for name, why in refusals.items()]
