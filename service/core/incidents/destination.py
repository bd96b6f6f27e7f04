"""Where a channel leads. It is a secret, so no error repeats it."""

from pydantic import Field

from wayline.service.core.shape import Shape


class Destination(Shape):
    url: str = Field(repr=False)
    secret: str | None = Field(default=None, repr=False)
    """What a webhook's messages are signed with."""
