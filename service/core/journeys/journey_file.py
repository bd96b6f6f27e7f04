"""The JSON that `wayline journey save` takes. Other keys are ignored, so what `journey show` prints fits too."""

import json

from pydantic import ValidationError

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.shape import Shape
from wayline.service.core.text import decode


class StepEntry(Shape):
    scenario_id: str | None = None
    proposal_id: str | None = None
    reason: str = ""


class JourneyFile(Shape):
    name: str
    persona: str
    description: str | None = None
    steps: list[StepEntry]
    id: str | None = None
    version: int | None = None
    """The version of the journey `id` that the file was printed from."""


def read_journey_file(path: str, content: bytes) -> JourneyFile:
    try:
        return JourneyFile.model_validate(json.loads(decode(path, content)))
    except json.JSONDecodeError as error:
        raise BadFiles([Problem(path, f"this is not JSON: {error.msg}", error.lineno, error.colno)]) from None
    except ValidationError as error:
        shape = "a journey is {name, persona, steps: [{scenarioId}]}"
        problems = []
        for details in error.errors():
            fault = "is missing" if details["type"] == "missing" else "has the wrong type"
            problems.append(Problem(path, f"{_place(details['loc'])} {fault}; {shape}"))
        raise BadFiles(problems) from None


def _place(keys: tuple[int | str, ...]) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".") or "the whole file"
