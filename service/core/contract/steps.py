"""The rule that every step that the Cucumber runner runs has exactly one definition."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from wayline.service.core.contract.bindings import Bindings, steps_with_kinds
from wayline.service.core.contract.contexts import Context
from wayline.service.core.contract.definitions.model import UNKNOWN, Definition
from wayline.service.core.contract.findings import Code, Fault
from wayline.service.core.contract.suite import Profile, Unread
from wayline.service.core.contract.tags import WIP
from wayline.service.core.gherkin.model import Feature, Pickle, Step
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.text import counted

# Each suggestion reads every definition, and nobody reads this many.
_MOST_SUGGESTIONS = 500


class StepRule:
    def __init__(self, bindings: Bindings) -> None:
        self._bindings = bindings
        self._suggestions: dict[str, str] = {}
        self._unchecked: dict[Unread[str], dict[tuple[str, int], str]] = defaultdict(dict)

    @property
    def unchecked_features(self) -> set[str]:
        return {path for steps in self._unchecked.values() for path, _ in steps}

    def faults(self, feature: Feature) -> list[Fault]:
        """A fault for each text that a step expands to: the gravest, where several scenarios or profiles run it."""
        faults: dict[tuple[int, str], Fault] = {}
        for pickle in _pickles(feature):
            for context in self._bindings.contexts.of(pickle, feature):
                for step, fault in self._faults_in(context):
                    earlier = faults.setdefault((step.line, step.text), fault)
                    faults[step.line, step.text] = max(earlier, fault, key=_gravity)
        return list(faults.values())

    def unread_faults(self, profiles: Iterable[Profile[str]]) -> Iterator[Fault]:
        """One fault for all the packages that one remedy brings, in place of one for each step that they may define."""
        for gap in (gap for profile in profiles for gap in profile.unread):
            if gap.is_configuration and gap not in self._unchecked:
                yield Fault(Code.UNREAD_STEPS, gap.path, gap.line, f"{gap.cause}; {gap.remedy}", subject=gap.cause)
        by_remedy = defaultdict(list)
        for gap in sorted(self._unchecked, key=lambda gap: (gap.path, gap.line, gap.cause)):
            by_remedy[gap.remedy].append(gap)
        for remedy, gaps in by_remedy.items():
            steps = {place: text for gap in gaps for place, text in self._unchecked[gap].items()}
            (path, line), text = next(iter(steps.items()))
            example = f'such as "{text}" ({path}:{line})'
            causes = " and ".join(dict.fromkeys(gap.cause for gap in gaps))
            message = f"{causes}, so {counted(len(steps), 'step')} could not be checked, {example}; {remedy}"
            yield Fault(Code.UNREAD_STEPS, gaps[0].path, gaps[0].line, message, subject=causes)

    def _faults_in(self, context: Context) -> Iterator[tuple[Step, Fault]]:
        for kind, step in steps_with_kinds(context.pickle):
            bound = self._bindings.bind(kind, step, context)
            if context.profile.unread and all(map(self._rests_on_unread_types, bound)):
                for unread in context.profile.unread:
                    self._unchecked[unread][context.pickle.path, step.line] = step.text
            elif len(bound) != 1:
                yield step, self._fault(context, replace(step, kind=kind), bound)

    def _rests_on_unread_types(self, definition: Definition) -> bool:
        return UNKNOWN not in definition.pattern and not self._bindings.matcher.is_sure(definition)

    def _fault(self, context: Context, step: Step, bound: list[Definition]) -> Fault:
        pickle = context.pickle
        own = [written for written in pickle.scenario.steps if written.line == step.line]
        subject = f'"{step.text}"'
        if own and own[0].text != step.text:
            subject += f" (from the row at line {pickle.line})"
        if context.profile.name:
            subject += f" in {context.profile.name}"
        if bound:
            code = Code.AMBIGUOUS_STEP
            message = f"{len(bound)} definitions match {subject}: {', '.join(map(str, bound))}"
        else:
            code = Code.UNDEFINED_STEP
            message = f"no definition matches {subject}{self._hint(step, context)}"
        doubt = self._doubt(context, step, bound)
        return Fault(
            code,
            pickle.path,
            step.line,
            f"{message}; {doubt}" if doubt else message,
            excused=context.is_left_out or WIP in pickle.tags,
            is_certain=not doubt,
            subject=step.text,
        )

    def _doubt(self, context: Context, step: Step, bound: list[Definition]) -> str:
        """Why the fault may fail no run."""
        if context.is_left_out:
            return "the Cucumber runner leaves this scenario out"
        if bound:
            return ""
        for definition in self._bindings.unreadable(step.kind, context):
            place = f"{definition.path}:{definition.line}"
            return f"the pattern at {place} is not known and may match it, so write that one as a literal"
        return context.profile.leniency

    def _hint(self, step: Step, context: Context) -> str:
        matching = self._bindings.matcher.matching(step.text)
        for other in sorted(matching, key=lambda other: other.path not in context.loaded):
            if other.path not in context.loaded:
                return f"; {other} is not loaded for this feature"
            if other.tags:
                return f"; {other} is only for scenarios tagged {other.tags}"
            if other.kind in {None, step.kind}:
                return f"; {other} has a scope that this scenario is outside"
            return f" as a {step.kind.title()}; {other} is a {str(other.kind).title()}"
        if step.text not in self._suggestions and len(self._suggestions) < _MOST_SUGGESTIONS:
            nearest = self._bindings.nearest(step.text)
            self._suggestions[step.text] = f"; the nearest is {nearest}" if nearest else ""
        return self._suggestions.get(step.text, "")


def _gravity(fault: Fault) -> tuple[bool, bool]:
    return not fault.excused, fault.is_certain


def _pickles(feature: Feature) -> list[Pickle]:
    """The feature's pickles. Only outlines need Gherkin's compiler, whose messages the check never reads."""
    if any(scenario.examples for scenario in feature.scenarios):
        return compile_pickles(feature)
    return [
        Pickle(feature.path, each.name, each.line, tuple(each.tag_names), each.backgrounds, each.steps, each, {})
        for each in feature.scenarios
        if each.steps
    ]
