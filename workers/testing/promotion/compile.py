"""Compiles a journey's scenarios and definitions into one script, with a named step for each Gherkin step."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wayline.service.core.contract.tags import promise_ids
from wayline.service.core.errors import Problem, Refused
from wayline.service.core.gherkin.model import Pickle, Step, Table
from wayline.service.core.monitors.model import MAX_SCRIPT_BYTES, SourceStep
from wayline.service.core.project.working_copy import FileKind, kind_of
from wayline.service.core.text import storable
from wayline.service.sandbox.sandbox import Sandbox, ScriptError
from wayline.workers.browser.budget import MAX_MARKS
from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.contexts import Site
from wayline.workers.browser.session import Session
from wayline.workers.engine_api.conduct import StepPlace
from wayline.workers.testing.definitions import GLUE, READY_MADE_STEPS, Definition, Definitions, outline
from wayline.workers.testing.plan import PlannedScenario, plan
from wayline.workers.testing.promotion.prune import prune

_JOURNEY = Path(__file__).with_name("journey.js")
_LONGEST_NAME = 180


@dataclass(frozen=True, slots=True)
class Compiled:
    script: str
    steps: list[SourceStep]
    scenarios: list[PlannedScenario]
    places: dict[str, tuple[int, StepPlace]]
    """For the name of each Gherkin step: its scenario's position, and its place there."""


async def compile_monitor(pickles: Sequence[Pickle], scenario_ids: Sequence[str], files: Mapping[str, str]) -> Compiled:
    """Compiles the script without opening a page, or raises `Refused`. `scenario_ids` has one entry a pickle."""
    definitions = Definitions(files.items())
    scenarios = plan(pickles, journey=True)
    try:
        async with Session(Browser(), Site("about:blank"), prepare=definitions.load) as session:
            compiler = _Compiler(definitions, await session.sandbox())
            journey = await compiler.journey(scenarios, scenario_ids)
    except ScriptError as error:
        place = error.place
        raise Refused(str(Problem(place.path, error.message, place.line)) if place else error.message) from None
    runtime = [GLUE.read_text("utf-8"), _JOURNEY.read_text("utf-8")]
    script = "\n".join([*runtime, *_sections(files, compiler.used), journey])
    if len(compiler.names) > MAX_MARKS:
        raise Refused(f"the test has {len(compiler.names)} steps, but a monitor may have {MAX_MARKS}; split it")
    if (size := len(script.encode())) > MAX_SCRIPT_BYTES:
        raise Refused(f"the script would have {size:,} bytes, but a monitor's limit is {MAX_SCRIPT_BYTES >> 10} KiB")
    return Compiled(script, compiler.steps, scenarios, compiler.places)


@dataclass
class _Compiler:
    definitions: Definitions
    sandbox: Sandbox
    used: set[Definition] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    steps: list[SourceStep] = field(default_factory=list)
    places: dict[str, tuple[int, StepPlace]] = field(default_factory=dict)

    async def journey(self, scenarios: list[PlannedScenario], scenario_ids: Sequence[str]) -> str:
        before = self._hooks("BeforeAll")
        written = [
            await self._scenario(position, planned, scenario_ids[position])
            for position, planned in enumerate(scenarios)
        ]
        parts = [
            f"beforeAll: {_listed(before)}",
            f"scenarios: {_listed(written)}",
            f"afterAll: {_listed(self._hooks('AfterAll'))}",
            f"expressions: {_listed(await self._expressions())}",
        ]
        return f"// The journey\n__journey({_listed(parts, '{}')});\n"

    async def _scenario(self, position: int, planned: PlannedScenario, scenario_id: str) -> str:
        pickle = planned.pickle
        origin = (scenario_id, pickle)
        matches = await self.definitions.match(self.sandbox, [step.text for step in planned.steps])
        steps = self._hooks("Before", origin)
        for step, found in zip(planned.steps, matches, strict=True):
            if len(found) != 1:
                cause = f"{len(found)} definitions match" if found else "no definition matches"
                raise Refused(f"{pickle.path}:{step.line}: {cause}: {step.text}")
            self.used.add(found[0])
            name = self._name(step.keyword + step.text, origin)
            self.places[name] = (position, planned.place_of(step))
            steps.append(_step(name, step))
        fields = [f"name: {_js(pickle.name)}", f"tags: {_js(pickle.tags)}", f"steps: {_listed(steps)}"]
        return _listed([*fields, f"after: {_listed(self._hooks('After', origin))}"], "{}")

    def _hooks(self, keyword: str, origin: tuple[str, Pickle] | None = None) -> list[str]:
        hooks = self.definitions.hooks(keyword, origin[1].tags if origin else ())
        return [
            f"{{ name: {_js(self._name(f'{keyword} {hook.title}', origin))}, hook: {hook.index} }}" for hook in hooks
        ]

    def _name(self, title: str, origin: tuple[str, Pickle] | None) -> str:
        """Names a step. The name is a metric label too, so it stays the same while other steps come and go."""
        name = words = storable(title)[:_LONGEST_NAME]
        repeat = 1
        while name in self.names:
            name = f"{words} ({(repeat := repeat + 1)})"
        self.names.add(name)
        if origin:
            scenario_id, pickle = origin
            self.steps.append(
                SourceStep(
                    name=name,
                    gherkin_step=storable(title),
                    scenario_id=scenario_id,
                    scenario_name=storable(pickle.name),
                    promise_ids=promise_ids(pickle.tags),
                )
            )
        return name

    async def _expressions(self) -> list[str]:
        """Cucumber expressions are parsed here, since a script has no parser for them."""
        declared = await self.sandbox.call("__glue.describe")
        patterns = (declared["steps"][definition.index]["pattern"] for definition in self.used)
        expressions = sorted({pattern for pattern in patterns if isinstance(pattern, str)})
        return [_js([expression, outline(expression, declared["types"], None)]) for expression in expressions]


def _sections(files: Mapping[str, str], used: set[Definition]) -> list[str]:
    """The script's parts, in the order in which a test loads them. Only a support file shares its declarations."""
    sections = []
    if ready_made := [f"({_js(definition.pattern)}," for definition in used if not definition.place]:
        text = prune(READY_MADE_STEPS.read_text("utf-8"), lambda _, call: any(start in call for start in ready_made))
        sections.append(f"(() => {{\n{text}\n}})();\n")
    for path in sorted(files, key=lambda path: (kind_of(path) != FileKind.SUPPORT, path)):
        places = [definition.place for definition in used if definition.place]
        lines = {place.line for place in places if place.path == path}
        if text := _pruned(files[path], lines):
            code = f"{text}\n;" if kind_of(path) == FileKind.SUPPORT else f"(() => {{\n{text}\n}})();"
            sections.append(f"// {json.dumps(path)}\n{code}\n")
    return sections


def _pruned(script: str, used_lines: set[int]) -> str:
    return prune(script, lambda lines, _: not used_lines.isdisjoint(lines))


def _step(name: str, step: Step) -> str:
    extras = [extra.rows if isinstance(extra, Table) else extra.content for extra in step.arguments]
    return f"{{ name: {_js(name)}, text: {_js(step.text)}{f', extras: {_js(extras)}' if extras else ''} }}"


def _listed(items: Sequence[str], brackets: str = "[]") -> str:
    lines = "".join(f"\n{item}," for item in items).replace("\n", "\n  ")
    return f"{brackets[0]}{lines}\n{brackets[1]}" if items else brackets


def _js(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
