"""A `column()` field has no resolver for mypy to check, so these tests hold it to what its row has."""

import enum
import inspect
import types
import typing
from uuid import UUID

import pytest
import sqlalchemy as sa
import strawberry
from sqlalchemy.orm import Mapped
from strawberry.scalars import JSON, Base64

from wayline.service.api.fields import Backed
from wayline.service.api.schema import schema
from wayline.service.db.tables.monitors import Run

# The type that a field has in the schema, and the types of a row's values that it can show.
SHOWS = {strawberry.ID: (UUID, str), str: (str,), Base64: (bytes,)}


def without_none(hint):
    """The hint's type without its wrappers, and whether it allows None."""
    origin = typing.get_origin(hint)
    if origin in (Mapped, typing.Annotated):
        return without_none(typing.get_args(hint)[0])
    if origin in (typing.Union, types.UnionType):
        (inner,) = [part for part in typing.get_args(hint) if part is not type(None)]
        return without_none(inner)[0], True
    return hint, False


def held_by(row, name):
    """The type of a row's attribute, and whether it can be null. For a table's column, the table says that."""
    attribute = inspect.getattr_static(row, name, None)
    if isinstance(attribute, property):
        return without_none(typing.get_type_hints(attribute.fget)["return"])
    owner = next((cls for cls in row.__mro__ if name in inspect.get_annotations(cls)), None)
    assert owner, f"{row.__name__} has no {name}"
    held, nullable = without_none(inspect.get_annotations(owner, eval_str=True)[name])
    table = getattr(row, "__table__", None)
    if isinstance(table, sa.Table) and name in table.columns:
        return held, table.columns[name].nullable
    return held, nullable


def shows(shown, held):
    if shown is JSON or shown is held:
        return True
    if typing.get_origin(shown) is list:
        if typing.get_origin(held) not in (list, tuple):
            return False
        return fault_between(typing.get_args(shown)[0], *without_none(typing.get_args(held)[0])) is None
    if typing.get_origin(held) is typing.Literal:
        return shown is str or (issubclass(shown, enum.Enum) and set(typing.get_args(held)) <= set(shown))
    return isinstance(held, type) and issubclass(held, SHOWS.get(shown, ()))


def fault_of(hint, row, name):
    return fault_between(hint, *held_by(row, name))


def fault_between(hint, held, nullable):
    shown, optional = without_none(hint)
    if not shows(shown, held):
        return "type"
    return "nullability" if optional != nullable else None


def column_fields():
    for name, declared in schema.schema_converter.type_map.items():
        cls = getattr(declared.definition, "origin", None)
        if inspect.isclass(cls) and issubclass(cls, Backed) and name != "InboxItem":  # a union of queries
            hints = inspect.get_annotations(cls, eval_str=True)
            row, _ = without_none(hints["row"])
            for field in declared.definition.fields:
                if field.metadata.get("column"):
                    label = f"{name}.{field.python_name}"
                    column = "id" if label == "RecentResult.run_id" else field.python_name
                    yield label, hints[field.python_name], Run if name == "RecentResult" else row, column


def test_each_column_field_has_the_name_type_and_nullability_of_its_row():
    faults = {label: fault_of(hint, row, name) for label, hint, row, name in column_fields()}
    assert faults["Run.started_at"] is None
    assert {label: fault for label, fault in faults.items() if fault} == {
        # A 64-bit number, which GraphQL's Int cannot hold.
        "Event.cursor": "type",
        # Only a monitor that has these has a MonitorSource.
        "MonitorSource.journey_name": "nullability",
        "MonitorSource.journey_version": "nullability",
    }


def test_a_field_that_differs_from_its_table_is_found():
    assert fault_of(str, Run, "duration_ms") == "type"
    assert fault_of(str, Run, "error") == "nullability"
    assert fault_of(int | None, Run, "duration_ms") == "nullability"
    with pytest.raises(AssertionError, match="Run has no took"):
        fault_of(int, Run, "took")
