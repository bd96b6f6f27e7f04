"""What the shop deals in. Money is in cents."""

import re
from dataclasses import dataclass, field
from typing import Literal

DELIVERY = 490
FREE_DELIVERY_FROM = 5000
CATEGORIES = ("Kitchen", "Outdoors", "Stationery")


class Rejected(Exception):
    """The shop says no, in words for whoever asked."""


@dataclass
class Product:
    name: str
    category: str
    price: int
    stock: int
    description: str = ""

    @property
    def slug(self) -> str:
        return slug_of(self.name)


@dataclass(frozen=True)
class Account:
    name: str
    email: str
    password: str
    is_manager: bool = False


@dataclass(frozen=True)
class Line:
    product: Product
    quantity: int
    price: int

    @property
    def total(self) -> int:
        return self.price * self.quantity


@dataclass(frozen=True)
class Bill:
    lines: list[Line]

    @property
    def goods(self) -> int:
        return sum(line.total for line in self.lines)

    @property
    def delivery(self) -> int:
        return 0 if self.goods >= FREE_DELIVERY_FROM else DELIVERY

    @property
    def total(self) -> int:
        return self.goods + self.delivery


@dataclass
class Order:
    number: int
    customer: Account
    address: str
    bill: Bill
    charged: int
    status: Literal["Paid", "Shipped", "Cancelled"] = "Paid"


@dataclass
class Visit:
    """One browser's state."""

    account: Account | None = None
    cart: dict[str, int] = field(default_factory=dict)
    notice: str = ""
    problem: str = ""


def slug_of(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower()))


def money(cents: int) -> str:
    return f"${cents // 100}.{cents % 100:02}"


def read_price(text: str) -> int:
    if not (found := re.fullmatch(r"\$?(\d{1,6})(?:\.(\d\d?))?", text.strip())):
        raise Rejected("Enter a price such as 12.50.")
    return int(found[1]) * 100 + int((found[2] or "").ljust(2, "0"))


def read_count(text: str) -> int:
    if not re.fullmatch(r"\d{1,6}", text.strip()):
        raise Rejected("Enter a whole number.")
    return int(text)
