"""Bugs that can be switched on in the shop, to see a test or a monitor catch them."""

import json
from contextlib import closing
from enum import StrEnum
from http.client import HTTPConnection
from urllib.parse import urlsplit

from wayline.service.core.errors import Broken


class Fault(StrEnum):
    OVERCHARGE = "overcharge"
    EMPTY_SEARCH = "empty-search"
    LOST_ORDER = "lost-order"
    STOCK_DRIFT = "stock-drift"


DEFAULT_FAULT = Fault.OVERCHARGE
DESCRIPTIONS = {
    Fault.OVERCHARGE: "An order is charged for delivery twice.",
    Fault.EMPTY_SEARCH: "Search finds nothing.",
    Fault.LOST_ORDER: "The newest order is missing from a customer's history.",
    Fault.STOCK_DRIFT: "An order takes nothing out of stock.",
}


def plant_fault(shop_url: str, fault: Fault | None = DEFAULT_FAULT) -> None:
    """Switch a running shop to this fault, or with `None` to none."""
    try:
        with closing(HTTPConnection(urlsplit(shop_url).netloc, timeout=10)) as connection:
            connection.request("PUT", "/api/fault", json.dumps({"name": fault}))
            status = connection.getresponse().status
    except OSError as error:
        raise Broken(f"the demo shop at {shop_url} does not answer: {error}") from None
    if status != 200:
        raise Broken(f"the demo shop at {shop_url} refused the fault {fault} with status {status}")
