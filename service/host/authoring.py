"""What any agent that writes monitors is given, whether it is Wayline's own or comes through MCP."""

import re
from importlib import resources

_STEP_DEFINITIONS_ONLY = "// What follows exists in step definitions"


def authoring_guide() -> str:
    return resources.files("wayline.prompts").joinpath("monitor_guide.md").read_text("utf-8")


def monitor_api() -> str:
    declared = resources.files("wayline.workers").joinpath("browser/api.d.ts").read_text("utf-8")
    return declared.partition(_STEP_DEFINITIONS_ONLY)[0].strip()


def data_notice() -> str:
    return resources.files("wayline.prompts").joinpath("data.md").read_text("utf-8").strip()


def fenced(text: object) -> str:
    """Fences text off as the notice describes. It cannot close its own fence."""
    inside = re.sub(r"(?i)wayline-data", "wayline data", str(text)).strip("\n")
    return f"<wayline-data>\n{inside}\n</wayline-data>\n"
