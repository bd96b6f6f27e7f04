"""Stories that lead up to a goal: whatever a scenario takes as already done, an earlier scenario does."""

from collections.abc import Iterator

from wayline.workers.agents.planner import wording
from wayline.workers.agents.planner.accounts import entries, sign_in_first, signs_in
from wayline.workers.agents.planner.cast import MAX_STEPS, Beat, Cast, Story
from wayline.workers.agents.planner.continuity import is_for_visitors
from wayline.workers.agents.planner.needs import Providers, leading_scenes, needs_of
from wayline.workers.agents.planner.scenes import Scene
from wayline.workers.agents.planner.verbs import Stage

_MAX_GOALS = 60


class Flows:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._providers = Providers(cast.happy)

    def stories(self) -> Iterator[Story]:
        goals = [scene for scene in leading_scenes(self._cast.happy) if needs_of(scene, given_only=True)]
        goals.sort(key=lambda scene: scene.plainness + scene.stage.moves_on, reverse=True)
        return (self.through([Beat(goal, wording.GOAL)]) for goal in goals[:_MAX_GOALS])

    def through(self, goals: list[Beat]) -> Story:
        """Adds what the goals need, a look around before them, signing in, and a look at the result."""
        beats = list(goals)
        for goal in goals:
            self._supply(beats, goal.scene)
        core = [beat.scene for beat in beats]
        self._sign_in(beats)
        self._show_result(beats)
        self._look_around(beats, core[0])
        sign_in_first(self._cast, beats)
        links = len(core) - 1
        merit = (0.5 + 0.3 * min(links, 3) if links else -1.5) + 0.8 * any(scene.stage.moves_on for scene in core)
        merit -= 0.5 * sum(not scene.verb.base for scene in (core[0], core[-1]))
        told = wording.up_to_the_point(core)
        return Story(self._cast, beats, wording.flow_name(told), f"Leads up to {wording.quoted(told[-1])}", merit)

    def _supply(self, beats: list[Beat], consumer: Scene) -> None:
        for need in needs_of(consumer):
            scenes = [beat.scene for beat in beats]
            at = scenes.index(consumer)
            providers = self._providers.of(need)
            if len(beats) > MAX_STEPS - 3 or any(scene in providers for scene in scenes):
                continue
            options = [scene for scene in providers if _may_precede(scene, consumer, scenes)]
            # Whoever placed an order must be the one who looks it up.
            options.sort(key=lambda scene: scene.stage.moves_on and not self._is_same_session(scene, consumer))
            if self._cast.insert(beats, at, options, wording.supply_reason(need, consumer)):
                provider = beats[at].scene
                self._supply(beats, provider)
                if provider.stage.moves_on:
                    return  # The other steps only spell out how that was done.

    def _is_same_session(self, one: Scene, other: Scene) -> bool:
        return self._cast.effects(one).starts_signed_in == self._cast.effects(other).starts_signed_in

    def _sign_in(self, beats: list[Beat]) -> None:
        needs = [self._cast.effects(beat.scene).starts_signed_in for beat in beats]
        if True in needs and not any(
            signs_in(self._cast, beat.scene) for beat in beats if beat.scene.stage <= Stage.ENTER
        ):
            at = needs.index(True)
            self._cast.insert(beats, at, entries(self._cast, Stage.ENTER), wording.entry_reason(beats[at].scene))

    def _show_result(self, beats: list[Beat]) -> None:
        """After a step that settles something, a scenario that starts from there and only looks."""
        for at, beat in enumerate(beats, 1):
            scene = beat.scene
            if scene.stage.moves_on and not any(later.scene.stage.only_looks for later in beats[at:]):
                looks = (look for look in self._cast.about.get(scene.subject, ()) if look.stage.only_looks)
                after = (look for look in looks if any(scene in self._providers.of(need) for need in needs_of(look)))
                if self._cast.insert(beats, at, after, wording.result_reason(scene)):
                    return

    def _look_around(self, beats: list[Beat], first: Scene) -> None:
        """Finds and views the thing that the first step picks up, as "Add a book to the basket" does a book."""
        thing = next((thing for thing in first.title.things if thing != first.subject), None)
        if not thing or first.verb.stage is not Stage.CREATE or first.is_direct or beats[0].scene.stage is Stage.JOIN:
            return
        for stages in ((Stage.VIEW,), (Stage.FIND, Stage.NARROW)):
            looks = [
                scene
                for scene in self._cast.about.get(thing, ())
                if scene.stage in stages and not needs_of(scene, given_only=True)
            ]
            looks.sort(
                key=lambda scene: (
                    (scene.verb.base == "sort") - self._cast.appeal(scene) - (scene.topic.things == (thing,)) / 2
                )
            )
            self._cast.insert(beats, 0, looks, wording.look_reason(stages[0], self._cast.names[thing], first))


def _may_precede(provider: Scene, consumer: Scene, chosen: list[Scene]) -> bool:
    if is_for_visitors(consumer) and not is_for_visitors(provider):
        return False
    if any(provider.verb == scene.verb and provider.title.acts_on == scene.title.acts_on for scene in chosen):
        return False
    return not consumer.whens or consumer.whens[-1] not in (*provider.givens, *provider.whens)
