"""Generated from shipping.graphql by `make schema`. Do not edit."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Unpack

from typing_extensions import ReadOnly, TypedDict

from wayline.service.client.operation import Call


class EarlierPromotion(TypedDict):
    name: ReadOnly[str | None]
    target: ReadOnly[str | None]
    interval: ReadOnly[str | None]
    timeout: ReadOnly[str | None]
    owner: ReadOnly[str | None]
    selector: ReadOnly[object | None]


class ShippingReply(TypedDict):
    model: ReadOnly[str | None]
    testTarget: ReadOnly[str | None]
    suite: ReadOnly[str | None]
    promotions: ReadOnly[Sequence[EarlierPromotion]]


class ShippingVariables(TypedDict):
    id: str


class _Shipping(str):
    def __call__(self, **variables: Unpack[ShippingVariables]) -> Call[ShippingReply]:
        return Call(self, variables)


SHIPPING = _Shipping('query Shipping($id:ID!){shipping(journeyId:$id){model testTarget suite promotions{...EarlierPromotion}}} fragment EarlierPromotion on PromotionSettings{name target interval timeout owner selector}')
