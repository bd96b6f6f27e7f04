"""The pages for visitors and customers."""

import re

from starlette.responses import Response

from wayline.service.demo.model import Order, read_count
from wayline.service.demo.web import Call, page


def catalogue(call: Call) -> Response:
    return call.show("catalogue", products=call.shop.search(call.fields["q"], call.fields["category"]))


def product(call: Call) -> Response:
    return call.show("product", product=call.shop.product(call.fields["product"]))


def add_to_cart(call: Call) -> Response:
    chosen = call.shop.product(call.fields["product"])
    quantity = call.visit.cart.get(chosen.slug, 0) + read_count(call.fields["quantity"])
    call.shop.set_quantity(call.visit.cart, chosen, quantity)
    return call.go("/cart", f"{chosen.name} is in your cart.")


def cart(call: Call) -> Response:
    return call.show("cart", bill=call.shop.bill(call.visit.cart))


def change_cart(call: Call) -> Response:
    chosen = call.shop.product(call.fields["product"])
    call.shop.set_quantity(call.visit.cart, chosen, read_count(call.fields["quantity"]))
    return call.go("/cart", "Your cart is updated.")


def checkout(call: Call) -> Response:
    return call.show("checkout", bill=call.shop.bill(call.visit.cart))


def place_order(call: Call) -> Response:
    placed = call.shop.place_order(call.account, call.visit.cart, call.fields["address"])
    call.visit.cart.clear()
    return call.go(f"/orders/{placed.number}", "Thank you. Your order is confirmed.")


def orders(call: Call) -> Response:
    return call.show("orders", orders=call.shop.history(call.account))


def order(call: Call) -> Response:
    return call.show("order", order=_own_order(call))


def cancel_order(call: Call) -> Response:
    chosen = _own_order(call)
    call.shop.cancel(chosen)
    return call.go("/orders", f"Order {chosen.number} is cancelled.")


def _own_order(call: Call) -> Order:
    return call.shop.order(int(call.fields["number"]), call.account)


def register(call: Call) -> Response:
    call.visit.account = call.shop.register(call.fields["name"], call.fields["email"], call.fields["password"])
    return call.go("/", f"Welcome, {call.account.name}. Your account is ready.")


def sign_in(call: Call) -> Response:
    call.visit.account = call.shop.sign_in(call.fields["email"], call.fields["password"])
    onward = call.fields["next"] if re.fullmatch(r"(/\w+)+", call.fields["next"]) else "/"
    return call.go(onward, f"Welcome back, {call.account.name}.")


def sign_out(call: Call) -> Response:
    call.visit.account = None
    call.visit.cart.clear()
    return call.go("/", "You are signed out.")


ROUTES = [
    page("/", catalogue),
    page("/products/{product}", product, add_to_cart),
    page("/cart", cart, change_cart),
    page("/checkout", checkout, place_order, audience="customer"),
    page("/orders", orders, audience="customer"),
    page("/orders/{number:int}", order, cancel_order, audience="customer"),
    page("/register", lambda call: call.show("register"), register),
    page("/sign-in", lambda call: call.show("sign_in"), sign_in),
    page("/sign-out", lambda call: call.go("/"), sign_out),
]
