"""What a script does to its target each time it runs."""

from wayline.service.core.shape import Shape


class TypedValue(Shape):
    step: str
    field: str
    value: str


class Write(Shape):
    step: str
    requests: list[str]
    """Each with its method and path."""


class Effects(Shape):
    typed_values: list[TypedValue] = []
    writes: list[Write] = []
    secrets: list[str] = []
    """The names that it gives to `app.secret`."""
