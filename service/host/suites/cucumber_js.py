"""cucumber-js: its profiles, and the scripts of `package.json` that start it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from wayline.service.core.contract.contexts import selects
from wayline.service.core.contract.definitions.model import UNKNOWN
from wayline.service.core.contract.definitions.read import JAVASCRIPT
from wayline.service.core.contract.suite import Profile
from wayline.service.core.project.working_copy import FEATURE_SUFFIXES
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.imports import Import
from wayline.service.host.suites.node_imports import DEFINES, absent_packages, imported, node_loader
from wayline.service.host.suites.settings import (
    Settings,
    all_of,
    command_options,
    known,
    read_settings,
    section,
    strings,
)
from wayline.service.host.suites.tree import Tree, normal

Options = dict[str, list[str]]
_CONFIGURATIONS = [f"cucumber.{suffix}" for suffix in ("js", "cjs", "mjs", "ts", "cts", "mts", "json", "yaml", "yml")]
_OPTIONS = {
    **dict.fromkeys(("-r", "--require", "-i", "--import"), "require"),
    **dict.fromkeys(("-t", "--tags"), "tags"),
    **dict.fromkeys(("-p", "--profile"), "profile"),
    **dict.fromkeys(("-c", "--config"), "config"),
    **dict.fromkeys(("-f", "--format", "--format-options", "--loader", "--name"), "other"),
    "--require-module": "requireModule",
    "--language": "language",
}
_COMMAND = re.compile(r"(?:^|[\s/])cucumber(?:-js|\.js)?(?=\s|$)([^&|;]*)")
_PACKAGE = r"""["'](?:@cucumber/)?cucumber["']"""
_RESOLVED = re.compile(r"""\brequire\.resolve\(\s*["']([^"'\n]+)["']""")
_OTHER_RUNNERS = "playwright-bdd|cypress|@wdio/|nightwatch|protractor|codeceptjs|testcafe|jest-cucumber|quickpickle"


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    for folder in _projects(tree):
        starts = _starts(tree, folder)
        profiles = [profile for options in starts if (profile := _profile(tree, folder, options))]
        languages = [language for options in starts for language in options["language"]]
        if profiles:
            language = known(next(iter(languages), None), "en")
            is_assumed = not _configuration(folder, []) and not _scripts(tree, folder)
            yield FoundSuite("cucumber-js", folder, profiles, language, is_assumed)


def _projects(tree: Tree) -> list[Path]:
    configured = [file.parent for file in tree.named(*_CONFIGURATIONS) if tree.features(file.parent)]
    manifests = tree.holding(tree.named("package.json"), _PACKAGE + "|cucumber-js")
    folders = [folder for folder in configured if (folder / "package.json").exists() or (folder / "features").is_dir()]
    folders += [file.parent for file in manifests if _scripts(tree, file.parent) or _is_plain(tree, file.parent)]
    for home in {above for file in tree.features(tree.root) for above in file.parents if above.name == "features"}:
        is_in_a_project = any(home.is_relative_to(file.parent) for file in manifests)
        if not is_in_a_project and tree.holding(tree.under(home, *JAVASCRIPT), _PACKAGE):
            folders += [home.parent] if _is_plain(tree, home.parent) else []
    return sorted(set(folders))


def _is_plain(tree: Tree, folder: Path) -> bool:
    return not tree.holding([folder / "package.json"], _OTHER_RUNNERS)


def _scripts(tree: Tree, folder: Path) -> list[Options]:
    scripts = section(read_settings(tree, folder / "package.json"), "scripts")
    lines = [line for script in strings(list(scripts.values())) for line in _COMMAND.findall(script)]
    return [command_options(line, _OPTIONS) for line in lines]


def _starts(tree: Tree, folder: Path) -> list[Options]:
    """The options of each way in which the whole suite is started. A start for some tag alone is not one."""
    commands = _scripts(tree, folder) or _likely_commands(tree, folder)
    wide = [options for options in commands if selects(all_of(options["tags"]))]
    starts = [_with_profiles(tree, folder, options) for options in wide or commands]
    # Where each tag has definitions of its own, no start serves the scenarios of another.
    if not wide and all(options["require"] == starts[0]["require"] for options in starts):
        starts = [_with_profiles(tree, folder, defaultdict(list, options | {"tags": []})) for options in commands]
    # A profile that no script names still says how its own features are run.
    covered = {file for options in starts for file in _features(tree, folder, options)}
    for name in _profiles(tree, folder, []):
        options = _with_profiles(tree, folder, defaultdict(list, profile=[name]))
        if (options["paths"] or name == "default") and not covered.issuperset(_features(tree, folder, options)):
            starts.append(options)
    return [options for options in starts if selects(all_of(options["tags"]))] or starts


def _likely_commands(tree: Tree, folder: Path) -> list[Options]:
    """How a suite with no script is started: plainly, unless only named profiles say which definitions to load."""
    profiles = _profiles(tree, folder, [])
    named: list[Options] = [defaultdict(list, profile=[name]) for name in profiles if "default" not in profiles]
    loading = [command for command in named if _with_profiles(tree, folder, command)["require"]]
    return loading or [command_options("", {})]


def _configuration(folder: Path, named: list[str]) -> Path | None:
    return next((normal(folder / name) for name in named or _CONFIGURATIONS if (folder / name).is_file()), None)


def _profiles(tree: Tree, folder: Path, named: list[str]) -> Settings:
    file = _configuration(folder, named)
    profiles = read_settings(tree, file) if file else {}
    # An ES module exports the default profile itself.
    is_one_profile = "default" not in profiles and {"paths", "require", "import", "tags", "language"} & set(profiles)
    return profiles | {"default": profiles} if is_one_profile else profiles


def _with_profiles(tree: Tree, folder: Path, command: Options) -> Options:
    profiles = _profiles(tree, folder, command["config"])
    options: Options = defaultdict(list, {name: list(values) for name, values in command.items()})
    for name in command["profile"] or ["default"]:
        profile = profiles.get(name)
        given = command_options(profile, _OPTIONS) if isinstance(profile, str) else section(profile)
        for key in ("paths", "require", "import", "requireModule", "tags", "language"):
            options["require" if key == "import" else key] += strings(given.get(key))
    options["paths"] = [re.sub(r"(:\d+)+$", "", path) for path in options["paths"] if known(path)]
    return options


def _features(tree: Tree, folder: Path, options: Options) -> list[Path]:
    named = tree.matching(folder, options["paths"], *FEATURE_SUFFIXES) or tree.features(folder / "features")
    return named or tree.own(folder, ["/package.json"], *FEATURE_SUFFIXES)


def _profile(tree: Tree, folder: Path, options: Options) -> Profile[Path] | None:
    features = _features(tree, folder, options)
    homes = sorted({str(_features_folder(folder, file)) for file in features})
    sources = tree.matching(folder, options["require"] or homes, *JAVASCRIPT)
    packages = list(_packages(tree, folder, options))
    loader = node_loader(tree)
    profile = loader.profile(features, [*sources, *packages], tags=all_of(options["tags"]))
    is_known = not any(UNKNOWN in path for path in options["require"])
    if not (is_known and (profile.unread or tree.holding(profile.definitions, DEFINES))):
        # The paths lead to what a build makes, or are not known, so any source of the project may be loaded.
        sources = tree.holding(tree.own(folder, ["/package.json"], *JAVASCRIPT), DEFINES)
        sources = [file for file in sources if file.name not in _CONFIGURATIONS]
        profile = loader.profile(features, [*sources, *packages], tags=profile.tags, is_exact=not options["require"])
    return profile if features and (profile.definitions or profile.unread) else None


def _packages(tree: Tree, folder: Path, options: Options) -> Iterator[Import]:
    """What the options load from packages, and which of those packages are not installed."""
    file = _configuration(folder, options["config"]) or folder / "package.json"
    yield from absent_packages(tree, folder, options["require"], file)
    names = list(filter(known, options["requireModule"]))
    if any(UNKNOWN in path for path in options["require"]):
        names += _RESOLVED.findall(tree.text(file))
    for name in names:
        yield from imported(tree, file, name, max(tree.text(file).find(name), 0))


def _features_folder(project: Path, feature: Path) -> Path:
    inside = (above for above in feature.parents if above.is_relative_to(project))
    return next((above for above in inside if above.name == "features"), feature.parent)
