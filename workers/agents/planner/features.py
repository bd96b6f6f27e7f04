"""Stories that keep to one feature: what is left where the planner understands too little to go further."""

from collections import defaultdict
from collections.abc import Iterator

from wayline.workers.agents.planner.pools import ScenarioPool, Story, StoryStep
from wayline.workers.agents.planner.scenarios import ParsedScenario
from wayline.workers.agents.planner.wording import capitalised

_MAX_STEPS = 5


def whole_features(pool: ScenarioPool, *, unread_only: bool) -> Iterator[Story]:
    """A story for each feature. With `unread_only`, just for those with no known verb, such as non-English ones."""
    by_path: defaultdict[str, list[ParsedScenario]] = defaultdict(list)
    for scenario in pool.happy:
        by_path[scenario.path].append(scenario)
    for scenarios in by_path.values():
        if not unread_only or not any(scenario.title.verb or scenario.topic.verb for scenario in scenarios):
            yield as_written(pool, min(scenarios, key=lambda scenario: scenario.order), "Its feature opens with it.")


def as_written(pool: ScenarioPool, first: ParsedScenario, reason: str) -> Story:
    """A scenario, and then the happy paths of its feature that can follow it."""
    steps = [StoryStep(first, reason)]
    siblings = (scenario for scenario in pool.happy if scenario.path == first.path)
    for scenario in sorted(siblings, key=lambda scenario: scenario.order):
        if len(steps) < _MAX_STEPS and (scenario.order > first.order or not first.is_happy):
            pool.insert(steps, len(steps), [scenario], "It comes next in the same feature.")
    name = capitalised(first.candidate.feature_name or first.path)
    return Story(pool, steps, name, "Follows one feature as it is written", -1.5)
