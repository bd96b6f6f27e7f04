"""What each scenario does, to what, as whom, and what it takes for granted."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from wayline.service.core.gherkin.model import Step
from wayline.service.core.gherkin.personas import personas_in_steps
from wayline.workers.agents.planner.lines import Line, LineReader
from wayline.workers.agents.planner.model import Candidate
from wayline.workers.agents.planner.things import Thing, Things, is_state
from wayline.workers.agents.planner.verbs import UNKNOWN_VERB, VERBS, Stage, Verb
from wayline.workers.agents.planner.words import listed, stem, stems, values_in, without_values, words_of

UNHAPPY = re.compile(
    r"\b(?:not|no|non|never|cannot|\w+n['’]t|unable|inability|impossible|invalid|validat\w+|try(?:ing)?|tries|"
    r"attempt\w*|prevent\w*|den(?:y|ied|ying)|forbid\w*|refus\w+|fail\w*|errors?|wrong|incorrect\w*|bad|missing|"
    r"nonexistent|unknown|duplicated?|expired|block(?:ed|ing)|too|insufficient|unavailable|(?:is|are) out)\b",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"\b(?:(?:not|n't) (?:be able|be allowed|have permission)|cannot|can't|could not|unable|invalid|errors?|refused|"
    r"denied|forbidden|warned|(?:is|are) required|must be|already (?:exists|taken))\b",
    re.IGNORECASE,
)
_MOVES = re.compile(r"\b(?:(?:add|put)\w* .* (?:to|in|into)|remov\w+ .* from) (?:an?|the|my) ", re.IGNORECASE)
_SPECIAL_CASE = listed("multiple only without different when while if after than disabled empty again other")
_MECHANICAL = stems("click press select choose set confirm use step")


@dataclass(eq=False, slots=True)
class Scene:
    candidate: Candidate[Any]
    order: int
    title: Line
    topic: Line
    """Its feature's title."""
    givens: list[Line]
    whens: list[Line]
    thens: list[Line]
    values: frozenset[str]
    roles: tuple[str, ...]
    """First the one that its own steps take on."""
    subject: Thing | None = None
    verb: Verb = UNKNOWN_VERB
    stage: Stage = Stage.CHANGE
    """Where it falls in its subject's life: adding a cover changes a book."""
    is_direct: bool = False
    """Whether it acts on its subject itself: "Adding a book", but not "Adding a cover to a book"."""
    state: Verb | None = None
    """What must have been done to its subject before."""
    is_happy: bool = True
    plainness: float = 0
    """Highest for the short, ordinary scenario that a feature opens with."""

    @property
    def path(self) -> str:
        return self.candidate.path

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def depends_on(self) -> set[Thing]:
        """The other things that are set up for it and that it then uses."""
        given = {thing for line in self.givens for thing in line.things}
        return {thing for line in (self.title, *self.whens) for thing in line.things if thing != self.subject} & given


def steps_of(candidate: Candidate[Any]) -> list[Step]:
    return [step for block in (*candidate.scenario.backgrounds, candidate.scenario.steps) for step in block]


class Suite:
    def __init__(self, candidates: Sequence[Candidate[Any]]) -> None:
        titles = {text for each in candidates for text in (each.feature_name, each.scenario.name)}
        self.things = Things(words_of(without_values(title)) for title in sorted(titles))
        self.line = LineReader(self.things).read
        self._personas = {persona for each in candidates for persona in each.personas}
        self._values = cache(values_in)
        self._roles_in = cache(lambda text: personas_in_steps([Step("", "given", text, 0)]))
        self.scenes = [self._read(order, candidate) for order, candidate in enumerate(candidates)]
        self._done_to: defaultdict[tuple[str, Thing], set[Verb | None]] = defaultdict(set)
        self._titled: defaultdict[str, Counter[Thing]] = defaultdict(Counter)
        for scene in self.scenes:
            self._done_to[scene.path, scene.title.acts_on].add(scene.title.verb)
            self._titled[scene.path].update(scene.title.things)
        earlier: Counter[str] = Counter()
        for scene in self.scenes:
            scene.subject = self._subject(scene)
            _interpret(scene)
            scene.plainness = _plainness(scene, earlier[scene.path])
            earlier[scene.path] += scene.is_happy

    def _read(self, order: int, candidate: Candidate[Any]) -> Scene:
        steps = steps_of(candidate)
        own = [role for step in steps if step.kind != "then" for role in self._roles_in(step.text)]
        own = [role for role in own if role in self._personas][-1:]
        return Scene(
            candidate,
            order,
            title=self.line(candidate.scenario.name or candidate.feature_name),
            topic=self.line(candidate.feature_name),
            givens=[self.line(step.text) for step in steps if step.kind == "given"],
            whens=[self.line(step.text) for step in steps if step.kind in {"when", "unknown"}],
            thens=[self.line(step.text) for step in steps if step.kind == "then"],
            values=frozenset(value for step in steps for value in self._values(step.text)),
            roles=tuple(own if own and own[0] in candidate.personas else [*own, *candidate.personas]),
        )

    def _subject(self, scene: Scene) -> Thing | None:
        title, topic = scene.title, scene.topic
        in_steps = [thing for step in (*scene.whens, *scene.thens) for thing in step.things]
        in_folder = self.line(scene.folder.rpartition("/")[2]).things
        has_own_life = [title.acts_on] if len(self._done_to[scene.path, title.acts_on]) > 2 else []
        said = {term for line in (title, *scene.whens, *scene.thens) for term in line.terms}
        usual = [
            thing for thing, count in self._titled[scene.path].most_common(1) if count > 3 and stem(thing[-1]) in said
        ]
        sources = (
            (usual, 2.5 * (not in_folder)),
            (title.things, 2),
            (topic.things, 2),
            (topic.things[:1], 0.5),
            (in_folder, 2),
            (in_steps, 1),
            (has_own_life, 2),
        )

        def support(thing: Thing) -> float:
            known = 0.6 * math.log(self.things.weight[thing])
            return known + sum(weight for named, weight in sources if thing in named)

        named = [*title.things, *topic.things, *usual, *(thing for thing in in_folder if thing in in_steps)]
        return max(named or in_steps, key=support, default=None)


