"""The shapes that many replies have in common."""

from collections.abc import Sequence

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operations.common import ActionState


class Identified(TypedDict):
    id: ReadOnly[str]


class Named(Identified):
    name: ReadOnly[str]


class WithActions(TypedDict):
    """An object that was read with what the user may do to it."""

    actions: ReadOnly[Sequence[ActionState]]
