"""Slack, Teams, email, PagerDuty and the rest, through Apprise. Every call here blocks."""

import logging
import re
from urllib.parse import quote, unquote
from uuid import UUID

import apprise

from wayline.service.channels.webhook import TIMEOUT_SECONDS
from wayline.service.core.errors import BadInput, Broken
from wayline.service.core.incidents.message import Message

# Their warnings may quote an address.
for _name in ("apprise", "urllib3"):
    logging.getLogger(_name).propagate = False
    logging.getLogger(_name).addHandler(logging.NullHandler())

_ASSET = apprise.AppriseAsset(app_id="Wayline", app_desc="Wayline", app_url="", image_url_mask="", image_url_logo="")


def name_of_service(url: str) -> str:
    """The name of the service that an address leads to. Raises `BadInput` if it leads to none."""
    if re.search(r"[?&;]template=", unquote(url), re.IGNORECASE):
        raise BadInput("url names a template, but a channel may not read a worker's files", field="url")
    if (service := apprise.Apprise.instantiate(url, asset=_ASSET)) is None:
        examples = "https://…, slack://…, mailtos://… or pagerduty://…"
        raise BadInput(f"url is no address that Wayline or Apprise can send to, such as {examples}", field="url")
    return str(service.service_name)


def send(url: str, message: Message, *, good_news: bool, settings: str = "") -> None:
    """Sends a message. `settings` are added to the address's query, and are no secret."""
    sender = apprise.Apprise(asset=_ASSET)
    separator = "&" if "?" in url else "?"
    sender.add(f"{url}{separator}{settings}" if settings else url)
    result = sender.notify(
        title=message.title,
        body=message.body,
        body_format=apprise.NotifyFormat.TEXT,
        notify_type=apprise.NotifyType.SUCCESS if good_news else apprise.NotifyType.FAILURE,
        timeout=TIMEOUT_SECONDS,
        log_level=logging.WARNING,
    )
    if not result:
        said = next((entry.message for entry in result.logs()), "it gave no reason")
        raise Broken(f"the service did not take the message: {_without_parts_of(url, said)[:200]}")


def page(url: str, key: UUID, message: Message, *, resolved: bool) -> None:
    """Triggers or resolves the PagerDuty alert with this key. The summary is short, so the details hold the rest."""
    action = "resolve" if resolved else "trigger"
    settings = f"action={action}&dedup={key}&image=no&+message={quote(message.body, safe='')}"
    summary = Message(message.title, message.body.partition("\n")[0])
    send(url, summary, good_news=resolved, settings=settings)


def _without_parts_of(url: str, text: str) -> str:
    address = url.partition("://")[2]
    for part in sorted(re.findall(r"\w{3,}", f"{address} {unquote(address)}"), key=len, reverse=True):
        text = re.sub(re.escape(part), "…", text, flags=re.IGNORECASE)
    return text
