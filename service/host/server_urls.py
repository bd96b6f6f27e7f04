"""The URLs of PostgreSQL and Redis.

Their clients quote what they cannot read, and take the rest of a password with `@` or `/` in it for a host or a port.
So only a well-formed URL reaches them, and the refusal of another quotes nothing.
"""

import re

from wayline.service.core.errors import BadInput
from wayline.service.host import settings

_ESCAPE = "%(?!00)[0-9A-Fa-f]{2}"
_LOGIN = rf"(?:[^@/?#%\s\[\]]|{_ESCAPE})*@"
_HOST = rf"(?:\[[0-9A-Fa-f:.]+\]|(?:[\w.-]|{_ESCAPE})*)(?::[0-9]+)?"
_PARAMETER = rf"\w+=(?:[^@&=%\s]|{_ESCAPE})*"
_REST = rf"(?:{_LOGIN})?{_HOST}(?:,{_HOST})*(?:/(?:[^@?%\s]|{_ESCAPE})*)?(?:\?{_PARAMETER}(?:&{_PARAMETER})*)?"


def database() -> str | None:
    url = _checked("DATABASE_URL", r"postgres|postgresql(?:\+psycopg)?", "postgresql://user:password@host/database")
    return url and url.replace("postgresql+psycopg://", "postgresql://", 1)


def redis() -> str | None:
    return _checked("REDIS_URL", "rediss?|unix", "redis://:password@host:6379/0")


def _checked(name: str, schemes: str, example: str) -> str | None:
    url = settings.get(name)
    if url and not re.fullmatch(f"(?:{schemes})://{_REST}", url):
        raise BadInput(f"WAYLINE_{name} is not a URL such as {example}; percent-encode the signs in a password")
    return url
