"""What JavaScript and TypeScript files import."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from wayline.service.core.contract.definitions.read import JAVASCRIPT
from wayline.service.host.suites.imports import Import, Loader, any_with_steps, not_installed
from wayline.service.host.suites.settings import known, read_settings
from wayline.service.host.suites.tree import Tree, normal

DEFINES = r"\b(?:Given|When|Then|defineStep|createBdd)\b|cucumber"
_IMPORT = re.compile(r"""(?:\bfrom|\bimport|\brequire)\s*\(?\s*["']([^"'\n]+)["']""")
_LOADS_BY_CODE = r"""\b(?:require|import)\((?!\s*["'][^"']*["']\s*\))|require\.context|import\.meta\.glob"""
_MAY_HOLD_STEPS = re.compile("step|cucumber|gherkin|bdd")
_HOLDS_NO_STEPS = re.compile(
    r"^(?:@cucumber|@badeball|@wdio|@serenity-js|@bahmutov|@types)/|^(?:cucumber|playwright-bdd)$"
    r"|^(?!.*step).*(?:preprocessor|report|format|html|json|allure|tsflow|pretty)"
)
_HAS_ANOTHER_EFFECT = re.compile(
    r"cypress|playwright|puppeteer|selenium|driver|chai|should|expect|jest|mocha|sinon|testing-library|percy"
    r"|env|config|babel|swc|ts-node|^tsx$|^esm$|core-js|regenerator|reflect|polyfill|fetch|source-map|alias|colors"
    r"|^(?:node:.*|fs|path|assert|events|util|https?|child_process)$"
)


def node_loader(tree: Tree) -> Loader:
    return Loader(lambda file: _imports(tree, file), any_with_steps(tree, _LOADS_BY_CODE, *JAVASCRIPT))


def _imports(tree: Tree, file: Path) -> Iterator[Import]:
    text = tree.text(file)
    for found in _IMPORT.finditer(text):
        before = text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip()
        if not before.startswith(("//", "*")):
            is_for_its_effect = not before and not found[0].startswith("from")
            yield from imported(tree, file, found[1], found.start(), is_for_its_effect=is_for_its_effect)


def imported(tree: Tree, file: Path, name: str, position: int, *, is_for_its_effect: bool = False) -> Iterator[Import]:
    """What may hold steps in the module that `file` names at that position of its text."""
    package = _package_of(name)
    if _HOLDS_NO_STEPS.search(package):
        return
    if name.startswith("."):
        files = _module(tree, normal(file.parent / name))
        yield from files
        if not files and "node_modules/" in name and not normal(file.parent / name).exists():
            yield from imported(tree, file, name.rpartition("node_modules/")[2], position, is_for_its_effect=True)
        return
    may_hold_steps = bool(_MAY_HOLD_STEPS.search(name))
    installed = next((above for above in file.parents if (above / "node_modules" / package).is_dir()), None)
    if installed and (may_hold_steps or is_for_its_effect):
        yield from _module(tree, installed / "node_modules" / name) or _exported(tree, installed, package, name)
    elif not installed and (aliased := _aliased(tree, name)):
        yield from aliased
    elif not installed:
        may_define = is_for_its_effect and (may_hold_steps or not _HAS_ANOTHER_EFFECT.search(package))
        if (may_hold_steps and may_define) or (
            (may_hold_steps or may_define) and _is_a_dependency(tree, file, package)
        ):
            yield not_installed(file, tree.text(file), position, package, "npm install")


def absent_packages(tree: Tree, folder: Path, paths: Iterable[str], named_in: Path) -> list[Import]:
    """The packages that a configuration's paths of definitions lead into, and that are not installed."""
    absent = [path for path in paths if "node_modules/" in path and not path.startswith("!")]
    absent = [path for path in absent if not tree.matching(folder, [path], *JAVASCRIPT)]
    packages = [_package_of(path.rpartition("node_modules/")[2]) for path in absent]
    text = tree.text(named_in)
    return [not_installed(named_in, text, max(text.find(name), 0), name, "npm install") for name in packages]


def _package_of(name: str) -> str:
    return "/".join(name.split("/")[: 2 if name.startswith("@") else 1])


def _is_a_dependency(tree: Tree, file: Path, package: str) -> bool:
    return any(f'"{package}"' in tree.text(above / "package.json") for above in file.parents)


def _module(tree: Tree, path: Path) -> list[Path]:
    """The file that an import of `path` loads. TypeScript imports `a.ts` as `a.js`."""
    stem = str(path.with_suffix("") if path.suffix in JAVASCRIPT else path)
    candidates = [path, *(Path(stem + suffix) for suffix in JAVASCRIPT)]
    if main := known(read_settings(tree, path / "package.json").get("main")):
        candidates += [normal(path / main), normal(path / f"{main}.js"), normal(path / main / "index.js")]
    candidates += [path / f"index{suffix}" for suffix in JAVASCRIPT]
    return [file for file in candidates if file.suffix in JAVASCRIPT and file.is_file()][:1]


def _exported(tree: Tree, project: Path, package: str, name: str) -> list[Path]:
    """The file that a package's `exports` gives for an import."""
    folder = project / "node_modules" / package
    target = read_settings(tree, folder / "package.json").get("exports")
    while isinstance(target, dict):
        keys = ("." + name.removeprefix(package), "node", "require", "import", "default")
        target = next((target[key] for key in keys if key in target), None)
    return _module(tree, normal(folder / target)) if isinstance(target, str) else []


def _aliased(tree: Tree, name: str) -> list[Path]:
    """The project's own file behind an alias such as `@support/texts` or `~/support/texts`."""
    tail = name.lstrip("@~#/")
    files = [file for suffix in JAVASCRIPT for end in (suffix, f"/index{suffix}") for file in tree.ending(tail + end)]
    return files if len(files) == 1 and name != name.rpartition("/")[2].lstrip("@~#") else []
