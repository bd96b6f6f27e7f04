"""behave: each folder of features with the `steps` folder that is nearest above it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.python_imports import python_loader
from wayline.service.host.suites.settings import Settings, all_of, from_old_tags, known, read_settings, section, strings
from wayline.service.host.suites.tree import Tree

_CONFIGURATIONS = ("behave.ini", ".behaverc", "setup.cfg", "tox.ini", "pyproject.toml")
_DEFINES = r"^\s*(?:(?:from|import) .*(?:behav|steps)|@(?i:given|when|then|step)\()"
_REQUIREMENTS = ["*req*.txt", "requirements/*", "pyproject.toml", "setup.*", "tox.ini", "Pipfile", "*.lock"]
_REQUIREMENTS += ["*venv/lib/*/site-packages/behave-*/METADATA"]
_OLD_VERSION = r"""\bbehave(?: ?(?:==|<=) ?| = "(?:==)?|"\nversion = "|\nVersion: )1\.2\.[0-6]\b"""
_SKIPS_BY_TAG = re.compile(r"""if ["'](\w[\w.-]*)["'] in \w+\.(?:effective_)?tags:\s*\w+\.(?:skip|mark_skipped)\(""")


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    @cache
    def has_steps(base: Path) -> bool:
        steps = _steps(tree, base)
        return bool(tree.holding(steps, _DEFINES)) and not tree.holding(steps, "(?:from|import) (?:pytest_bdd|radish)")

    by_base = defaultdict(list)
    for feature in tree.under(tree.root, ".feature") if tree.under(tree.root, ".py") else ():
        if base := next(filter(has_steps, tree.upwards(feature.parent)), None):
            by_base[base].append(feature)
    for base, features in by_base.items():
        folder, settings = _configuration(tree, base)
        environment = base / f"{_stage(settings)}environment.py"
        filters = [
            line
            for key in ("tags", "default_tags")
            for value in strings(settings.get(key))
            for line in value.splitlines()
        ]
        skipped = [f"not @{tag}" for tag in _SKIPS_BY_TAG.findall(tree.text(environment))]
        profile = python_loader(tree, folder).profile(
            features,
            [*_steps(tree, base), *([environment] if environment.is_file() else [])],
            tags=all_of([*(from_old_tags(line) for line in filters if "{" not in line), *skipped]),
            is_old_behave=_is_old(tree, folder),
        )
        yield FoundSuite("behave", folder, [profile], known(settings.get("lang"), "en"))


def _is_old(tree: Tree, folder: Path) -> bool:
    """Whether the project pins behave, or has it installed, at a version before 1.2.7."""
    files = [file for above in tree.upwards(folder) for pattern in _REQUIREMENTS for file in above.glob(pattern)]
    return bool(tree.holding(files, _OLD_VERSION))


def _steps(tree: Tree, base: Path) -> list[Path]:
    return tree.under(base / f"{_stage(_configuration(tree, base)[1])}steps", ".py")


def _stage(settings: Settings) -> str:
    return f"{stage}_" if (stage := known(settings.get("stage"))) else ""


def _configuration(tree: Tree, base: Path) -> tuple[Path, Settings]:
    """The folder where behave is started for these features, and its settings there."""
    for above in tree.upwards(base):
        for file in tree.holding([above / name for name in _CONFIGURATIONS], r"^\[(?:tool\.)?behave\]"):
            settings = read_settings(tree, file)
            return above, section(settings, "behave") or section(settings, "tool", "behave")
    return base.parent if base.name == "features" else base, {}
