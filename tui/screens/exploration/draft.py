"""The fragments that worked, on their way to a monitor file."""

import re
from dataclasses import dataclass, field

from pydantic import ValidationError

from wayline.service.client.operations.schema_types import ViewportInput
from wayline.service.core.errors import BadInput, Refused
from wayline.service.core.monitors.model import BrowserSettings, Metadata, Spec, new_monitor
from wayline.service.core.monitors.selector import LOCAL_RUNNER, Selector
from wayline.service.core.monitors.write import write_monitor
from wayline.service.core.project.toml_file import fault_of
from wayline.service.core.shape import Shape

_INTERVAL = "5m"


class SessionSettings(Shape):
    """Where a session starts and what it may reach. The service checks them, and fills in what is None."""

    start_url: str = ""
    allow_hosts: list[str] | None = None
    viewport: ViewportInput | None = None


@dataclass
class Draft:
    browser: SessionSettings = field(default_factory=SessionSettings)
    labels: dict[str, str] = field(default_factory=dict)
    """The labels of the runner that explored, which is known to reach the pages."""
    fragments: list[str] = field(default_factory=list)
    name: str = ""
    saved: str = ""
    """The script as it was last saved."""

    @property
    def script(self) -> str:
        return "".join(f"{_statement(fragment)}\n" for fragment in self.fragments)

    @property
    def unsaved(self) -> bool:
        return bool(self.fragments) and self.script != self.saved

    def text(self, name: str) -> str:
        if not self.fragments:
            raise Refused("no fragment has worked yet; choose an element with enter")
        usual = not self.labels or LOCAL_RUNNER.matches(self.labels)
        selector = LOCAL_RUNNER if usual else Selector(match_labels=self.labels)
        browser = BrowserSettings.model_validate(self.browser.model_dump(exclude_none=True))
        try:
            spec = Spec(interval=_INTERVAL, selector=selector, browser=browser, script=self.script)
            return write_monitor(new_monitor(Metadata(name=name), spec))
        except ValidationError as error:
            raise BadInput(f"the monitor's {fault_of(error.errors()[0])[1]}") from None


def _statement(fragment: str) -> str:
    """A fragment as a statement of the script. Its declarations end with it, so two may well declare the same name."""
    if re.search(r"(^|[;}])\s*(const|let|class)\b", fragment):
        return f"{{\n  {fragment}\n}}"
    return fragment if fragment.endswith((";", "}")) else f"{fragment};"
