"""The story of a newcomer: registering, signing in, keeping the account up to date, signing out."""

from wayline.workers.agents.planner.needs import needs_of
from wayline.workers.agents.planner.pools import ScenarioPool, Story, StoryStep
from wayline.workers.agents.planner.scenarios import ParsedScenario
from wayline.workers.agents.planner.verbs import Stage
from wayline.workers.agents.planner.words import stems

_SETTINGS = (stems("profile account"), stems("password"))


def entries(pool: ScenarioPool, stage: Stage) -> list[ParsedScenario]:
    """The scenarios that register, sign in or sign out, and do nothing else."""
    return [scenario for scenario in pool.happy if scenario.stage is stage and not needs_of(scenario, given_only=True)]


def signs_in(pool: ScenarioPool, scenario: ParsedScenario) -> bool:
    """Whether the scenario leaves its user signed in. Registering does if it shares an outcome with signing in."""
    outcomes = {line for entry in entries(pool, Stage.ENTER)[:1] for line in entry.thens}
    return bool(pool.effects(scenario).ends_signed_in) or not outcomes.isdisjoint(scenario.thens)


def sign_in_first(pool: ScenarioPool, steps: list[StoryStep]) -> None:
    """Opens with the persona's sign-in scenario, if there is one and no step says who is signed in."""
    is_unmentioned = all(pool.effects(step.scenario).starts_signed_in is None for step in steps)
    if pool.role and not pool.is_public and is_unmentioned:
        own = (scenario for scenario in entries(pool, Stage.ENTER) if pool.role in scenario.roles)
        pool.insert(steps, 0, own, "Signs in, which none of the later steps does.")


def account_story(pool: ScenarioPool) -> Story | None:
    steps: list[StoryStep] = []
    if not pool.insert(steps, 0, entries(pool, Stage.JOIN), "A newcomer starts by getting an account."):
        return None
    if signs_in(pool, steps[0].scenario):
        pool.insert(steps, 1, entries(pool, Stage.LEAVE), "Registering signs the newcomer in, so they leave first.")
    if not pool.insert(steps, len(steps), entries(pool, Stage.ENTER), "Signs in, now that there is an account."):
        return None
    changes = [
        scenario
        for scenario in pool.happy
        if scenario.stage is Stage.CHANGE
        and pool.effects(scenario).starts_signed_in
        and not needs_of(scenario, given_only=True)
    ]
    for words in _SETTINGS:
        options = (
            scenario for scenario in changes if not words.isdisjoint(scenario.topic.terms | scenario.title.terms)
        )
        pool.insert(steps, len(steps), options, "Changes the account, which takes being signed in.")
    pool.insert(steps, len(steps), entries(pool, Stage.LEAVE), "Signs out at the end of the visit.")
    return Story(pool, steps, "Register and sign in", "Follows a newcomer's account", 1.3)
