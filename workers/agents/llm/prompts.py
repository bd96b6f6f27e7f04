"""The Jinja templates in prompts/."""

from functools import cache

import jinja2

from wayline.service.host.authoring import fenced


def render(name: str, /, **values: object) -> str:
    """Fills prompts/NAME.md. Text from users and pages belongs in `{{ text | data }}` or `{% filter data %}`."""
    return _templates().get_template(f"{name}.md").render(values).strip()


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("wayline.prompts", ""),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["data"] = fenced
    return templates