def _interpret(scene: Scene) -> None:
    subject = scene.subject or ("",)
    scene.verb = _verb(scene)
    scene.is_direct = _is_direct(scene, subject)
    scene.stage = _stage(scene, subject)
    scene.state = _state(subject, [scene.title, *scene.givens])
    scene.is_happy = _is_happy(scene)


def _is_direct(scene: Scene, subject: Thing) -> bool:
    if _MOVES.search(scene.title.text) and any(subject in given.things for given in scene.givens):
        return False

    def mention(*lines: Line) -> bool:
        return any(stem(subject[-1]) in line.terms for line in lines)

    appears = scene.verb.stage is Stage.CREATE and mention(*scene.thens)
    if appears and not mention(scene.title, *scene.givens, *scene.whens):
        return True
    return (scene.title if scene.title.verb else scene.topic).acts_on[-len(subject) :] == subject


def _stage(scene: Scene, subject: Thing) -> Stage:
    stage, title, topic = scene.verb.stage, scene.title, scene.topic
    if scene.is_direct:
        return Stage.FIND if stage is Stage.VIEW and (title.acts_on_many or "list" in title.terms) else stage
    if topic.verb and topic.verb.stage.only_looks and not stage.only_looks:
        return topic.verb.stage
    is_undoing_a_part = Stage.CLOSE <= stage <= Stage.REDO and not set(subject) <= set(title.acts_on)
    return Stage.CHANGE if is_undoing_a_part or stage in {Stage.CREATE, Stage.DELETE} else stage


def _is_happy(scene: Scene) -> bool:
    file_name = scene.path.rpartition("/")[2].replace("_", " ")
    return not (
        UNHAPPY.search(f"{scene.title.text} {scene.topic.text} {file_name}")
        or any("try" in step.terms for step in scene.whens)
        or any(_REFUSAL.search(step.text) for step in scene.thens)
    )


def _verb(scene: Scene) -> Verb:
    done = [step.verb for step in scene.whens if step.verb and step.verb.base and step.terms.isdisjoint(_MECHANICAL)]
    named = scene.title.verb or scene.topic.verb
    if done and done[0].stage is Stage.JOIN and (not named or named.stage is Stage.CREATE):
        return done[0]
    return named or (done[-1] if done else UNKNOWN_VERB if scene.whens else VERBS["view"])


def _state(subject: Thing, lines: list[Line]) -> Verb | None:
    words = (word for line in lines if subject in line.things for word in line.words)
    states = (VERBS[word.stem] for word in words if is_state(word) and word.noun not in subject)
    return max((verb for verb in states if verb.stage.moves_on), key=lambda verb: verb.stage, default=None)


def _plainness(scene: Scene, earlier: int) -> float:
    title, topic = scene.title, scene.topic
    # A feature's first scenario is usually the feature itself, however wordy its name.
    words = len(title.terms) if earlier or not topic.verb else min(len(title.terms), len(topic.terms) + 1)
    strays = bool(title.verb and topic.verb and topic.verb.base and title.verb.stage is not topic.verb.stage)
    return -(
        0.25 * words
        + 0.1 * len(topic.terms)
        + 0.06 * len(scene.givens)
        + 0.02 * len(scene.whens)
        + 0.25 * math.log1p(earlier)
        + 0.4 * strays
        + 0.5 * any(word.written in _SPECIAL_CASE for word in (*title.words, *topic.words))
        + 0.3 * (not title.verb)
        + 1.0 * (not (scene.whens and scene.thens and scene.candidate.scenario.name))
    )
