"""The page on which a person tries queries. It is one document that loads nothing, so it needs no internet."""

from functools import cache
from importlib.resources import files

from starlette.responses import HTMLResponse

_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; connect-src 'self'; "
    "img-src data:; form-action 'none'; frame-ancestors 'none'"
)


def query_page() -> HTMLResponse:
    return HTMLResponse(_document(), headers={"Content-Security-Policy": _POLICY})


@cache
def _document() -> str:
    folder = files(__name__)
    script = (folder / "page.js").read_text("utf-8")
    return (folder / "page.html").read_text("utf-8").replace("/* page.js */", script)
