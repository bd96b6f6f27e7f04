"""The JSON API through which `Given` steps arrange the shop. Like the reset, it asks for no sign-in."""

import json
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from wayline.service.demo.faults import DEFAULT_FAULT
from wayline.service.demo.model import Order, Rejected, money, read_count, slug_of
from wayline.service.demo.web import Call, answer


def visit(call: Call) -> object:
    lines = call.shop.bill(call.visit.cart).lines
    email = call.visit.account.email if call.visit.account else None
    return {"email": email, "cart": {line.product.name: line.quantity for line in lines}}


def set_cart(call: Call) -> object:
    cart: dict[str, int] = {}
    for name, quantity in call.fields.items():
        call.shop.set_quantity(cart, call.shop.product(name), read_count(quantity))
    call.visit.cart = cart
    return visit(call)


def products(call: Call) -> object:
    on_sale = call.shop.products.values()
    return [{"name": product.name, "price": money(product.price), "stock": product.stock} for product in on_sale]


def put_product(call: Call) -> None:
    if slug_of(call.fields["name"]) in call.shop.products:
        call.shop.change_product(call.fields["name"], call.fields)
    else:
        call.shop.add_product(call.fields)


def delete_product(call: Call) -> None:
    call.shop.products.pop(slug_of(call.fields["name"]), None)


def put_account(call: Call) -> None:
    if call.fields["email"].lower() not in call.shop.accounts:
        call.shop.register(call.fields["name"], call.fields["email"], call.fields["password"])


def delete_account(call: Call) -> None:
    call.shop.accounts.pop(call.fields["email"].lower(), None)


def orders(call: Call) -> object:
    return [_order_json(order) for order in call.shop.orders]


def quote(call: Call) -> object:
    """What an order of the cheapest product would come to."""
    cheapest = sorted(call.shop.products.values(), key=lambda product: product.price)[:1]
    bill = call.shop.bill({product.slug: 1 for product in cheapest})
    return {"billed": money(bill.total), "charged": money(call.shop.charge(bill))}


def add_order(call: Call) -> object:
    if not (customer := call.shop.accounts.get(call.fields["email"].lower())):
        raise Rejected(f"There is no account for {call.fields['email']}.")
    cart = {call.shop.product(call.fields["product"]).slug: read_count(call.fields.get("quantity", "1"))}
    return _order_json(call.shop.place_order(customer, cart, "1 Test Street"))


def ship_order(call: Call) -> None:
    call.shop.ship(call.shop.order(int(call.fields["number"])))


def fault(call: Call) -> object:
    return {"name": call.shop.fault}


def put_fault(call: Call) -> object:
    call.shop.switch_fault(call.fields.get("name", DEFAULT_FAULT))
    return fault(call)


def _order_json(order: Order) -> object:
    items = {line.product.name: line.quantity for line in order.bill.lines}
    return {"number": order.number, "email": order.customer.email, "status": order.status, "items": items}


def _route(method: str, path: str, view: Callable[[Call], object]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            return answer(request, _fields(await request.body()), lambda call: JSONResponse(_or_empty(view(call))))
        except Rejected as rejection:
            return JSONResponse({"error": str(rejection)}, 422)

    return Route(path, endpoint, methods=[method])


def _or_empty(value: object) -> object:
    return {} if value is None else value


def _fields(body: bytes) -> dict[str, str]:
    try:
        return {name: "" if value is None else str(value) for name, value in json.loads(body or "{}").items()}
    except (ValueError, AttributeError):
        raise Rejected("Send a JSON object.") from None


ROUTES = [
    _route("POST", "/reset", lambda call: call.shop.reset()),
    _route("GET", "/api/visit", visit),
    _route("PUT", "/api/cart", set_cart),
    _route("GET", "/api/products", products),
    _route("PUT", "/api/products/{name}", put_product),
    _route("DELETE", "/api/products/{name}", delete_product),
    _route("PUT", "/api/accounts/{email}", put_account),
    _route("DELETE", "/api/accounts/{email}", delete_account),
    _route("GET", "/api/quote", quote),
    _route("GET", "/api/orders", orders),
    _route("POST", "/api/orders", add_order),
    _route("POST", "/api/orders/{number:int}/ship", ship_order),
    _route("GET", "/api/fault", fault),
    _route("PUT", "/api/fault", put_fault),
]
