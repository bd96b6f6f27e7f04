"""Which definitions a feature's steps use, found without opening a page."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from wayline.service.core.errors import BadFiles, Problem
from wayline.service.core.gherkin.model import Pickle, Step, steps_digest
from wayline.service.core.project.working_copy import STEP_DEFINITIONS, FileKind, kind_of
from wayline.service.sandbox.sandbox import ScriptError
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.session import Session
from wayline.workers.engine_api.scenarios import Sources
from wayline.workers.testing.definitions import Definition, Definitions
from wayline.workers.testing.promotion.prune import prune

_REACHES_OTHER_FILES = re.compile(r"\b(Before|After|BeforeAll|AfterAll|defineParameterType)\s*\(|\bglobalThis\b")


@dataclass(frozen=True, slots=True)
class Bound:
    """A pickle with the definitions that its steps match."""

    pickle: Pickle
    steps: list[tuple[Step, list[Definition]]]
    """Each step, those of the Background first, with the definitions that match it."""
    paths: list[str]
    """The files that take part in the scenario."""
    fingerprint: str
    """A digest of the scenario, its definitions and the code around them, but not of other steps' definitions."""


@dataclass(frozen=True, slots=True)
class Binding:
    scenarios: list[Bound]
    definitions: list[Definition]


async def bind(pickles: Sequence[Pickle], sources: Sources) -> Binding:
    """Matches each pickle's steps to definitions. Raises `BadFiles` for a script that does not load."""
    sources = [(path, text.replace("\r\n", "\n")) for path, text in sources]
    definitions = Definitions(sources)
    async with Session(Browser(), Site("about:blank"), prepare=definitions.load) as session:
        try:
            sandbox = await session.sandbox()
            matches = [await definitions.match(sandbox, [step.text for step in _steps(pickle)]) for pickle in pickles]
        except ScriptError as error:
            path, line = (error.place.path, error.place.line) if error.place else (STEP_DEFINITIONS, None)
            raise BadFiles([Problem(path, error.message, line)]) from None
    around = {path: _without_definitions(text) for path, text in sources}
    shared = {
        path for path, text in around.items() if kind_of(path) == FileKind.SUPPORT or _REACHES_OTHER_FILES.search(text)
    }
    scenarios = [_bound(pickle, found, around, shared) for pickle, found in zip(pickles, matches, strict=True)]
    return Binding(scenarios, definitions.steps)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def _steps(pickle: Pickle) -> list[Step]:
    return [step for steps in (*pickle.backgrounds, pickle.steps) for step in steps]


def _bound(pickle: Pickle, matches: list[list[Definition]], around: dict[str, str], shared: set[str]) -> Bound:
    used = [definition for found in matches for definition in found]
    paths = sorted(shared | {definition.place.path for definition in used if definition.place})
    # A ready-made step counts by its words, so that upgrading Wayline ends no waiver.
    code = [(definition.pattern, definition.place and definition.body) for definition in used]
    fingerprint = digest(steps_digest(_steps(pickle)), code, [around[path] for path in paths if around[path]])
    return Bound(pickle, list(zip(_steps(pickle), matches, strict=True)), paths, fingerprint)


def _without_definitions(text: str) -> str:
    """What is left of a file without its step definitions: its helpers and hooks."""
    return "\n".join(line.rstrip() for line in prune(text, lambda *_: False).split("\n") if line.strip())
