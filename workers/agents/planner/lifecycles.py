"""Stories that follow one entity: created, found, changed, put to use or moved on, deleted."""

import math
from collections import Counter
from collections.abc import Iterator

from wayline.workers.agents.planner import wording
from wayline.workers.agents.planner.accounts import sign_in_first
from wayline.workers.agents.planner.entities import Entity
from wayline.workers.agents.planner.needs import needs_of
from wayline.workers.agents.planner.pools import ScenarioPool, Story, StoryStep
from wayline.workers.agents.planner.scenarios import ParsedScenario
from wayline.workers.agents.planner.verbs import Stage

# What a story can least do without comes first.
_WANTED = (
    Stage.CREATE,
    *(stage for stage in Stage if stage.moves_on),
    Stage.CHANGE,
    Stage.FIND,
    Stage.DELETE,
    Stage.VIEW,
    Stage.CHANGE,
    Stage.NARROW,
    Stage.CHANGE,
)
_MAX_OWN_STEPS = 6
_LEAST_FIT = -2.3


def lifecycles(pool: ScenarioPool) -> Iterator[Story]:
    return (story for entity in pool.about if entity and (story := lifecycle_of(pool, entity)))


def lifecycle_of(pool: ScenarioPool, entity: Entity, anchor: ParsedScenario | None = None) -> Story | None:
    """The story of one entity from creation onwards. It includes `anchor`, if one is given."""
    chosen = [anchor] if anchor else []
    for stage in _WANTED:
        if len(chosen) < _MAX_OWN_STEPS and (scenario := _next(pool, entity, stage, chosen)):
            chosen.append(scenario)
    if not any(
        scenario.verb.base and (scenario.is_direct or entity in scenario.title.entities[1:]) for scenario in chosen
    ):
        return None  # Nothing is done to it, as to the "user" that titles open with.
    chosen = _in_order(chosen)
    name = pool.names[entity]
    steps = [
        StoryStep(scenario, wording.lifecycle_reason(scenario, chosen[:index], name))
        for index, scenario in enumerate(chosen)
    ]
    if chosen[0].stage is Stage.CREATE:
        _put_to_use(pool, entity, steps)
        _prepare(pool, steps)
    sign_in_first(pool, steps)
    merit = 0.25 * math.log1p(len(pool.about[entity])) + _completeness(chosen)
    return Story(pool, steps, wording.lifecycle_name(chosen, name), f"Follows one {name} through its life", merit)


def _completeness(scenarios: list[ParsedScenario]) -> float:
    begins = scenarios[0].is_origin or scenarios[0].verb.stage is Stage.CREATE or scenarios[0].stage is Stage.FIND
    files = Counter(scenario.path for scenario in scenarios)
    strays = sum(not scenario.is_direct and scenario.path != files.most_common(1)[0][0] for scenario in scenarios)
    progress = sum(
        Stage.SUBMIT <= scenario.stage <= Stage.UNDO and scenario.subject in scenario.title.entities
        for scenario in scenarios
    )
    return (0.5 if begins else -1) + 0.45 * min(progress, 3) + 0.3 * (scenarios[0].stage is Stage.CREATE) - 0.2 * strays


def _next(pool: ScenarioPool, entity: Entity, stage: Stage, chosen: list[ParsedScenario]) -> ParsedScenario | None:
    if stage is not Stage.CHANGE and any(scenario.stage is stage for scenario in chosen):
        return None
    fits = {
        scenario: _fit(pool, scenario, chosen) for scenario in pool.doing(stage, entity) if _belongs(scenario, chosen)
    }
    best = sorted((scenario for scenario in fits if fits[scenario] > _LEAST_FIT), key=fits.__getitem__, reverse=True)
    return next((scenario for scenario in best if pool.holds(_in_order([*chosen, scenario]))), None)


def _belongs(scenario: ParsedScenario, chosen: list[ParsedScenario]) -> bool:
    if scenario in chosen or any(_repeats(other, scenario) for other in chosen):
        return False
    if len(needs_of(scenario, given_only=True)) > 1:
        return False  # It is the middle of a flow, and cannot stand on its own.
    done = {other.verb for other in chosen}
    if scenario.stage is Stage.REDO:
        return scenario.state in done if scenario.state else any(other.stage is Stage.UNDO for other in chosen)
    if scenario.verb.stage is Stage.UNDO and scenario.stage is not Stage.UNDO:
        return False
    if scenario.verb.base == "cancel":
        return not any(other.stage in {Stage.PAY, Stage.DELIVER} for other in chosen)
    if scenario.state and scenario.state.stage is Stage.UNDO:
        return scenario.state in done
    if scenario.state and scenario.stage is not Stage.UNDO and any(other.stage is Stage.CREATE for other in chosen):
        return scenario.state in done
    return True


def _repeats(one: ParsedScenario, other: ParsedScenario) -> bool:
    if one.verb != other.verb:
        return False
    return one.path == other.path or one.title.acts_on == other.title.acts_on


def _fit(pool: ScenarioPool, scenario: ParsedScenario, chosen: list[ParsedScenario]) -> float:
    """A score that is highest for a plain scenario that shares a file or example data with those chosen."""
    return (
        pool.appeal(scenario)
        + 0.5 * scenario.is_direct
        + 0.3 * any(other.folder == scenario.folder for other in chosen)
        + 0.2 * any(other.path == scenario.path for other in chosen)
        - 0.6
        * any(other.path == scenario.path and other.stage is scenario.stage and other.is_direct for other in chosen)
        + 0.2 * any(not other.values.isdisjoint(scenario.values) for other in chosen)
        - 0.2 * (not scenario.verb.base)
        - 0.5 * (scenario.subject not in scenario.title.entities + scenario.topic.entities)
    )


def _in_order(scenarios: list[ParsedScenario]) -> list[ParsedScenario]:
    """The scenarios sorted by stage: what needs a published entity follows publishing, and adding precedes removing."""
    has_a_start = any(scenario.stage <= Stage.FIND for scenario in scenarios)

    def position(scenario: ParsedScenario) -> tuple[float, int, int]:
        stage = scenario.stage if has_a_start else min(scenario.stage, scenario.verb.stage)
        if scenario.is_origin:
            stage = Stage.CREATE
        after = scenario.state.stage + 0.5 if scenario.state else 0
        return max(stage, after), scenario.verb.stage, scenario.order

    return sorted(scenarios, key=position)


def _put_to_use(pool: ScenarioPool, entity: Entity, steps: list[StoryStep]) -> None:
    """Adds what other features do with the entity, unless it is deleted: an entity in use often cannot be."""
    for user in pool.using[entity]:
        scenarios = [step.scenario for step in steps]
        if len(scenarios) >= _MAX_OWN_STEPS or any(scenario.stage is Stage.DELETE for scenario in scenarios):
            return
        is_new = all(user.path != scenario.path and user.subject != scenario.subject for scenario in scenarios)
        if is_new and user.plainness > _LEAST_FIT and not user.state and len(needs_of(user, given_only=True)) < 2:
            at = next((at for at, scenario in enumerate(scenarios) if scenario.stage.moves_on), len(scenarios))
            pool.insert(steps, at, [user], wording.use_reason(pool.names[entity], user))


def _prepare(pool: ScenarioPool, steps: list[StoryStep]) -> None:
    """Opens with creating what the first step uses, where the persona can."""
    first = steps[0].scenario
    for entity in sorted(first.depends_on)[:2]:
        makers = [maker for maker in pool.doing(Stage.CREATE, entity)[:2] if first.subject not in maker.depends_on]
        pool.insert(steps, 0, makers, wording.preparation_reason(pool.names[entity], first))
