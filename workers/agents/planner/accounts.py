"""The story of a newcomer: registering, signing in, keeping the account up to date, signing out."""

from wayline.workers.agents.planner.cast import Beat, Cast, Story
from wayline.workers.agents.planner.needs import needs_of
from wayline.workers.agents.planner.scenes import Scene
from wayline.workers.agents.planner.verbs import Stage
from wayline.workers.agents.planner.words import stems

_SETTINGS = (stems("profile account"), stems("password"))


def entries(cast: Cast, stage: Stage) -> list[Scene]:
    """The scenarios that register, sign in or sign out, and do nothing else."""
    return [scene for scene in cast.happy if scene.stage is stage and not needs_of(scene, given_only=True)]


def signs_in(cast: Cast, scene: Scene) -> bool:
    """Registering does, where it ends as signing in ends."""
    outcomes = {line for entry in entries(cast, Stage.ENTER)[:1] for line in entry.thens}
    return bool(cast.effects(scene).ends_signed_in) or not outcomes.isdisjoint(scene.thens)


def sign_in_first(cast: Cast, beats: list[Beat]) -> None:
    """Where a persona has a scenario for signing in, steps that never mention it take it for granted."""
    if cast.role and not cast.is_public and all(cast.effects(it.scene).starts_signed_in is None for it in beats):
        own = (scene for scene in entries(cast, Stage.ENTER) if cast.role in scene.roles)
        cast.insert(beats, 0, own, "Signs in, which none of the later steps does.")


def account_story(cast: Cast) -> Story | None:
    beats: list[Beat] = []
    if not cast.insert(beats, 0, entries(cast, Stage.JOIN), "A newcomer starts by getting an account."):
        return None
    if signs_in(cast, beats[0].scene):
        cast.insert(beats, 1, entries(cast, Stage.LEAVE), "Registering signs the newcomer in, so they leave first.")
    if not cast.insert(beats, len(beats), entries(cast, Stage.ENTER), "Signs in, now that there is an account."):
        return None
    changes = [
        scene
        for scene in cast.happy
        if scene.stage is Stage.CHANGE and cast.effects(scene).starts_signed_in and not needs_of(scene, given_only=True)
    ]
    for words in _SETTINGS:
        options = (scene for scene in changes if not words.isdisjoint(scene.topic.terms | scene.title.terms))
        cast.insert(beats, len(beats), options, "Changes the account, which takes being signed in.")
    cast.insert(beats, len(beats), entries(cast, Stage.LEAVE), "Signs out at the end of the visit.")
    return Story(cast, beats, "Register and sign in", "Follows a newcomer's account", 1.3)
