"""Cucumber-JVM: the modules of a Maven or Gradle build, with their glue, features and tags."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from wayline.service.core.contract.suite import Profile, Unread
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.settings import all_of, from_old_tags
from wayline.service.host.suites.tree import Tree

Options = dict[str, list[str]]
_BUILDS = ("pom.xml", "build.gradle", "build.gradle.kts", "build.sbt")
_SOURCES = (".java", ".kt")
_STARTS = r"@(?:CucumberOptions|Suite|Cucumber)\b|@RunWith\(\s*Cucumber"
_SHARES_TESTS = r"test-jar|<classifier>tests|test\.output|configuration\W+test|testArtifacts"
_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*")|//[^\n]*|/\*.*?\*/', re.DOTALL)
_TEXT = r'"(?:\\.|[^"\\\n])*"'
_ATTRIBUTE = re.compile(
    rf"\b(features|glue|extraGlue|tags)\s*=\s*((?:[{{\[]|arrayOf\()(?:{_TEXT}|[^\"}}\])])*|{_TEXT}(?!\s*\+))"
)
_PARAMETER = re.compile(rf'(?i)\b(features|glue|tags)(?:_PROPERTY_NAME|")\s*,\s*value\s*=\s*({_TEXT})(?!\s*\+)')
_SELECTOR = re.compile(r"@Select(ClasspathResource|Package|Director|File)\w*\(([^)]*)\)")
_JUNIT_FILTER = re.compile(rf"@(Include|Exclude)Tags\(((?:{_TEXT}|[^\")])*)\)")
_JUNIT_OPERATORS = str.maketrans({"!": " not ", "&": " and ", "|": " or "})
_PROPERTY = re.compile(r"^cucumber\.(?:filter\.)?(features|glue|tags)\s*[=:]\s*(.+)", re.MULTILINE)
_PACKAGE = re.compile(r"^package\s+([\w.]+)", re.MULTILINE)
_HOLD_NO_STEPS = ("io.cucumber", "cucumber.", "net.serenitybdd", "net.thucydides", "org.springframework")


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    for module in sorted({file.parent for file in tree.named(*_BUILDS)}):
        features = tree.own(module, [f"/{name}" for name in _BUILDS], ".feature")
        if not features:
            continue
        sources = _own(tree, module, *_SOURCES)
        shares_tests = re.search(_SHARES_TESTS, _build_text(tree, module))
        for used in _modules_used(tree, module)[1:]:
            sources += [it for it in _own(tree, used, *_SOURCES) if shares_tests or "/src/test/" not in it.as_posix()]
        builds = [module / name for name in _BUILDS]
        if tree.holding(sources, r"\bcucumber\.(?:api\.)?java") or (
            tree.holding(builds, "cucumber|cukes|karate") and _own(tree, module, *_SOURCES, ".scala", ".groovy")
        ):
            yield FoundSuite("cucumber-jvm", module, list(_profiles(tree, module, features, sources)))


def _own(tree: Tree, module: Path, *suffixes: str) -> list[Path]:
    return tree.own(module, [f"/{name}" for name in _BUILDS], *suffixes)


def _build_text(tree: Tree, module: Path) -> str:
    return "".join(tree.text(module / name) for name in _BUILDS)


def _modules_used(tree: Tree, module: Path) -> list[Path]:
    """The module, and the others of its build that it depends on."""
    around = [
        above for above in list(module.parents)[:3] if _build_text(tree, above) or any(above.glob("settings.gradle*"))
    ]
    by_name = {}
    for file in tree.under(around[-1] if around else tree.root, *(f"/{name}" for name in _BUILDS)):
        own_part = re.sub(r"(?s)<parent>.*?</parent>", "", tree.text(file))
        by_name[next(iter(re.findall(r"<artifactId>(.*?)<", own_part)), file.parent.name)] = file.parent
    used = [module]
    for each in used:
        text = "".join(_build_text(tree, folder) for folder in (each, *around))
        text = re.sub(r"(?s)<dependencyManagement>.*?</dependencyManagement>", "", text)
        names = re.findall(r"(?s)<dependency>.*?<artifactId>(.*?)<", text)
        names += re.findall(r"""project\([^)]*?([\w.-]+)["']""", _build_text(tree, each))
        names += [re.sub("[A-Z]", r"-\g<0>", name).lower() for name in re.findall(r"\bprojects(?:\.(\w+))+", text)]
        used += {by_name[name] for name in names if name in by_name} - set(used)
    return used


