"""Tells a request that saves something from one that only signs in, asks or measures."""

import json
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from urllib.parse import parse_qs, unquote_plus, urlsplit

from wayline.workers.engine_api.conduct import FormField, Purpose

READING_METHODS = {"GET", "HEAD", "OPTIONS"}

_SIGNS_IN = re.compile(r"(log|sign)[-_]?(in|on|out|off)|authenticate|token", re.IGNORECASE)
_SIGNS_OUT = re.compile(r"(log|sign)[-_]?(out|off)|sessions?", re.IGNORECASE)
_NAMES_SIGNING_IN = re.compile(r"(log|sign)[-_]?in|token", re.IGNORECASE)
_CHANGES_AN_ACCOUNT = re.compile(
    r"regist|sign[-_]?up|join|add|new|create|users$|accounts$|password|reset|settings|profile|change|update|edit|delete",
    re.IGNORECASE,
)
_PASSWORD_FIELD = re.compile(r"""([\w\[\]-]*(?:passw(?:or)?d|pwd)[\w\[\]-]*)(?:=|"\s*:\s*"|"\r?\n)""", re.IGNORECASE)
_ASKS = re.compile(r"_?(m?search|query|queries|filter|find|lookup|preview|suggest|autocomplete|validate)", re.I)
_MEASURES = re.compile(r"analytics|collect|track|telemetry|metrics|beacon|ping|heartbeat|rum", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]?[a-z]+")
_SAVING_WORDS = {"save", "saved", "add", "create", "new", "update", "edit", "delete", "remove", "clear", "settings"}
_SEARCH_FIELD = re.compile(r"q|query|search([-_]?(term|text|query))?|keywords?", re.IGNORECASE)
_BESIDE_A_SEARCH = re.compile(r".*(csrf|token|page|sort|order_?by|filter).*|limit|offset|utf8|commit", re.IGNORECASE)
_GRAPHQL_COMMENT = re.compile(r"^\s*#.*", re.MULTILINE)
_GRAPHQL_DOCUMENT = re.compile(r"\s*(?:\{\s*\w|(?:query|mutation|fragment)\b[^{]*\{)")
_GRAPHQL_MUTATION = re.compile(r"(?:^|\})\s*mutation\b[^{]*\{\s*(?:\w+\s*:\s*)?(\w*)")
_HEARTBEAT = re.compile(r"\W*\d?\W*|.{0,40}\b(ping|pong|heartbeat)\b.{0,40}", re.IGNORECASE)


def purpose_of(method: str, url: str, body: str, form: Sequence[FormField] = ()) -> Purpose:
    """`form` has the page's fields that the body carries."""
    *_, parent, last = ["", *urlsplit(url).path.rstrip("/").split("/")]
    name = last.partition(".")[0]
    if method != "POST":
        return "sign in" if method == "DELETE" and _SIGNS_OUT.fullmatch(name) else "save"
    if documents := _graphql_documents(body):
        fields = [field for document in documents for field in _GRAPHQL_MUTATION.findall(document)]
        if not fields:
            return "ask"
        return "sign in" if all(_signs_in("", field, body, form) for field in fields) else "save"
    if _signs_in(parent, name, body, form):
        return "sign in"
    if _asks(parent, name, body):
        return "ask"
    return "measure" if _MEASURES.fullmatch(name) else "save"


def is_heartbeat(frame: str | bytes) -> bool:
    """Whether a WebSocket message only keeps its connection alive."""
    return bool(_HEARTBEAT.fullmatch(frame)) if isinstance(frame, str) else not frame


def _signs_in(parent: str, name: str, body: str, form: Sequence[FormField]) -> bool:
    if _SIGNS_IN.fullmatch(name):
        return True
    is_named_so = _NAMES_SIGNING_IN.fullmatch(parent) or _NAMES_SIGNING_IN.search(name)
    if any(field.type == "password" for field in form):
        has_the_form = _is_a_sign_in_form(form, most_others=2 if is_named_so else 1)
    else:
        has_the_form = _holds_one_password(body)
    return has_the_form and bool(is_named_so or not _CHANGES_AN_ACCOUNT.search(name))


def _is_a_sign_in_form(form: Sequence[FormField], most_others: int) -> bool:
    """In any language, such a form asks who one is, and for one password that is not a new one."""
    password, *more = (field for field in form if field.type == "password")
    others = [field for field in form if field.type not in {"password", "select-one"}]
    return not more and "new-password" not in password.autocomplete and len(others) <= most_others


def _holds_one_password(body: str) -> bool:
    """A form that sets a password asks for two or three."""
    return len(body) < 2000 and len(set(_PASSWORD_FIELD.findall(unquote_plus(body)))) == 1


def _asks(parent: str, name: str, body: str) -> bool:
    words = {word.lower() for word in _WORD.findall(name)}
    if words & _SAVING_WORDS:
        return False
    if _ASKS.fullmatch(name) or "search" in {parent, *words}:
        return True
    fields = [field for field in _field_names(body) if not _BESIDE_A_SEARCH.fullmatch(field)]
    return bool(fields) and all(map(_SEARCH_FIELD.fullmatch, fields))


def _field_names(body: str) -> Collection[str]:
    sent = _json_of(body)
    return sent if isinstance(sent, dict) else parse_qs(body, keep_blank_values=True)


def _graphql_documents(body: str) -> list[str]:
    """The documents of a GraphQL request, or of a batch of them."""
    sent = _json_of(body)
    requests = sent if isinstance(sent, list) else [sent]
    queries = [str(request.get("query")) for request in requests if isinstance(request, dict)]
    documents = [_GRAPHQL_COMMENT.sub("", query) for query in queries]
    return [document for document in documents if _GRAPHQL_DOCUMENT.match(document)]


def _json_of(body: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(body)
    return None
