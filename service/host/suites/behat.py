"""Behat: the suites of its configuration, each with its own contexts, paths and filters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from wayline.service.core.contract.suite import Profile, Unread
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.imports import Import, Loader
from wayline.service.host.suites.php_classes import PhpClasses, full_name
from wayline.service.host.suites.settings import (
    Settings,
    all_of,
    from_old_tags,
    is_started_strict,
    read_settings,
    section,
    strings,
)
from wayline.service.host.suites.tree import Tree, normal

_CONFIGURATIONS = [
    *("behat.yaml", "behat.yml", "behat.yaml.dist", "behat.yml.dist"),
    *("behat.dist.yaml", "behat.dist.yml", "behat.php", "behat.dist.php"),
]
_LENIENT = "Behat fails on that only when it is strict, so start it with --strict or set testers.strict"


@dataclass
class _Suite:
    file: Path
    contexts: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)


@dataclass
class _Configuration:
    suites: dict[str, _Suite] = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    is_strict: bool = False
    missing: list[Import] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    files = {
        file.parent: file for file in reversed(tree.named(*_CONFIGURATIONS)) if tree.holding([file], "default|Config")
    }
    for context in tree.ending("features/bootstrap/FeatureContext.php"):
        if not any(context.is_relative_to(folder) for folder in files):
            files[context.parents[2]] = context.parents[2] / "behat.yml"
    for folder, file in sorted(files.items()):
        configuration = _Configuration()
        _read(tree, file, configuration)
        yield FoundSuite("behat", folder, list(_profiles(tree, folder, file, configuration)))


def _profiles(tree: Tree, folder: Path, file: Path, configuration: _Configuration) -> Iterator[Profile[Path]]:
    classes = PhpClasses(tree, folder)
    loader = Loader(classes.inherited_by)
    is_strict = configuration.is_strict or is_started_strict(tree, folder, "behat")
    suites = configuration.suites or {"default": _Suite(file)}
    for name, suite in suites.items():
        features = tree.matching(folder, suite.paths or ["features"], ".feature")
        contexts = [classes.context(context, suite.file) for context in suite.contexts or ["FeatureContext"]]
        yield loader.profile(
            features or tree.matching(folder.parent, suite.paths, ".feature"),
            [*contexts, *configuration.missing],
            tags=all_of(map(from_old_tags, [*configuration.tags, *suite.tags])),
            name=f"the suite {name}" if len(suites) > 1 else "",
            leniency="" if is_strict else _LENIENT,
        )


def _read(tree: Tree, file: Path, configuration: _Configuration) -> None:
    """Adds a file's default profile, and what the file imports, to the configuration."""
    if file in configuration.files:
        return
    configuration.files.add(file)
    imports = _read_php(tree, file, configuration) if file.suffix == ".php" else _read_yaml(tree, file, configuration)
    for name in imports:
        imported = normal(file.parent / name.lstrip("/"))
        if imported.is_file():
            _read(tree, imported, configuration)
        elif "vendor/" in name:
            configuration.missing.append(Unread(file, 1, f"{name} is not installed here", "run `composer install`"))


def _read_yaml(tree: Tree, file: Path, configuration: _Configuration) -> list[str]:
    settings = read_settings(tree, file, tree.text(file).replace("%paths.base%", "."))
    profile = section(settings, "default")
    configuration.tags += strings(section(profile, "gherkin", "filters").get("tags"))
    configuration.is_strict |= section(profile, "testers").get("strict") is True
    for name, given in section(profile, "suites").items():
        if given is not False and section(given).get("enabled") is not False:
            suite = configuration.suites.setdefault(str(name), _Suite(file))
            suite.contexts += _listed(section(given), "contexts")
            suite.paths += _listed(section(given), "paths")
            suite.tags += strings(section(given, "filters").get("tags"))
    return strings(settings.get("imports"))


def _listed(suite: Settings, key: str) -> list[str]:
    """A list's texts. A context that takes arguments is a table with one key, and paths may have names."""
    value = suite.get(key)
    items = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return [text for item in items for text in strings(list(item) if isinstance(item, dict) else item)]


def _read_php(tree: Tree, file: Path, configuration: _Configuration) -> list[str]:
    source = re.sub(r"(?m)^\s*(?://|#(?!\[)).*", "", tree.text(file))
    configuration.is_strict |= bool(re.search(r"withStrictResultInterpretation\((?!false)", source))
    for profile in re.split(r"new Profile\(", source):
        if re.match(r"""\s*["'](?!default["'])""", profile):
            continue
        for name, code in re.findall(r"""(?s)new Suite\(\s*["'](.+?)["'](.*?)(?=new Suite\(|\Z)""", profile):
            own = _until_closed(code)
            suite = configuration.suites.setdefault(name, _Suite(file))
            for listed in re.findall(r"(?s)withContexts\((.*?)\)|addContext\(([^,)]*)", own):
                suite.contexts += _texts("".join(listed))
                suite.contexts += [full_name(source, it) for it in re.findall(r"([\w\\]+)::class", "".join(listed))]
            suite.paths += [path.replace("%paths.base%", ".").lstrip("/") for path in _arguments(own, "withPaths")]
            suite.tags += _arguments(own, "TagFilter")
            profile = profile.replace(own, "", 1)
        configuration.tags += _arguments(profile, "TagFilter")
    return _arguments(source, "->import")


def _until_closed(code: str) -> str:
    """The code after `(new Suite('name'`, as far as the end of its chain of calls."""
    depth = 0
    for found in re.finditer(r"[();]", code):
        depth += {"(": 1, ")": -1, ";": 0}[found[0]]
        if found[0] == ";" or (found[0] == ")" and depth < -2):
            return code[: found.start()]
    return code


def _arguments(code: str, function: str) -> list[str]:
    return [text for listed in re.findall(rf"(?s){function}\((.*?)\)", code) for text in _texts(listed)]


def _texts(code: str) -> list[str]:
    return [text.replace("\\\\", "\\") for text in re.findall(r"""["']([^"']+)["']""", code)]
