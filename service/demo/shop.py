"""The shop's rules. It keeps everything in memory."""

import re
import secrets
from collections import deque
from collections.abc import Mapping
from itertools import count

from wayline.service.demo import seed
from wayline.service.demo.faults import Fault
from wayline.service.demo.model import (
    CATEGORIES,
    Account,
    Bill,
    Line,
    Order,
    Product,
    Rejected,
    Visit,
    read_count,
    read_price,
    slug_of,
)

# A monitor may shop here every minute for weeks.
_VISITS_KEPT = 1000
_ORDERS_KEPT = 200


class Shop:
    def __init__(self) -> None:
        self.fault: Fault | None = None
        self.reset()

    def reset(self) -> None:
        """Puts the shop's data back as it started. A planted fault stays, as a real bug would."""
        self.products = {product.slug: product for product in seed.products()}
        self.accounts = {account.email: account for account in seed.ACCOUNTS}
        self.orders: deque[Order] = deque(maxlen=_ORDERS_KEPT)
        self._visits: dict[str, Visit] = {}
        self._numbers = count(1001)

    def switch_fault(self, name: str) -> None:
        if name and name not in list(Fault):
            raise Rejected(f"There is no fault {name}; there are {', '.join(Fault)}.")
        self.fault = Fault(name) if name else None

    def visit(self, key: str) -> tuple[str, Visit]:
        """The visit with this key, or a new one with its new key."""
        if key not in self._visits:
            key = secrets.token_urlsafe(16)
        self._visits[key] = self._visits.pop(key, Visit())
        if len(self._visits) > _VISITS_KEPT:
            del self._visits[next(iter(self._visits))]
        return key, self._visits[key]

    def search(self, words: str, category: str) -> list[Product]:
        if words and self.fault is Fault.EMPTY_SEARCH:
            return []
        return [
            product
            for product in self.products.values()
            if category in {"", product.category}
            and all(word in f"{product.name} {product.description}".casefold() for word in words.casefold().split())
        ]

    def product(self, name: str) -> Product:
        if slug_of(name) not in self.products:
            raise Rejected(f"We do not sell {name}.")
        return self.products[slug_of(name)]

    def add_product(self, fields: Mapping[str, str]) -> Product:
        name = fields.get("name", "").strip()
        category = fields.get("category", "")
        if not slug_of(name):
            raise Rejected("Enter a name.")
        if slug_of(name) in self.products:
            raise Rejected(f"{name} is already in the catalogue.")
        if category not in CATEGORIES:
            raise Rejected("Choose a category.")
        price = read_price(fields.get("price", ""))
        stock = read_count(fields.get("stock", ""))
        product = self.products[slug_of(name)] = Product(name, category, price, stock, fields.get("description", ""))
        return product

    def change_product(self, name: str, fields: Mapping[str, str]) -> Product:
        product = self.product(name)
        price = read_price(fields["price"]) if "price" in fields else product.price
        stock = read_count(fields["stock"]) if "stock" in fields else product.stock
        product.price, product.stock = price, stock
        return product

    def register(self, name: str, email: str, password: str) -> Account:
        email = email.strip().lower()
        if not name.strip():
            raise Rejected("Enter your name.")
        if not re.fullmatch(r"[^@\s]+@[^@\s]+", email):
            raise Rejected("Enter an email address.")
        if email in self.accounts:
            raise Rejected("That email address already has an account.")
        if len(password) < 8:
            raise Rejected("Choose a password of at least 8 characters.")
        self.accounts[email] = Account(name.strip(), email, password)
        return self.accounts[email]

    def sign_in(self, email: str, password: str) -> Account:
        account = self.accounts.get(email.strip().lower())
        if account is None or account.password != password:
            raise Rejected("The email address or password is wrong.")
        return account

    def set_quantity(self, cart: dict[str, int], product: Product, quantity: int) -> None:
        _check_stock(product, quantity)
        if quantity:
            cart[product.slug] = quantity
        else:
            cart.pop(product.slug, None)

    def bill(self, cart: Mapping[str, int]) -> Bill:
        held = [(self.products[slug], quantity) for slug, quantity in cart.items() if slug in self.products]
        return Bill([Line(product, quantity, product.price) for product, quantity in held])

    def charge(self, bill: Bill) -> int:
        return bill.total + (bill.delivery if self.fault is Fault.OVERCHARGE else 0)

    def place_order(self, customer: Account, cart: Mapping[str, int], address: str) -> Order:
        bill = self.bill(cart)
        if not bill.lines:
            raise Rejected("Your cart is empty.")
        if not address.strip():
            raise Rejected("Enter a delivery address.")
        for line in bill.lines:
            _check_stock(line.product, line.quantity)
        if self.fault is not Fault.STOCK_DRIFT:
            for line in bill.lines:
                line.product.stock -= line.quantity
        self.orders.appendleft(Order(next(self._numbers), customer, address.strip(), bill, self.charge(bill)))
        return self.orders[0]

    def order(self, number: int, asker: Account | None = None) -> Order:
        for order in self.orders:
            if order.number == number and asker in {None, order.customer}:
                return order
        raise Rejected(f"There is no order {number}.")

    def history(self, customer: Account) -> list[Order]:
        orders = [order for order in self.orders if order.customer == customer]
        return orders[1:] if self.fault is Fault.LOST_ORDER else orders

    def ship(self, order: Order) -> None:
        _check_open(order)
        order.status = "Shipped"

    def cancel(self, order: Order) -> None:
        _check_open(order)
        order.status = "Cancelled"
        for line in order.bill.lines:
            line.product.stock += line.quantity


def _check_stock(product: Product, quantity: int) -> None:
    if quantity > product.stock:
        raise Rejected(f"We have only {product.stock} of {product.name} left.")


def _check_open(order: Order) -> None:
    if order.status != "Paid":
        raise Rejected(f"Order {order.number} has already been {order.status.lower()}.")
