"""Builds every story (a candidate journey) that the suite allows, and picks the best that differ from each other."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from wayline.service.core.gherkin.personas import persona_name
from wayline.service.core.text import counted
from wayline.workers.agents.planner.accounts import account_story
from wayline.workers.agents.planner.features import whole_features
from wayline.workers.agents.planner.flows import Flows
from wayline.workers.agents.planner.intents import Intent
from wayline.workers.agents.planner.lifecycles import lifecycles
from wayline.workers.agents.planner.model import Candidate, Draft, DraftStep, Id
from wayline.workers.agents.planner.pools import Story, pools_of
from wayline.workers.agents.planner.scenarios import ParsedScenario
from wayline.workers.agents.planner.suite import Suite
from wayline.workers.agents.planner.verbs import Stage

_NEARLY_THE_SAME = 0.7


def plan(
    candidates: Sequence[Candidate[Id]],
    existing: Iterable[Sequence[Id]] = (),
    *,
    intent: str | None = None,
    persona: str | None = None,
    limit: int = 10,
) -> list[Draft[Id]]:
    """At most `limit` drafts, best first, none of which nearly repeats another or an `existing` journey.

    There are none if the suite has no such persona, or none of the intent's words.
    """
    suite = Suite(sorted(candidates, key=lambda candidate: (candidate.path, candidate.scenario.line)))
    persona = persona_name(persona) if persona else None
    if intent and intent.strip():
        merits = _stories_for_intent(suite, Intent(intent, suite), persona)
    else:
        merits = _all_stories(suite, persona)
    parts = {scenario.candidate.id: _part(scenario) for scenario in suite.scenarios}
    journeys = [frozenset(parts.get(step, step) for step in journey) for journey in existing]
    return [_draft(story) for story in _picked(merits, journeys, limit)]


def _all_stories(suite: Suite, persona: str | None) -> dict[Story, float]:
    stories: list[Story] = []
    for pool in pools_of(suite, persona, {}):
        told = [*lifecycles(pool), *Flows(pool).stories(), account_story(pool)]
        journeys = [story for story in told if story and _is_a_journey(story)]
        stories += [*journeys, *filter(_is_a_journey, whole_features(pool, unread_only=bool(journeys)))]
    return {story: _merit(story) for story in stories}


def _stories_for_intent(suite: Suite, intent: Intent, persona: str | None) -> dict[Story, float]:
    stories = (story for pool in pools_of(suite, persona, intent.relevance) for story in intent.stories(pool))
    coverage = {story: intent.coverage(story) for story in stories if story and _is_a_journey(story)}
    best = max(coverage.values(), default=0)
    return {
        story: 0.7 * _merit(story) + 6 * share + intent.focus(story)
        for story, share in coverage.items()
        if share > 0.7 * best
    }


def _is_a_journey(story: Story) -> bool:
    role = story.pool.role
    return len(story.steps) > 1 and (role is None or any(role in scenario.roles for scenario in story.scenarios))


def _merit(story: Story) -> float:
    scenarios = story.scenarios
    return (
        story.merit
        + 0.35 * min(len({scenario.verb for scenario in scenarios}), 5)
        + 0.15 * min(len({scenario.path for scenario in scenarios}), 4)
        + 0.7 * math.fsum(scenario.plainness for scenario in scenarios) / len(scenarios)
        - 1.0 * (len(scenarios) < 3)
    )


def _picked(merits: dict[Story, float], existing: list[frozenset[Hashable]], limit: int) -> Iterator[Story]:
    """The best stories in turn. Each pick lowers the worth of those with the same actions or persona."""
    parts = {story: frozenset(map(_part, story.scenarios)) for story in merits}
    left = [story for story in merits if not any(_nearly_repeats(parts[story], journey) for journey in existing)]
    used: set[Hashable] = set()
    roles: Counter[str | None] = Counter()

    def worth(story: Story) -> float:
        repeated = len(_actions(story) & used) / len(_actions(story))
        return merits[story] - 2 * repeated - 0.12 * roles[story.pool.role]

    while left and roles.total() < limit:
        best = max(left, key=worth)
        yield best
        used |= _actions(best)
        roles[best.pool.role] += 1
        left = [story for story in left if story.name != best.name and not _nearly_repeats(parts[story], parts[best])]


def _part(scenario: ParsedScenario) -> Hashable:
    """What a scenario counts as when journeys are compared. A feature's ways to do the same count as one."""
    return scenario if scenario.stage is Stage.CHANGE else (scenario.path, scenario.stage)


def _actions(story: Story) -> set[Hashable]:
    """Who does what to which entity in a story. Visitors and the members that they become count as one."""
    who = None if story.pool.is_public else story.pool.role
    return {(who, scenario.verb.stage, scenario.subject or scenario.path) for scenario in story.scenarios}


def _nearly_repeats(draft: frozenset[Hashable], journey: frozenset[Hashable]) -> bool:
    shared = len(draft & journey)
    return shared >= _NEARLY_THE_SAME * len(draft) or 2 * shared >= _NEARLY_THE_SAME * (len(draft) + len(journey))


def _draft(story: Story) -> Draft[Id]:
    features = len({scenario.path for scenario in story.scenarios})
    description = (
        f"{story.description}, in {counted(len(story.steps), 'scenario')} from {counted(features, 'feature')}."
    )
    steps = tuple(DraftStep(step.scenario.candidate.id, step.reason) for step in story.steps)
    return Draft(story.name, story.pool.role, description, steps)
