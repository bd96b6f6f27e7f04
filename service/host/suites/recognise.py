"""Which Cucumber runners a folder's features are written for."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from wayline.service.core.contract.contexts import is_readable
from wayline.service.core.contract.suite import Profile, Unread
from wayline.service.core.gherkin.tokens import dialect_of
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.tree import Tree

_JAVASCRIPT = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts")
# Each module, and the endings of the files without which it would find nothing.
_RECOGNISERS = {
    "behave": (".py",),
    "pytest_bdd": (".py",),
    "cucumber_js": _JAVASCRIPT,
    "playwright": tuple(f".config{suffix}" for suffix in _JAVASCRIPT),
    "cypress": ("/package.json", "/cypress.json", *(f"/cypress.config{suffix}" for suffix in _JAVASCRIPT)),
    "webdriverio": tuple(f".conf{suffix}" for suffix in _JAVASCRIPT),
    "cucumber_ruby": (".rb",),
    "cucumber_jvm": ("/pom.xml", "/build.gradle", "/build.gradle.kts", "/build.sbt"),
    "godog": (".go",),
    "behat": (".php", "/behat.yml", "/behat.yml.dist"),
    "reqnroll": (".csproj",),
}


def recognise(root: Path, runner: str | None = None) -> list[FoundSuite]:
    """The suites under `root`, or only those of one Cucumber runner."""
    return suites_in(Tree(root.resolve()), runner)


def suites_in(tree: Tree, runner: str | None = None) -> list[FoundSuite]:
    suites = [suite for suite in _candidates(tree) if runner in {None, suite.runner}]
    if len(suites) > 1:
        from wayline.service.host.suites.strays import is_stray

        suites = [suite for suite in suites if not is_stray(suite, suites)]
    # A feature that two suites would take belongs to the one that starts nearest to it.
    nearest: dict[Path, int] = {}
    for suite in suites:
        for file in suite.features:
            nearest[file] = max(nearest.get(file, 0), len(suite.folder.parts))
    kept = [_keeping(suite, nearest) for suite in suites]
    return [suite for suite in kept if suite.profiles or suite.runner == "playwright"]


def _candidates(tree: Tree) -> Iterator[FoundSuite]:
    for name, endings in _RECOGNISERS.items():
        if not tree.has(*endings):
            continue
        tree.unreadable.clear()
        for suite in list(import_module(f"{__package__}.{name}").recognise(tree)):
            gaps = [gap for gap in dict.fromkeys(tree.unreadable) if _configures(gap.path, suite.folder)]
            if not dialect_of(suite.language):
                cause = f'{suite.runner} is set to the language "{suite.language}", which Gherkin does not have'
                gaps.append(Unread(suite.folder, 1, cause, "correct its configuration", is_configuration=True))
            profiles = [replace(profile, unread=[*profile.unread, *gaps]) for profile in suite.profiles]
            yield replace(suite, profiles=list(map(_lenient_if_tags_are_unread, profiles)))


def _lenient_if_tags_are_unread(profile: Profile[Path]) -> Profile[Path]:
    if is_readable(profile.tags):
        return profile
    doubt = f"the configuration's tags cannot be read and may leave this scenario out, so correct them: {profile.tags}"
    return replace(profile, leniency=doubt)


def _configures(file: Path, folder: Path) -> bool:
    return file.parent == folder if file.name == "package.json" else file.is_relative_to(folder)


def _keeping(suite: FoundSuite, nearest: dict[Path, int]) -> FoundSuite:
    lost = {file for file in suite.features if nearest[file] > len(suite.folder.parts)}
    profiles = [
        replace(profile, features=[file for file in profile.features if file not in lost]) if lost else profile
        for profile in suite.profiles
    ]
    return replace(suite, profiles=[profile for profile in profiles if profile.features])
