"""Tells a request that saves something from one that only signs in, asks or measures."""

import re
from urllib.parse import unquote_plus, urlsplit

from wayline.workers.engine_api.conduct import Purpose

READING_METHODS = {"GET", "HEAD", "OPTIONS"}

_SIGNS_IN = re.compile(r"(log|sign)[-_]?(in|on|out|off)|authenticate|token", re.IGNORECASE)
_SIGNS_UP = re.compile(r"regist|sign[-_]?up|join|add|new|create|users$|accounts$|password|reset", re.IGNORECASE)
_PASSWORD_FIELD = re.compile(r"""([\w\[\]-]*(?:passw(?:or)?d|pwd)[\w\[\]-]*)(?:=|"\s*:\s*"|"\r?\n)""", re.IGNORECASE)
_ASKS = re.compile(r"_?(search|query|filter|find|lookup|preview|suggest|autocomplete|validate)", re.IGNORECASE)
_MEASURES = re.compile(r"analytics|collect|track|telemetry|metrics|beacon|ping|heartbeat|rum", re.IGNORECASE)
_GRAPHQL_QUERY = re.compile(r'"query"\s*:\s*"(?:\s|\\n)*(?:query\b|\{|fragment\b)')
_GRAPHQL_MUTATION = re.compile(r'"query"\s*:\s*"(?:.*(?:\s|\\n))?mutation\b')


def purpose_of(method: str, url: str, body: str) -> Purpose:
    if method != "POST":
        return "save"
    name = urlsplit(url).path.rstrip("/").rpartition("/")[2].partition(".")[0]
    if _SIGNS_IN.fullmatch(name) or (_holds_one_password(body) and not _SIGNS_UP.search(name)):
        return "sign in"
    if _ASKS.fullmatch(name) or (_GRAPHQL_QUERY.search(body) and not _GRAPHQL_MUTATION.search(body)):
        return "ask"
    return "measure" if _MEASURES.fullmatch(name) else "save"


def _holds_one_password(body: str) -> bool:
    """A form that sets a password asks for two or three."""
    return len(body) < 2000 and len(set(_PASSWORD_FIELD.findall(unquote_plus(body)))) == 1
