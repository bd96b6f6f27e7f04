"""Where the service is, and as whom and in which project to speak to it."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from wayline.service.core.errors import BadInput, Broken
from wayline.service.core.limits import identifier_of
from wayline.service.core.project import working_copy
from wayline.service.host import disk, settings


@dataclass(frozen=True)
class Address:
    url: str
    token: str = field(repr=False)
    project: str | None = None
    """The project's name. With None, the token decides the project."""
    as_agent: bool = False
    """Gives up whatever the token allows beyond an agent's rights."""

    @property
    def headers(self) -> dict[str, str]:
        optional = {"X-Wayline-Project": self.project, "X-Wayline-Agent": "true" if self.as_agent else None}
        return {"Authorization": f"Bearer {self.token}"} | {name: value for name, value in optional.items() if value}

    @property
    def is_local(self) -> bool:
        return _is_local(self.url)


def find_address(root: Path | None = None) -> Address:
    """The address that the settings give, or else the home of `wayline up` and the working copy's `wayline.toml`."""
    url = find_url()
    # The home's token opens every project, so it is never sent to another host.
    token = (settings.get("TOKEN") or (_from_home("token") if _is_local(url) else None) or "").strip()
    if not token and not settings.get("URL"):
        raise Broken(
            "no service is running; start one with `wayline up --detach`, or set WAYLINE_URL and WAYLINE_TOKEN"
        )
    if not (token.isascii() and token.isprintable() and token):
        raise BadInput(f"set WAYLINE_TOKEN to a token for {url}; an admin makes one with `wayline token create`")
    project = settings.get("PROJECT") or _project_of(root or disk.find_root(Path.cwd()))
    return Address(url, token, project and identifier_of(project, "the project's name"))


def pairing_address(url: str | None, code: str) -> Address:
    if not re.fullmatch(r"[A-Za-z0-9-]{1,64}", code := code.strip()):
        raise BadInput("--pair takes the code that `wayline explore pair` prints, which has letters, digits and dashes")
    return Address(find_url(url), code)


def find_url(given: str | None = None) -> str:
    url = given or settings.get("URL") or _from_home("url") or f"http://127.0.0.1:{settings.port()}"
    url = url.rstrip("/").removesuffix("/graphql")
    if urlsplit(url).scheme not in {"http", "https"}:
        raise BadInput(f"{'--url' if given else 'WAYLINE_URL'} is {url!r}, but it must start with http:// or https://")
    return url


def _is_local(url: str) -> bool:
    return urlsplit(url).hostname in {"127.0.0.1", "localhost", "::1"}


def _from_home(name: str) -> str | None:
    file = settings.home() / name
    return file.read_text("utf-8").strip() if file.exists() else None


def _project_of(root: Path | None) -> str | None:
    return disk.project_file(root).project if root and (root / working_copy.PROJECT_FILE).exists() else None
