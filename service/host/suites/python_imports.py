"""What Python files import."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from wayline.service.host.suites.imports import Import, Loader, any_with_steps, not_installed
from wayline.service.host.suites.tree import Tree

_IMPORT = re.compile(
    r"^[ \t]*(?:from[ \t]+(?P<module>[\w.]+)[ \t]+import[ \t]*(?P<members>\([^)]*\)|.*)"
    r"|import[ \t]+(?P<modules>[\w., ]+)(?P<unused># ?(?:noqa(?!: (?!.*F401))|pylint.*unused))?"
    r"|pytest_plugins\b[^=\n]*=\s*(?P<plugins>[\[(][^\])]*|.*))",
    re.MULTILINE,
)
_LOADS_BY_CODE = r"import_module|__import__|load_step_modules|walk_packages|iter_modules|(?s:pytest_plugins.*glob)"
_MAY_HOLD_STEPS = re.compile(r"steps|step_?def|(?:behav|bdd).*\*$")
_PYTEST_BDD = re.compile(r"pytest[-_.]bdd", re.IGNORECASE)
_PACKAGES = ("lib/python*/site-packages", "Lib/site-packages")
_HOLD_NO_STEPS = {"behave", "pytest_bdd", "pytest", "parse", "parse_type", "allure", *sys.stdlib_module_names}
_HAS_ANOTHER_USE = re.compile(
    r"hamcrest|nose|sure|assertpy|expects|mock|selenium|playwright|appium|splinter|selene|helium|requests|django|flask"
    r"|celery|sqlalchemy|pydantic|numpy|pandas|pylab|pyspark|dotenv|six|future|builtins|_?pytest\w*"
)


def python_loader(tree: Tree, project: Path) -> Loader:
    return Loader(_Imports(tree, project).of, any_with_steps(tree, _LOADS_BY_CODE, ".py"))


def plugins_of_pytest_bdd(tree: Tree, project: Path) -> list[Path]:
    """The modules that pytest loads by their entry points, of the installed packages that depend on pytest-bdd."""
    return list(_Imports(tree, project).plugins())


class _Imports:
    def __init__(self, tree: Tree, project: Path) -> None:
        self._tree = tree
        self._project = project

    def of(self, file: Path) -> Iterator[Import]:
        text = self._tree.text(file)
        for found in _IMPORT.finditer(text):
            for name in _names(found):
                package = name.partition(".")[0]
                if package in _HOLD_NO_STEPS:
                    continue
                may_hold_steps = bool(_MAY_HOLD_STEPS.search(name))
                is_for_its_effect = name.endswith("*") or bool(found["plugins"] or found["unused"])
                is_taken_whole = is_for_its_effect or package in file.parts
                modules = self._modules(file, name, in_packages=may_hold_steps or is_taken_whole)
                yield from modules
                if package and not modules and (may_hold_steps or (is_for_its_effect and self._is_unknown(package))):
                    yield not_installed(file, text, found.start(), package, "pip install")

    def plugins(self) -> Iterator[Path]:
        from importlib import metadata

        for package in metadata.distributions(path=[str(folder) for folder in self._site_packages]):
            entries = package.entry_points.select(group="pytest11")
            if entries and any(map(_PYTEST_BDD.match, package.requires or ())):
                for entry in entries:
                    yield from self._modules(self._project / "conftest.py", entry.module, in_packages=True)

    def _is_unknown(self, package: str) -> bool:
        """Whether a package is neither a well-known library without steps, nor a folder of the project."""
        folders = {name for file in self._tree.under(self._tree.root, ".py") for name in file.parent.parts}
        return not _HAS_ANOTHER_USE.fullmatch(package) and package not in folders

    def _modules(self, file: Path, name: str, *, in_packages: bool) -> list[Path]:
        """The files that importing a dotted name runs: each package on the way, and the module."""
        parts = name.lstrip(".").split(".")
        if dots := len(name) - len(name.lstrip(".")):
            roots = list(file.parents)[dots - 1 : dots]
        else:
            roots = [*self._tree.upwards(file.parent), self._tree.root / "src", self._project / "src"]
            roots += self._site_packages if in_packages else []
        for root in roots:
            paths = [root.joinpath(*parts[:length]) for length in range(1, len(parts) + 1)]
            if files := [it for path in paths for it in (Path(f"{path}.py"), path / "__init__.py") if it.is_file()]:
                return files
        # The project may put any of its folders on the path.
        tails = ["/".join(parts), "/".join(parts[:-1])]
        return [found for tail in tails if tail for found in self._tree.ending(f"{tail}.py")][:1]

    @cached_property
    def _site_packages(self) -> list[Path]:
        environments = [
            above / name for above in self._tree.upwards(self._project) for name in (".venv", "venv", "env")
        ]
        environments += [Path(path) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if (path := os.environ.get(name))]
        environments.append(Path(sys.prefix))
        return [folder for environment in environments for place in _PACKAGES for folder in environment.glob(place)]


def _names(found: re.Match[str]) -> list[str]:
    if found["plugins"]:
        return re.findall(r"""["']([\w.]+)["']""", found["plugins"])
    listed = re.sub(r"#.*| as \w+", "", found["modules"] or found["members"] or "")
    names = re.findall(r"[\w.]+|\*", listed)
    module = found["module"] or ""
    return [f"{module}{'.' if module.strip('.') else ''}{name}" for name in names]
