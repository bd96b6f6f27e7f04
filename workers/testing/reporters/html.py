"""One HTML file for a person to read. It holds its own styles and screenshots, and no script."""

import base64
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from wayline.service.core.results.model import FAULTLESS
from wayline.service.core.text import printable
from wayline.workers.testing.reporters.record import Case, Part, PassRecord

FILE_NAME = "report.html"
_TEMPLATE = Path(__file__).with_name("report.html")


@dataclass(frozen=True, slots=True)
class ShownStep:
    title: str
    status: str
    duration_ms: int
    error: str | None = None
    output: str = ""
    screenshot: bytes | None = None

    @property
    def screenshot_url(self) -> str:
        return f"data:image/png;base64,{base64.b64encode(self.screenshot or b'').decode()}"


@dataclass(frozen=True, slots=True)
class Section:
    """A scenario or a monitor."""

    name: str
    place: str
    status: str
    attempts: int
    steps: list[ShownStep]

    @property
    def is_fine(self) -> bool:
        return self.status in FAULTLESS


def write(record: PassRecord, file: Path) -> None:
    write_sections([_section(case) for case in record.cases], record.errors, file)


def write_sections(sections: Sequence[Section], errors: Sequence[str], file: Path) -> None:
    """Writes the report, with what did not pass first. `errors` are those outside any section."""
    environment = jinja2.Environment(autoescape=True, finalize=lambda value: printable(str(value)), trim_blocks=True)
    page = environment.from_string(_TEMPLATE.read_text("utf-8")).render(
        sections=sorted(sections, key=lambda section: section.is_fine),
        counts=Counter(section.status for section in sections),
        errors=errors,
        passed=not errors and all(section.is_fine for section in sections),
    )
    file.write_text(page, "utf-8")


def _section(case: Case) -> Section:
    result = case.result
    steps = [_step(part) for part in case.parts]
    if result.error and not case.error:
        steps.append(ShownStep("The scenario", result.status, 0, str(result.error)))
    return Section(result.name, f"{result.path}:{result.line}", result.status, result.attempts, steps)


def _step(part: Part) -> ShownStep:
    screenshot = part.evidence.screenshot if part.evidence else None
    return ShownStep(part.title, part.result.status, part.duration_ms, part.error, part.result.output, screenshot)
