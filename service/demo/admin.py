"""The pages for the shop's managers, and the fault switch."""

from starlette.responses import Response

from wayline.service.demo.faults import DEFAULT_FAULT, DESCRIPTIONS
from wayline.service.demo.model import read_count
from wayline.service.demo.web import Call, page


def products(call: Call) -> Response:
    return call.show("admin_products", products=call.shop.products.values())


def add_product(call: Call) -> Response:
    return call.go("/admin/products", f"{call.shop.add_product(call.fields).name} is now on sale.")


def product(call: Call) -> Response:
    return call.show("admin_product", product=call.shop.product(call.fields["product"]))


def change_product(call: Call) -> Response:
    changed = call.shop.change_product(call.fields["product"], call.fields)
    return call.go("/admin/products", f"{changed.name} is saved.")


def orders(call: Call) -> Response:
    return call.show("admin_orders", orders=call.shop.orders)


def ship(call: Call) -> Response:
    order = call.shop.order(read_count(call.fields["number"]))
    call.shop.ship(order)
    return call.go("/admin/orders", f"Order {order.number} is on its way.")


def faults(call: Call) -> Response:
    return call.show("faults", faults=DESCRIPTIONS, planted=call.shop.fault, default=DEFAULT_FAULT)


def switch_fault(call: Call) -> Response:
    call.shop.switch_fault(call.fields["name"])
    return call.go("/faults")


ROUTES = [
    page("/admin", lambda call: call.go("/admin/products"), audience="manager"),
    page("/admin/products", products, audience="manager"),
    page("/admin/new-product", lambda call: call.show("admin_new_product"), add_product, audience="manager"),
    page("/admin/products/{product}", product, change_product, audience="manager"),
    page("/admin/orders", orders, ship, audience="manager"),
    page("/faults", faults, switch_fault),
]
