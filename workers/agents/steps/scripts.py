"""A project's scripts as an agent may change them: one whole definition at a time, and never another step's."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.model import Pickle, Step
from wayline.service.core.project.working_copy import STEP_DEFINITIONS
from wayline.service.core.text import storable
from wayline.workers.agents.llm import Complaint
from wayline.workers.testing.binding import Binding, Bound, bind
from wayline.workers.testing.definitions import Definition
from wayline.workers.testing.promotion.prune import prune

_SCRATCH = f"{STEP_DEFINITIONS}/~answer.js"
_HEADING = "// Written by Wayline's agent. Generating this journey's test again may change these definitions.\n"


@dataclass(frozen=True)
class Scripts:
    texts: Mapping[str, str]
    pickles: Sequence[Pickle]
    neighbours: Sequence[Pickle]
    """Other journeys' scenarios, whose steps must keep their definitions."""
    binding: Binding

    @classmethod
    async def load(
        cls, texts: Mapping[str, str], pickles: Sequence[Pickle], neighbours: Sequence[Pickle] = ()
    ) -> "Scripts":
        return cls(texts, pickles, neighbours, await bind([*pickles, *neighbours], list(texts.items())))

    @property
    def own_path(self) -> str:
        return f"{STEP_DEFINITIONS}/{PurePosixPath(self.pickles[0].path).stem}.js"

    @property
    def _own(self) -> list[Bound]:
        return self.binding.scenarios[: len(self.pickles)]

    @property
    def steps(self) -> list[tuple[Pickle, Step, list[Definition]]]:
        return [(scenario.pickle, step, found) for scenario in self._own for step, found in scenario.steps]

    @property
    def undefined(self) -> list[tuple[Pickle, Step]]:
        return [(pickle, step) for pickle, step, found in self.steps if not found]

    @property
    def paths(self) -> list[str]:
        """The files that take part in the journey."""
        return sorted({path for scenario in self._own for path in scenario.paths})

    @property
    def fingerprints(self) -> list[str]:
        return [scenario.fingerprint for scenario in self._own]

    @property
    def own_definitions(self) -> list[Definition]:
        """The definitions that the journey uses from its own file, which the agent may replace."""
        return list(dict.fromkeys(filter(self.is_own, self._used_definitions)))

    @property
    def _used_definitions(self) -> list[Definition]:
        return [definition for _, _, found in self.steps for definition in found]

    def bodies(self, texts: Collection[str]) -> list[str]:
        """The code of the definitions that the steps with these texts use."""
        return [definition.body for _, step, found in self.steps if step.text in texts for definition in found]

    def excerpts(self) -> dict[str, str]:
        """The journey's files, without the definitions that it does not use."""
        places = [definition.place for definition in self._used_definitions if definition.place]

        def excerpt(path: str) -> str:
            used_lines = [place.line for place in places if place.path == path]
            return prune(self.texts[path], lambda lines, _: any(line in lines for line in used_lines))

        return {path: excerpt(path) for path in self.paths}

    async def with_definitions(self, codes: Sequence[str]) -> "Scripts":
        """The scripts with these definitions, each replacing any with its pattern. Raises `Complaint`."""
        scripts = self
        for code in codes:
            scripts = await scripts._with(storable(code).replace("\r\n", "\n").strip())
        return scripts

    async def with_draft(self, draft: str) -> "Scripts":
        """The scripts with those definitions of an earlier draft of the journey's own file that still fit."""
        codes = []

        def collect(_: range, code: str) -> bool:
            codes.append(code)
            return True

        prune(draft, collect)
        scripts = self
        for code in codes:
            with suppress(Complaint):
                scripts = await scripts._with(code)
        return scripts

    def is_own(self, definition: Definition) -> bool:
        return definition.place is not None and definition.place.path == self.own_path

    async def _with(self, code: str) -> "Scripts":
        new = await self._read(code)
        old = next((known for known in self.binding.definitions if known.place and known.pattern == new.pattern), None)
        if old and not self.is_own(old):
            raise Complaint(f"{old} is not yours to change")
        text = self.texts.get(self.own_path, _HEADING).replace("\r\n", "\n")
        text = _with_body(text, old, new) if old else f"{text.rstrip()}\n\n{code}\n"
        texts = {**self.texts, self.own_path: text}
        changed = replace(self, texts=texts, binding=await _bound([*self.pickles, *self.neighbours], texts))
        if not any(used.pattern == new.pattern and used.place for used in changed._used_definitions):
            raise Complaint(f"the pattern {new.pattern} matches no step of this journey; leave the keyword out of it")
        _refuse_taken_steps(self.binding, changed.binding, new)
        return changed

    async def _read(self, code: str) -> Definition:
        """The one definition in `code`. Any other code is refused, since it could change what every step does."""
        loaded = await _bound([], {**self.texts, _SCRATCH: code})
        added = [found for found in loaded.definitions if found.place and found.place.path == _SCRATCH]
        if prune(code, lambda *_: False) or len(added) != 1:
            raise Complaint("each entry must be exactly one call of Given, When or Then, with nothing around it")
        return added[0]


async def _bound(pickles: Sequence[Pickle], texts: Mapping[str, str]) -> Binding:
    try:
        return await bind(pickles, list(texts.items()))
    except BadFiles as error:
        raise Complaint(f"this does not load: {error.problems[0].message}") from None


def _with_body(text: str, old: Definition, new: Definition) -> str:
    assert old.place
    lines = text.split("\n")
    above = lines[: old.place.line - 1]
    rest = "\n".join(lines[old.place.line - 1 :])
    if old.body not in rest:
        raise Complaint(f"{old} names a function that stands elsewhere, so only a person can change it")
    return "\n".join([*above, rest.replace(old.body, new.body, 1)])


def _refuse_taken_steps(before: Binding, after: Binding, new: Definition) -> None:
    for earlier, later in zip(before.scenarios, after.scenarios, strict=True):
        for (step, had), (_, has) in zip(earlier.steps, later.steps, strict=True):
            if had and _names(had) != _names(has):
                raise Complaint(f"{new.pattern} also matches {step.text!r}, which has a definition ({had[0]})")


def _names(definitions: Sequence[Definition]) -> list[tuple[str, str | None]]:
    return [(found.pattern, found.place.path if found.place else None) for found in definitions]
