"""`app.request`: HTTP with the page's cookies, where every hop answers to the guard and to the secrets' hosts."""

import json
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

from wayline.workers.browser.driver import Driver, Response
from wayline.workers.browser.failure import Failure
from wayline.workers.browser.guard import Guard
from wayline.workers.browser.secrets import Secrets
from wayline.workers.browser.selectors import Options

_MOST_REDIRECTS = 10


class RequestOptions(Options):
    headers: dict[str, str] = {}
    form: dict[str, str | bool | list[str]] | None = None
    body: str | None = None
    json_body: Any = None

    model_config = Options.model_config | {"alias_generator": lambda name: name.removesuffix("_body")}


async def send(
    driver: Driver, guard: Guard, secrets: Secrets, method: str, url: str, options: RequestOptions
) -> Response:
    for _ in range(_MOST_REDIRECTS + 1):
        guard.require(url)
        content_type, body = _encode(options, secrets, url)
        headers = content_type | {key.lower(): value for key, value in secrets.reveal(options.headers, url).items()}
        response = await driver.fetch(method, secrets.reveal(url, url), headers, body)
        if response.status not in {301, 302, 303, 307, 308} or "location" not in response.headers:
            return response
        previous, url = url, urljoin(url, response.headers["location"])
        if response.status < 307:
            method = "HEAD" if method == "HEAD" else "GET"
            options = RequestOptions(headers=options.headers)
        if urlsplit(url)[:2] != urlsplit(previous)[:2]:
            options = options.model_copy(update={"headers": {}})
    raise Failure("action", f"{url} redirects more than {_MOST_REDIRECTS} times")


def _encode(options: RequestOptions, secrets: Secrets, url: str) -> tuple[dict[str, str], bytes | None]:
    if options.json_body is not None:
        return {"content-type": "application/json"}, json.dumps(secrets.reveal(options.json_body, url)).encode()
    if options.form is not None:
        fields = {key: json.dumps(value) if isinstance(value, bool) else value for key, value in options.form.items()}
        encoded = urlencode(secrets.reveal(fields, url), doseq=True)
        return {"content-type": "application/x-www-form-urlencoded"}, encoded.encode()
    return {}, None if options.body is None else secrets.reveal(options.body, url).encode()
