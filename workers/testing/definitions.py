"""Loads a project's step definitions and hooks into a sandbox, and binds steps to them."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import cucumber_tag_expressions
from cucumber_expressions.errors import CucumberExpressionError
from cucumber_expressions.expression import CucumberExpression
from cucumber_expressions.expression_generator import CucumberExpressionGenerator
from cucumber_expressions.parameter_type_registry import ParameterTypeRegistry

from wayline.service.core.gherkin.model import Step, Table
from wayline.service.core.project.working_copy import FileKind, kind_of
from wayline.service.sandbox.protocol import Source
from wayline.service.sandbox.sandbox import Place, Sandbox, ScriptError
from wayline.service.sandbox.syntax import with_remedy

GLUE = Path(__file__).with_name("glue.js")
READY_MADE_STEPS = Path(__file__).with_name("ready_made_steps.js")
_LOAD_SECONDS = 10
_SLOT = "\0"


@dataclass(frozen=True, slots=True)
class Definition:
    index: int
    pattern: str
    place: Place | None
    """Where the definition is written. A ready-made step has no place."""
    body: str

    @property
    def needs_no_page(self) -> bool:
        """Whether it is a ready-made step about requests. A project's own definition may use a page in any helper."""
        return self.place is None and "api." in self.body

    def __str__(self) -> str:
        return f"{self.place.path}:{self.place.line}: {self.pattern}" if self.place else f"ready-made: {self.pattern}"


@dataclass(frozen=True, slots=True)
class Hook:
    index: int
    keyword: str
    title: str
    tags: Any
    place: Place | None


class Definitions:
    def __init__(self, sources: Iterable[tuple[str, str]]) -> None:
        self._sources = sorted(map(Source._make, sources), key=lambda source: (not _is_support(source), source.path))
        self.steps: list[Definition] = []
        self._hooks: list[Hook] = []
        self._replaced: set[Definition | int] = set()
        """The definitions, and the hooks' indexes, of files that have been loaded anew since."""

    async def load(self, sandbox: Sandbox) -> None:
        """Loads every file, or raises `ScriptError`. Only a support file's declarations are visible to the rest."""
        self._replaced = set()
        await sandbox.run(Source("", GLUE.read_text("utf-8")), shared=True)
        await sandbox.run(Source("", READY_MADE_STEPS.read_text("utf-8")))
        for source in self._sources:
            try:
                await asyncio.wait_for(sandbox.run(source, shared=_is_support(source)), _LOAD_SECONDS)
            except TimeoutError:
                raise ScriptError(f"this file did not load within {_LOAD_SECONDS}s", Place(source.path, 1)) from None
            except ScriptError as error:
                place = error.place or Place(source.path, 1)
                raise ScriptError(with_remedy(error.message, source, place.line), place) from None
        await self._describe(sandbox)

    async def replace(self, sandbox: Sandbox, source: Source) -> None:
        """Loads a file of step definitions in place of its earlier text. `world` and the other files stay."""
        self._sources = [*(other for other in self._sources if other.path != source.path), source]
        self._replaced |= {step for step in self.steps if step.place and step.place.path == source.path}
        self._replaced |= {hook.index for hook in self._hooks if hook.place and hook.place.path == source.path}
        await sandbox.run(source)
        await self._describe(sandbox)

    async def _describe(self, sandbox: Sandbox) -> None:
        found = await sandbox.call("__glue.describe")
        self._hooks = [_hook(index, hook, sandbox.place(hook["stack"])) for index, hook in enumerate(found["hooks"])]
        self.steps, outlines = [], []
        for index, step in enumerate(found["steps"]):
            pattern, at = step["pattern"], sandbox.place(step["stack"])
            is_expression = isinstance(pattern, str)
            shown = pattern if is_expression else f"/{pattern['source']}/"
            self.steps.append(Definition(index, shown, at, step["body"]))
            outlines.append(outline(pattern, found["types"], at) if is_expression else None)
        await sandbox.call("__glue.compile", outlines)

    async def match(self, sandbox: Sandbox, texts: Sequence[str]) -> list[list[Definition]]:
        """For each step's text the project's definitions that match, or else the ready-made ones."""
        try:
            matches = await asyncio.wait_for(sandbox.call("__glue.match", texts), _LOAD_SECONDS)
        except TimeoutError:
            raise ScriptError(f"a step pattern took more than {_LOAD_SECONDS}s to match; it backtracks") from None
        candidates = [[self.steps[index] for index in indexes] for indexes in matches]
        candidates = [[step for step in found if step not in self._replaced] for found in candidates]
        return [[definition for definition in found if definition.place] or found for found in candidates]

    def hooks(self, keyword: str, tags: Sequence[str] = ()) -> list[Hook]:
        hooks = [hook for hook in self._hooks if hook.keyword == keyword and hook.tags.evaluate(tags)]
        hooks = [hook for hook in hooks if hook.index not in self._replaced]
        return hooks[::-1] if keyword.startswith("After") else hooks


class _Outline(CucumberExpression):
    """A Cucumber expression with a slot for each parameter, whose pattern is JavaScript's and not Python's."""

    def rewrite_parameter(self, node: Any) -> str:
        self.parameter_types.append(node.text)
        return _SLOT


@lru_cache(maxsize=4096)
def _parse(expression: str) -> _Outline:
    """Parsing is slow, and each execution and probe loads the same definitions."""
    return _Outline(expression, None)  # type: ignore[no-untyped-call]


def outline(expression: str, types: Sequence[str], place: Place | None) -> dict[str, list[str]]:
    try:
        parsed = _parse(expression)
    except CucumberExpressionError as error:
        raise ScriptError(str(error).strip(), place) from None
    names = list(map(str, parsed.parameter_types))
    for name in names:
        if name not in types:
            raise ScriptError(f"there is no parameter type {{{name}}}; add it with defineParameterType", place)
    return {"pieces": parsed.regexp.split(_SLOT), "names": names}


def snippet(step: Step) -> str:
    """A definition to paste for an undefined step."""
    generated = CucumberExpressionGenerator(ParameterTypeRegistry()).generate_expressions(step.text)[0]
    extras = ["table" if isinstance(argument, Table) else "docString" for argument in step.arguments]
    parameters = ", ".join([*generated.parameter_names, *extras])
    keyword = "Given" if step.kind == "unknown" else step.kind.title()
    return (
        f'{keyword}({json.dumps(generated.source, ensure_ascii=False)}, ({parameters}) => {{\n  return "pending";\n}});'
    )


def _is_support(source: Source) -> bool:
    return kind_of(source.path) == FileKind.SUPPORT


def _hook(index: int, hook: dict[str, str], place: Place | None) -> Hook:
    try:
        tags = cucumber_tag_expressions.parse(str(hook["tags"]))
    except cucumber_tag_expressions.TagExpressionError as error:
        raise ScriptError(f"this is not a tag expression: {str(error).splitlines()[0]}", place) from None
    title = hook["name"] or (f"{place.path}:{place.line}" if place else "")
    return Hook(index, hook["keyword"], str(title), tags, place)
