"""The Jinja templates in prompts/."""

import re
from functools import cache

import jinja2


def render(name: str, /, **values: object) -> str:
    """Fills prompts/NAME.md. Text from users and pages belongs in `{{ text | data }}` or `{% filter data %}`."""
    return _templates().get_template(f"{name}.md").render(values).strip()


def _data(text: object) -> str:
    """Fences text off as the instructions describe. It cannot close its own fence."""
    return (
        "<wayline-data>\n" + re.sub(r"(?i)wayline-data", "wayline data", str(text)).strip("\n") + "\n</wayline-data>\n"
    )


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("wayline.prompts", ""),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["data"] = _data
    return templates
