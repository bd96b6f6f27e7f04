"""Aims a monitor at another address than its own, such as a preview of the next release."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from wayline.service.core.monitors.model import Spec
from wayline.service.core.project.project_file import Target


def aimed_at(spec: Spec, target: Target, known_bases: Iterable[str]) -> Spec:
    """The monitor with the target's address in place of its own, in its settings, its variables and its script.

    `known_bases` are the addresses of the project's targets. Below one of them, or else below the host, paths stay.
    """
    old = _base_of(spec.start_url, [*known_bases, _origin(spec.start_url) + urlsplit(target.base_url).path])
    new = target.base_url.rstrip("/")
    url = new + spec.start_url.removeprefix(old) if spec.start_url != old else target.base_url
    replacements = {old: new}
    replacements.setdefault(_origin(old), _origin(new))

    def moved(text: str) -> str:
        return re.sub("|".join(map(_whole, replacements)), lambda found: replacements[found[0]], text)

    env = {name: moved(value) for name, value in spec.env.items()} | target.env
    changes: dict[str, object] = {"script": moved(spec.script), "env": env}
    if spec.http:
        hosts = spec.http.allow_hosts + target.allow_hosts
        changes["http"] = spec.http.model_copy(update={"base_url": url, "allow_hosts": hosts})
    else:
        hosts = spec.in_browser.allow_hosts + target.allow_hosts
        changes["browser"] = spec.in_browser.model_copy(update={"start_url": url, "allow_hosts": hosts})
    return spec.model_copy(update=changes)


def _base_of(url: str, candidates: Iterable[str]) -> str:
    """The longest of the candidates that `url` lies under, or else its origin. It has no slash at its end."""
    bases = [base for base in (candidate.rstrip("/") for candidate in candidates) if re.match(_whole(base), url)]
    return max(bases, key=len, default=_origin(url))


def _whole(address: str) -> str:
    """A pattern for an address that is not just the start of another host, port or name."""
    return re.escape(address) + r"(?![\w.:@-])"


def _origin(url: str) -> str:
    return re.split(r"(?<=[^:/])[/?#]", url, maxsplit=1)[0]
