"""Behat: the suites of its configuration, each with its own contexts, paths and filters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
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
    varies: bool = False
    """Whether profiles give the suite different contexts, so that not all of them are loaded together."""


@dataclass
class _Configuration:
    suites: dict[str, _Suite] = field(default_factory=dict)
    """The suites of the default profile."""
    others: list[tuple[str, _Suite]] = field(default_factory=list)
    """The suites of the other profiles."""
    tags: list[str] = field(default_factory=list)
    is_strict: bool = False
    missing: list[Import] = field(default_factory=list)
    files: set[Path] = field(default_factory=set)

    def suite(self, profile: str, name: str, file: Path) -> _Suite:
        if profile == "default":
            return self.suites.setdefault(name, _Suite(file))
        self.others.append((name, _Suite(file)))
        return self.others[-1][1]

    def all_suites(self) -> dict[str, _Suite]:
        """Each suite with the contexts and paths that any profile gives it."""
        suites = dict(self.suites)
        for name, other in self.others:
            if suite := suites.get(name):
                contexts = suite.contexts + other.contexts
                paths = (suite.paths or ["features"]) + other.paths
                varies = suite.varies or bool(other.contexts)
                suites[name] = replace(suite, contexts=contexts, paths=paths, varies=varies)
            elif other.contexts:
                suites[name] = other
        return suites


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    named = tree.holding(tree.named(*_CONFIGURATIONS), r"default|suites|imports|Behat\\Config")
    files = {file.parent: file for file in reversed(named)}
    for context in tree.ending("features/bootstrap/FeatureContext.php"):
        folder = context.parents[2]
        if not any(other.is_relative_to(folder) or folder.is_relative_to(other) for other in files):
            files[folder] = folder / "behat.yml"
    for folder, file in sorted(files.items()):
        configuration = _Configuration()
        _read(tree, file, configuration)
        yield FoundSuite("behat", folder, list(_profiles(tree, folder, file, configuration)))


def _profiles(tree: Tree, folder: Path, file: Path, configuration: _Configuration) -> Iterator[Profile[Path]]:
    classes = PhpClasses(tree, folder)
    loader = Loader(classes.inherited_by)
    is_strict = configuration.is_strict or is_started_strict(tree, folder, "behat")
    suites = configuration.all_suites() or {"default": _Suite(file)}
    for name, suite in suites.items():
        features = tree.matching(folder, suite.paths or ["features"], ".feature")
        contexts = [classes.context(context, suite.file) for context in suite.contexts or ["FeatureContext"]]
        profile = loader.profile(
            features or tree.matching(folder.parent, suite.paths, ".feature"),
            [*contexts, *configuration.missing],
            tags=all_of(map(from_old_tags, [*configuration.tags, *suite.tags])),
            name=f"the suite {name}" if len(suites) > 1 else "",
            is_exact=not suite.varies,
            leniency="" if is_strict else _LENIENT,
        )
        yield from _by_translation(tree, profile)


def _by_translation(tree: Tree, profile: Profile[Path]) -> Iterator[Profile[Path]]:
    """The profile, split where a context translates its patterns and some features are not in English."""
    translating = tree.holding(profile.definitions, "function getTranslationResources")
    foreign = tree.holding(profile.features, r"^\s*#\s*language\s*:\s*(?!en\b)\w") if translating else []
    yield replace(profile, features=[file for file in profile.features if file not in foreign])
    if foreign:
        unread = Unread(foreign[0], 1, "translated patterns are not read", "run Behat with --dry-run to check them")
        yield replace(profile, features=foreign, unread=[*profile.unread, unread])


def _read(tree: Tree, file: Path, configuration: _Configuration) -> None:
    """Adds a file's profiles, and what the file imports, to the configuration."""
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
    suites = [(key, name, given) for key in settings for name, given in section(settings, key, "suites").items()]
    for key, name, given in suites:
        if given is not False and section(given).get("enabled") is not False:
            suite = configuration.suite(key, str(name), file)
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
        key = next(iter(_texts(profile.partition(")")[0])), "") if "new Profile(" in source else "default"
        for name, code in re.findall(r"""(?s)new Suite\(\s*["'](.+?)["'](.*?)(?=new Suite\(|\Z)""", profile):
            own = _until_closed(code)
            suite = configuration.suite(key, name, file)
            for listed in re.findall(r"(?s)withContexts\((.*?)\)|addContext\(([^,)]*)", own):
                suite.contexts += _texts("".join(listed))
                suite.contexts += [full_name(source, it) for it in re.findall(r"([\w\\]+)::class", "".join(listed))]
            suite.paths += [path.replace("%paths.base%", ".").lstrip("/") for path in _arguments(own, "withPaths")]
            suite.tags += _arguments(own, "TagFilter")
            profile = profile.replace(own, "", 1)
        configuration.tags += _arguments(profile, "TagFilter") if key == "default" else []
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
