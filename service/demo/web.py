"""What every page of the shop shares: the visit, who may see it, and what happens when the shop says no."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import parse_qsl, quote

from jinja2 import Environment, FileSystemLoader
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from wayline.service.demo.model import CATEGORIES, FREE_DELIVERY_FROM, Account, Rejected, Visit, money
from wayline.service.demo.shop import Shop

COOKIE = "shop_visit"

_templates = Environment(loader=FileSystemLoader(Path(__file__).with_name("templates")), autoescape=True)
_templates.filters["money"] = money
_templates.globals |= {"categories": CATEGORIES, "free_delivery_from": FREE_DELIVERY_FROM}


class Fields(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return ""


@dataclass
class Call:
    """One request, with the fields of its path, query and body together."""

    shop: Shop
    visit: Visit
    fields: Fields

    @property
    def account(self) -> Account:
        if self.visit.account is None:
            raise Rejected("Sign in first.")
        return self.visit.account

    def show(self, template: str, status: int = 200, **values: object) -> Response:
        page = _templates.get_template(f"{template}.html").render(visit=self.visit, fields=self.fields, **values)
        self.visit.notice = self.visit.problem = ""
        return HTMLResponse(page, status, {"Cache-Control": "no-store"})

    def go(self, path: str, notice: str = "") -> Response:
        self.visit.notice = notice
        return RedirectResponse(path, 303)


View = Callable[[Call], Response]
Audience = Literal["anyone", "customer", "manager"]


def answer(request: Request, fields: dict[str, str], view: View) -> Response:
    shop: Shop = request.app.state.shop
    key, visit = shop.visit(request.cookies.get(COOKIE, ""))
    in_path = {name: str(value) for name, value in request.path_params.items()}
    response = view(Call(shop, visit, Fields({**request.query_params, **fields, **in_path})))
    response.set_cookie(COOKIE, key, httponly=True)
    return response


def page(path: str, show: View, submit: View | None = None, *, audience: Audience = "anyone") -> Route:
    """A page, and what its forms do. A rejected form shows the page again, with the reason."""

    async def endpoint(request: Request) -> Response:
        form = dict(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))
        action = submit if request.method == "POST" else None
        return answer(request, form, lambda call: _turn_away(call, audience, request) or _respond(call, show, action))

    return Route(path, endpoint, methods=["GET", "POST"] if submit else ["GET"])


def _turn_away(call: Call, audience: Audience, request: Request) -> Response | None:
    if audience != "anyone" and call.visit.account is None:
        return call.go(f"/sign-in?next={quote(request.url.path)}", "Sign in to go on.")
    if audience == "manager" and not call.account.is_manager:
        return call.show("refused", 403, title="Managers only", reason="This page is for the shop's managers.")
    return None


def _respond(call: Call, show: View, submit: View | None) -> Response:
    if submit:
        try:
            return submit(call)
        except Rejected as rejection:
            call.visit.problem = str(rejection)
    try:
        response = show(call)
    except Rejected as rejection:
        return call.show("refused", 404, title="Not found", reason=str(rejection))
    if submit:
        response.status_code = 422
    return response
