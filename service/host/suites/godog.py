"""godog: each Go package that starts a test suite, with the packages that it imports."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.imports import Import, Loader, not_installed
from wayline.service.host.suites.settings import from_old_tags, is_started_strict
from wayline.service.host.suites.tree import Tree

_STARTS = r"\bScenarioInitializer\s*:|godog\.Run(?:WithOptions)?\("
_REGISTERS = r"^func \w+\(\w+ \*godog\.(?:ScenarioContext|Suite)\)"
_IMPORT = re.compile(r'^(?:import)?[ \t]+(?:(?P<alias>[\w.]+) )?"(?P<name>[\w.~/-]+)"[ \t]*(?://.*)?$', re.MULTILINE)
_REGISTERING = re.compile(r"^(\t*).*\b(\w+) \*godog\.ScenarioContext\b.*\{\n((?:\1\t.*\n|\n)*)", re.MULTILINE)
_MAY_HOLD_STEPS = re.compile("godog|dog$|step|cucumber|bdd")
_HOLDS_NO_STEPS = re.compile(r"(?i)^github\.com/(?:cucumber|DATA-DOG)/|allure|assistdog")
_LENIENT = "godog fails on that only when it is strict, so set Strict: true in its options"


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    sources = tree.under(tree.root, ".go")
    starters = {file.parent for file in tree.holding(sources, _STARTS)}
    # The godog command needs only a function that registers the steps.
    starters |= {file.parent for file in tree.holding(sources, _REGISTERS) if (file.parent / "features").is_dir()}
    for folder in sorted(starters):
        files = _package(folder)
        code = re.sub(r"(?m)^\s*//.*", "", "\n".join(map(tree.text, files)))
        starts = len(re.findall(_STARTS, code))
        listed = re.findall(r"\bPaths\s*[:=]\s*\[\]string\{([^}]*)\}", code)
        paths = [path for found in listed for path in re.findall(r'"([^":]+)', found)]
        is_named_everywhere = paths and len(listed) >= starts
        features = tree.matching(folder, paths if is_named_everywhere else [*paths, "features"], ".feature")
        filters = _options(code, "Tags") if starts <= 1 else []
        is_strict = bool(re.search(r"\bStrict\s*[:=]\s*(?!false)\w", code))
        if (folder / "go.mod").exists() or not starts:
            is_strict |= is_started_strict(tree, folder, "godog")
        is_strict |= is_started_strict(tree, folder, r"-godog\.strict")
        profile = Loader(lambda file: _imports(tree, file)).profile(
            features or tree.under(folder, ".feature"),
            files,
            tags=_tags(filters[0]) if len(filters) == 1 else "",
            is_exact=starts <= 1,
            leniency="" if is_strict else _LENIENT,
            chooses_among_matches=not is_strict,
        )
        yield FoundSuite("godog", folder, [profile], next(iter(_options(code, "Dialect")), "en"))


def _options(code: str, name: str) -> list[str]:
    return re.findall(rf'\b{name}\s*[:=]\s*"([^"]+)"', code)


def _tags(filter_: str) -> str:
    """In godog's filters `&&` binds before the comma."""
    return " or ".join(f"({from_old_tags(part)})" for part in filter_.split(",") if part.strip())


def _package(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.go"))


def _imports(tree: Tree, file: Path) -> Iterator[Import]:
    text = tree.text(file)
    root = next((above for above in file.parents if (above / "go.mod").is_file()), file.parent)
    manifest = tree.text(root / "go.mod")
    module = next(iter(re.findall(r"(?m)^module\s+(\S+)", manifest)), None)
    code = re.search(r"(?m)^(?:func|type|var|const)\b", text)
    for found in _IMPORT.finditer(text, 0, code.start() if code else len(text)):
        name = found["name"]
        if module and f"{name}/".startswith(f"{module}/"):
            folders = [root / name.removeprefix(module).lstrip("/")]
        elif (_MAY_HOLD_STEPS.search(name) or _may_register(text, found)) and not _HOLDS_NO_STEPS.search(name):
            folders = [folder for folder in _installed(root, manifest, name) if folder.is_dir()]
        else:
            continue
        if folders:
            yield from (source for source in _package(folders[0]) if not source.name.endswith("_test.go"))
        else:
            yield not_installed(file, text, found.start("name"), name, "go mod download")


def _may_register(text: str, imported: re.Match[str]) -> bool:
    """Whether another module's package, or a value that it made, is handed the context that steps are added to."""
    if "." not in imported["name"].partition("/")[0] or "godog.ScenarioContext" not in text:
        return False
    package = re.escape(imported["alias"] or re.split("[/-]", re.sub(r"/v\d+$", "", imported["name"]))[-1])
    for indent, context, body in _REGISTERING.findall(text):
        owners = "|".join([package, *re.findall(rf"(\w+) :?= &?{package}\.", body)])
        if re.search(rf"(?m)^{indent}\t(?:\w+ :?= )?(?:{owners})\..*(?:\(|, ){context}[,)]", body):
            return True
    return False


def _installed(root: Path, manifest: str, package: str) -> Iterator[Path]:
    """Where a package of another module may be: replaced by a folder, vendored, or in the module cache."""
    yield root / "vendor" / package
    cache = os.environ.get("GOMODCACHE") or Path(os.environ.get("GOPATH") or Path.home() / "go", "pkg/mod")
    for module, target in re.findall(r"(\S+) (?:v\S+ )?=> (\.\S*)", manifest) + re.findall(r"(\S+) (v\S+)", manifest):
        if f"{package}/".startswith(f"{module}/"):
            escaped = re.sub("[A-Z]", lambda capital: f"!{capital[0].lower()}", module)
            home = (root / target).resolve() if target.startswith(".") else Path(cache, f"{escaped}@{target}")
            yield home / package.removeprefix(module).lstrip("/")
