"""Cypress's Cucumber preprocessor, which pairs each feature with step files of its own."""

import os
from collections.abc import Iterator
from pathlib import Path

from wayline.service.core.contract.definitions.read import JAVASCRIPT
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.node_imports import DEFINES, absent_packages, node_loader
from wayline.service.host.suites.settings import Settings, all_of, known, read_settings, section, strings
from wayline.service.host.suites.tree import Tree

_NAME = "cypress-cucumber-preprocessor"
_OWN_FILES = [
    *(f".{_NAME}rc{suffix}" for suffix in ("", ".json", ".yaml", ".yml", ".js", ".ts", ".cjs", ".mjs")),
    *(f"{_NAME}.config{suffix}" for suffix in (".js", ".ts", ".cjs", ".mjs")),
]
_CYPRESS_FILES = [*(f"cypress.config{suffix}" for suffix in JAVASCRIPT), "cypress.json"]
_COMMON = "cypress/support/step_definitions"
_SOURCES = "{js,mjs,ts,tsx}"


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    configured = {file.parent for file in tree.named(*_CYPRESS_FILES)}
    users = {file.parent for file in tree.holding(tree.named("package.json", *_CYPRESS_FILES), _NAME)}
    inner = {folder for folder in configured if not users.isdisjoint(tree.upwards(folder))}
    for folder in sorted(inner | {user for user in users if not any(it.is_relative_to(user) for it in inner)}):
        if features := _features(tree, folder):
            yield _suite(tree, folder, features)


def _features(tree: Tree, folder: Path) -> list[Path]:
    named = strings(section(_first(tree, folder, _CYPRESS_FILES), "e2e").get("specPattern"))
    return tree.matching(folder, named, ".feature") or tree.own(folder, ["/package.json"], ".feature")


def _suite(tree: Tree, folder: Path, features: list[Path]) -> FoundSuite:
    package = next((above for above in tree.upwards(folder) if (above / "package.json").is_file()), folder)
    settings = _settings(tree, folder, package)
    specs = Path(os.path.commonpath([file.parent for file in features]))
    is_old = bool(tree.holding([package / "package.json"], rf'"{_NAME}"\s*:\s*"'))
    patterns = _old_patterns(settings, specs) if is_old else _patterns(settings, specs)
    tags = all_of([*strings(settings.get("tags") or settings.get("TAGS")), "not @skip"])
    loader = node_loader(tree)
    # With --config-file, Cypress is started in the package's folder and not in that of its configuration.
    for root in (folder, package) if all(map(known, patterns)) else ():
        paired = {file: tree.matching(root, _filled(patterns, file, specs), *JAVASCRIPT) for file in features}
        absent = absent_packages(tree, root, patterns, package / "package.json")
        if any(paired.values()) or (absent and root == package):
            profiles = [loader.profile([file], [*paired[file], *absent], tags=tags) for file in features]
            return FoundSuite("cypress", root, profiles)
    sources = tree.holding(tree.own(folder, ["/package.json"], *JAVASCRIPT), DEFINES)
    return FoundSuite("cypress", folder, [loader.profile(features, sources, tags=tags, is_exact=False)])


def _settings(tree: Tree, folder: Path, package: Path) -> Settings:
    """The preprocessor's settings, which Cypress's `env` overrides."""
    own = _first(tree, folder, _OWN_FILES) or _first(tree, package, _OWN_FILES)
    own = section(read_settings(tree, package / "package.json"), _NAME) or own
    cypress = _first(tree, folder, _CYPRESS_FILES)
    environment = section(cypress, "env") | section(cypress, "e2e", "env")
    return own | section(own, "e2e") | environment | read_settings(tree, folder / "cypress.env.json")


def _first(tree: Tree, folder: Path, names: list[str]) -> Settings:
    return next((read_settings(tree, folder / name) for name in names if (folder / name).is_file()), {})


def _patterns(settings: Settings, specs: Path) -> list[str]:
    defaults = [f"{specs}/[filepath]", f"{specs}/[filepath].{_SOURCES}", _COMMON]
    return strings(settings.get("stepDefinitions")) or defaults


def _old_patterns(settings: Settings, specs: Path) -> list[str]:
    """The folders of the preprocessor's versions that were published without a scope."""
    shared = known(settings.get("stepDefinitions") or settings.get("step_definitions"))
    if settings.get("nonGlobalStepDefinitions") not in {True, "true"}:
        return [shared or _COMMON]
    base = known(settings.get("nonGlobalStepBaseDir"), str(specs))
    common = known(settings.get("commonPath"), f"{shared or 'cypress/integration'}/common")
    return [f"{base}/[filepath]", common, f"{specs}/common"]


def _filled(patterns: list[str], feature: Path, specs: Path) -> Iterator[str]:
    path = feature.relative_to(specs).with_suffix("")
    for pattern in patterns:
        for part in (path, *path.parents) if "[filepart]" in pattern else (path,):
            yield pattern.replace("[filepart]", str(part)).replace("[filepath]", str(part))
