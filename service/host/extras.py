"""Which of Wayline's extras brings which module, so that a partial install can say what it lacks."""

from importlib.util import find_spec

from wayline.service.core.errors import Broken
from wayline.service.host.system import require_posix

_RUNNER = ["playwright", "quickjs", "PIL", "certifi", "cryptography", "h11", "jinja2", "pyotp"]
_CHECK = ["regex", "parse", "parse_type", "tree_sitter", "wcmatch", "yaml"]
_GRAMMARS = ["c_sharp", "go", "java", "javascript", "kotlin", "php", "ruby", "typescript"]
_CHECK += [f"tree_sitter_{language}" for language in _GRAMMARS]
_SERVER = ["strawberry", "starlette", "uvicorn", "sqlalchemy", "psycopg", "alembic", "arq", "redis", "rattler"]
_SERVER += ["apprise", "obstore", "standardwebhooks", "uvloop"]
# From the smallest, which is the one to suggest.
MODULES = {
    "runner": _RUNNER,
    "check": _CHECK,
    "tui": ["textual", "textual_image", "rich"],
    "agents": ["pydantic_ai", "mcp"],
    "server": [*_SERVER, *_RUNNER, *_CHECK],
}


def require(extra: str) -> None:
    """Raises unless the extra is installed, for callers that would otherwise find out late. It imports nothing."""
    if extra == "server":
        require_posix()
    for module in MODULES[extra]:
        if not find_spec(module):
            raise missing(module, extra)


def missing(module: str, extra: str | None = None) -> Broken:
    module = module.partition(".")[0]
    extra = extra or next((name for name, modules in MODULES.items() if module in modules), "all")
    return Broken(f"this needs Wayline's [{extra}] extra ({module} is missing); install Wayline again with it")
