"""pytest-bdd: each test module with the features that it names, on its own steps and those of its conftests."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from wayline.service.core.contract.definitions.python_module import Module
from wayline.service.core.contract.suite import Profile
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.python_imports import plugins_of_pytest_bdd, python_loader
from wayline.service.host.suites.settings import (
    Settings,
    all_of,
    command_options,
    from_old_tags,
    known,
    read_settings,
    section,
    strings,
)
from wayline.service.host.suites.tree import Tree

_CONFIGURATIONS = ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
_IMPORTS_IT = r"^\s*(?:from|import) pytest_bdd\b"
_SKIPPED = "not @skip and not @xfail"


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    by_project = defaultdict(list)
    for file in tree.holding(tree.under(tree.root, ".py"), _IMPORTS_IT):
        marked = (above for above in tree.upwards(file.parent) if any((above / it).exists() for it in _CONFIGURATIONS))
        by_project[next(marked, tree.root)].append(file)
    for folder, users in by_project.items():
        if profiles := list(_profiles(tree, folder, users)):
            yield FoundSuite("pytest-bdd", folder, profiles)


def _profiles(tree: Tree, folder: Path, users: list[Path]) -> Iterator[Profile[Path]]:
    settings = _settings(tree, folder)
    added = command_options(" ".join(strings(settings.get("addopts"))), {"-m": "marks"})
    tags = all_of([*map(from_old_tags, added["marks"]), _SKIPPED])
    base = known(settings.get("bdd_features_base_dir"))
    loader = python_loader(tree, folder)
    plugins = plugins_of_pytest_bdd(tree, folder)
    bound: set[Path] = set()
    has_unknown = False
    for test in tree.holding(users, r"\bscenarios?\("):
        conftests = [file for above in tree.upwards(test.parent) if (file := above / "conftest.py").is_file()]
        for features, names in _bound_by(tree, test, folder / base if base else test.parent):
            has_unknown |= not features
            bound.update(features)
            if features:
                yield loader.profile(features, [test, *conftests, *plugins], tags=tags, scenarios=names)
    others = [file for file in tree.under(folder, ".feature") if file not in bound]
    if has_unknown and others:
        yield loader.profile(others, [*users, *tree.under(folder, "/conftest.py"), *plugins], tags=tags)


def _settings(tree: Tree, folder: Path) -> Settings:
    for file in tree.holding([folder / name for name in _CONFIGURATIONS], r"^\[(?:tool[.:])?pytest"):
        settings = read_settings(tree, file)
        in_ini = section(settings, "pytest") or section(settings, "tool:pytest")
        return in_ini or section(settings, "tool", "pytest", "ini_options") or section(settings, "tool", "pytest")
    return {}


def _bound_by(tree: Tree, test: Path, base: Path) -> Iterator[tuple[list[Path], list[str]]]:
    """The features that each call in a module binds, none if unknown, and the names that it limits them to."""
    module = Module(str(test), tree.text(test).encode(), [])
    try:
        calls = [node for node in module.nodes if isinstance(node, ast.Call)]
    except (SyntaxError, ValueError, RecursionError):
        yield [], []
        return
    for call in calls:
        if module.called(call) == "scenarios":
            yield [file for path in call.args for file in _features(tree, module, path, base)], []
        elif module.called(call) == "scenario":
            features = [file for path in call.args[:1] for file in _features(tree, module, path, base)]
            yield features, [name for argument in call.args[1:2] if (name := known(module.value(argument)))]


def _features(tree: Tree, module: Module, path: ast.expr, base: Path) -> list[Path]:
    written = known(module.value(path))
    if found := tree.matching(base, strings(written), ".feature"):
        return found
    # A path that is put together, or that starts from another folder, is still known by its end.
    names = re.findall(r"[\w -]+\.feature\b", written or ast.unparse(path))
    found = tree.named(*names[-1:])
    return found if len(found) == 1 else []
