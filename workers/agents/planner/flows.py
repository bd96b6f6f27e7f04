"""Stories that lead up to a goal: whatever a scenario takes as already done, an earlier scenario does."""

from collections.abc import Iterator

from wayline.workers.agents.planner import wording
from wayline.workers.agents.planner.accounts import entries, sign_in_first, signs_in
from wayline.workers.agents.planner.continuity import is_for_visitors
from wayline.workers.agents.planner.needs import Providers, leading_scenarios, needs_of
from wayline.workers.agents.planner.pools import MAX_STEPS, ScenarioPool, Story, StoryStep
from wayline.workers.agents.planner.scenarios import ParsedScenario
from wayline.workers.agents.planner.verbs import Stage

_MAX_GOALS = 60


class Flows:
    def __init__(self, pool: ScenarioPool) -> None:
        self._pool = pool
        self._providers = Providers(pool.happy)

    def stories(self) -> Iterator[Story]:
        goals = [scenario for scenario in leading_scenarios(self._pool.happy) if needs_of(scenario, given_only=True)]
        goals.sort(key=lambda scenario: scenario.plainness + scenario.stage.moves_on, reverse=True)
        return (self.through([StoryStep(goal, wording.GOAL)]) for goal in goals[:_MAX_GOALS])

    def through(self, goals: list[StoryStep]) -> Story:
        """Adds what the goals need, a look around before them, signing in, and a look at the result."""
        steps = list(goals)
        for goal in goals:
            self._supply(steps, goal.scenario)
        core = [step.scenario for step in steps]
        self._sign_in(steps)
        self._show_result(steps)
        self._look_around(steps, core[0])
        sign_in_first(self._pool, steps)
        links = len(core) - 1
        merit = (0.5 + 0.3 * min(links, 3) if links else -1.5) + 0.8 * any(scenario.stage.moves_on for scenario in core)
        merit -= 0.5 * sum(not scenario.verb.base for scenario in (core[0], core[-1]))
        told = wording.up_to_the_point(core)
        return Story(self._pool, steps, wording.flow_name(told), f"Leads up to {wording.quoted(told[-1])}", merit)

    def _supply(self, steps: list[StoryStep], consumer: ParsedScenario) -> None:
        for need in needs_of(consumer):
            scenarios = [step.scenario for step in steps]
            at = scenarios.index(consumer)
            providers = self._providers.of(need)
            if len(steps) > MAX_STEPS - 3 or any(scenario in providers for scenario in scenarios):
                continue
            options = [scenario for scenario in providers if _may_precede(scenario, consumer, scenarios)]
            # Whoever placed an order must be the one who looks it up.
            options.sort(key=lambda scenario: scenario.stage.moves_on and not self._is_same_session(scenario, consumer))
            if self._pool.insert(steps, at, options, wording.supply_reason(need, consumer)):
                provider = steps[at].scenario
                self._supply(steps, provider)
                if provider.stage.moves_on:
                    return  # The other steps only spell out how that was done.

    def _is_same_session(self, one: ParsedScenario, other: ParsedScenario) -> bool:
        return self._pool.effects(one).starts_signed_in == self._pool.effects(other).starts_signed_in

    def _sign_in(self, steps: list[StoryStep]) -> None:
        needs = [self._pool.effects(step.scenario).starts_signed_in for step in steps]
        if True in needs and not any(
            signs_in(self._pool, step.scenario) for step in steps if step.scenario.stage <= Stage.ENTER
        ):
            at = needs.index(True)
            self._pool.insert(steps, at, entries(self._pool, Stage.ENTER), wording.entry_reason(steps[at].scenario))

    def _show_result(self, steps: list[StoryStep]) -> None:
        """After a step that settles something, a scenario that starts from there and only looks."""
        for at, step in enumerate(steps, 1):
            scenario = step.scenario
            if scenario.stage.moves_on and not any(later.scenario.stage.only_looks for later in steps[at:]):
                looks = (look for look in self._pool.about.get(scenario.subject, ()) if look.stage.only_looks)
                after = (look for look in looks if any(scenario in self._providers.of(need) for need in needs_of(look)))
                if self._pool.insert(steps, at, after, wording.result_reason(scenario)):
                    return

    def _look_around(self, steps: list[StoryStep], first: ParsedScenario) -> None:
        """Finds and views the entity that the first step picks up, as "Add a book to the basket" does a book."""
        entity = next((entity for entity in first.title.entities if entity != first.subject), None)
        if (
            not entity
            or first.verb.stage is not Stage.CREATE
            or first.is_direct
            or steps[0].scenario.stage is Stage.JOIN
        ):
            return
        for stages in ((Stage.VIEW,), (Stage.FIND, Stage.NARROW)):
            looks = [
                scenario
                for scenario in self._pool.about.get(entity, ())
                if scenario.stage in stages and not needs_of(scenario, given_only=True)
            ]
            looks.sort(
                key=lambda scenario: (
                    (scenario.verb.base == "sort")
                    - self._pool.appeal(scenario)
                    - (scenario.topic.entities == (entity,)) / 2
                )
            )
            self._pool.insert(steps, 0, looks, wording.look_reason(stages[0], self._pool.names[entity], first))


def _may_precede(provider: ParsedScenario, consumer: ParsedScenario, chosen: list[ParsedScenario]) -> bool:
    if is_for_visitors(consumer) and not is_for_visitors(provider):
        return False
    if any(provider.verb == scenario.verb and provider.title.acts_on == scenario.title.acts_on for scenario in chosen):
        return False
    return not consumer.whens or consumer.whens[-1] not in (*provider.givens, *provider.whens)