def _profiles(tree: Tree, module: Path, features: list[Path], sources: list[Path]) -> Iterator[Profile[Path]]:
    properties: Options = {"features": [], "glue": [], "tags": []}
    files = _own(tree, module, "/cucumber.properties", "/junit-platform.properties")
    for key, value in (found for file in files for found in _PROPERTY.findall(tree.text(file))):
        properties[key] = _split(key, value)
    starters = tree.holding(tree.holding(_own(tree, module, *_SOURCES), _STARTS), "(?i)cucumber")
    starts = {file: properties | _options(tree.text(file)) for file in starters}
    unread = [
        Unread(file, 1, "definitions in Scala and Groovy are not read", "run Cucumber with --dry-run to check them")
        for file in tree.holding(_own(tree, module, ".scala", ".groovy"), r"cucumber\.(?:api\.)?(?:scala|groovy)")[:1]
    ]
    for file, options in (starts or {next(iter(files), module): properties}).items():
        named = _features(tree, module, options["features"], features)
        glue = [package for package in options["glue"] if not package.startswith(_HOLD_NO_STEPS)]
        glued = {package: [it for it in sources if _is_in(tree.text(it), package)] for package in glue}
        missing = [
            Unread(file, 1, f"the glue {package} is not in this build's sources", "give --steps its source and yours")
            for package in glue
            if not glued[package] and not unread
        ]
        # Files without definitions are kept, since they may hold constants.
        defining = set(tree.holding(sources, r"\bcucumber\.(?:api\.)?java")) if glue else set()
        loaded = [it for it in sources if it not in defining or any(it in inside for inside in glued.values())]
        tags = all_of([*map(from_old_tags, options["tags"]), *options.get("junit_tags", ())])
        yield Profile(named, loaded, tags, is_exact=bool(glue) or len(starts) < 2, unread=unread + missing)


def _options(source: str) -> Options:
    """The features, glue and tags that a class's annotations give."""
    source = _COMMENT.sub(lambda found: found[1] or "", source)
    options: Options = defaultdict(list)
    for key, value in _ATTRIBUTE.findall(source):
        options[key] += _texts(value)
    for key, value in _PARAMETER.findall(source):
        options[key.lower()] += _split(key.lower(), value[1:-1])
    for kind, value in _SELECTOR.findall(source):
        options["features"] += [path.replace(".", "/") if kind == "Package" else path for path in _texts(value)]
    for kind, value in _JUNIT_FILTER.findall(source):
        if listed := " or ".join(f"({_from_junit(expression)})" for expression in _texts(value)):
            options["junit_tags"].append(listed if kind == "Include" else f"not ({listed})")
    if "@Suite" not in source and not re.search(r"\bglue\s*=", source):
        options["glue"] = [*_PACKAGE.findall(source), *options["extraGlue"]] if _PACKAGE.search(source) else []
    return {key: values for key, values in options.items() if values}


def _from_junit(expression: str) -> str:
    """Cucumber's tag expression for one of JUnit's, such as `fast & !flaky`."""
    return re.sub(r"[^\s!&|()]+", r"@\g<0>", expression).translate(_JUNIT_OPERATORS)


def _texts(value: str) -> list[str]:
    return [text[1:-1] for text in re.findall(_TEXT, value)]


def _split(key: str, value: str) -> list[str]:
    return [value.strip()] if key == "tags" else [part.strip() for part in value.split(",")]


def _features(tree: Tree, module: Path, paths: list[str], features: list[Path]) -> list[Path]:
    """The features that paths name, from the module's folder or its class path. Without any, all may run."""
    tails = [re.sub(r"^classpath:|(:\d+)+$", "", path).replace("\\\\", "/").strip("./") for path in paths]
    places = {file: f"/{file.relative_to(module).as_posix()}/" for file in features}
    named = [file for file in features if any(f"/{tail}/" in places[file] for tail in tails)]
    return named or tree.matching(module, paths, ".feature") or features


def _is_in(source: str, glue: str) -> bool:
    package = next(iter(_PACKAGE.findall(source)), "")
    return f"{package}.".startswith(f"{glue.removeprefix('classpath:').replace('/', '.').strip('.')}.") or not glue
