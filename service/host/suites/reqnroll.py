"""Reqnroll and SpecFlow: each .NET project that has features, with the assemblies that its configuration names."""

import re
from collections.abc import Iterator
from pathlib import Path

from wayline.service.core.contract.suite import Profile, Unread
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.settings import Settings, known, read_settings, section
from wayline.service.host.suites.tree import Tree, normal

_NAMED = "Reqnroll|SpecFlow"
_TRAILING_COMMA = re.compile(r",(?=\s*[}\]])")
_IGNORED = "not @ignore and not @Ignore and not @IGNORE"
_LENIENT = 'the test framework only skips such a scenario, so set runtime.missingOrPendingStepsOutcome to "Error"'


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    for project in tree.under(tree.root, ".csproj"):
        folder = project.parent
        features = _files(tree, project, ".feature")
        sources = _files(tree, project, ".cs") if features else []
        shared = [above / f"Directory.{name}.props" for above in folder.parents for name in ("Build", "Packages")]
        if not features or not tree.holding([project, *sources], _NAMED):
            continue
        settings = _settings(tree, folder)
        referenced = _referenced(tree, project)
        unread = []
        for assembly in _assemblies(settings):
            if named := [other for other in referenced if _assembly(tree, other) == assembly]:
                sources += _files(tree, named[0], ".cs")
            elif assembly != _assembly(tree, project):
                cause = f"the assembly {assembly} has no source among this project's references"
                unread.append(Unread(project, 1, cause, "give --steps its source and yours"))
        sources += _base_classes(tree, sources, referenced)
        # Under xUnit a missing step always fails.
        outcome = section(settings, "runtime").get("missingOrPendingStepsOutcome", "Pending")
        skips = tree.holding([project, *shared], r"(?i)(?:Reqnroll|SpecFlow)\.(?:NUnit|MsTest|TUnit)\b")
        fails = tree.holding([project], r"(?i)(?:Reqnroll|SpecFlow)\.xUnit") or not skips
        is_lenient = str(outcome).lower() == "ignore" or (str(outcome).lower() != "error" and not fails)
        definitions = [project, *dict.fromkeys(sources)]
        profile = Profile(features, definitions, _IGNORED, leniency=_LENIENT if is_lenient else "", unread=unread)
        yield FoundSuite("reqnroll", folder, [profile], known(section(settings, "language").get("feature"), "en"))


def _files(tree: Tree, project: Path, suffix: str) -> list[Path]:
    """A project's files of one kind: those in its folder, those that it links to, and none that it removes."""
    text = tree.text(project)
    item = "Compile" if suffix == ".cs" else r"\w+FeatureFiles?"
    included = re.findall(rf'<{item} Include="([^"$]+)"', text)
    removed = set(tree.matching(project.parent, re.findall(rf'<{item} Remove="([^"$]+)"', text), suffix))
    built = tuple(f"{project.parent.as_posix()}/{name}/" for name in ("bin", "obj"))
    own = [file for file in tree.own(project.parent, [".csproj"], suffix) if not file.as_posix().startswith(built)]
    files = [*(file for file in own if file not in removed), *tree.matching(project.parent, included, suffix)]
    return [file for file in dict.fromkeys(files) if not file.name.endswith(".feature.cs")]


def _settings(tree: Tree, folder: Path) -> Settings:
    for file in sorted(folder.iterdir()):
        if file.name.lower() in {"reqnroll.json", "specflow.json"}:
            return read_settings(tree, file, _TRAILING_COMMA.sub("", tree.text(file)))
    xml = re.sub(r"(?s)<!--.*?-->", "", tree.text(folder / "App.config") or tree.text(folder / "app.config"))
    return {
        "language": dict(re.findall(r'<language [^>]*?(feature)="(.*?)"', xml)),
        "runtime": dict(re.findall(r'(missingOrPendingStepsOutcome)="(.*?)"', xml)),
        "stepAssemblies": [{"assembly": name} for name in re.findall(r'<stepAssembly assembly="(.*?)"', xml)],
    }


def _assemblies(settings: Settings) -> list[str]:
    lists = [settings.get(key) for key in ("bindingAssemblies", "stepAssemblies")]
    entries = [entry for listed in lists if isinstance(listed, list) for entry in listed]
    return [name.removesuffix(".dll") for entry in entries if (name := known(section(entry).get("assembly")))]


def _assembly(tree: Tree, project: Path) -> str:
    return next(iter(re.findall(r"<AssemblyName>([^<$]+)<", tree.text(project))), project.stem)


def _referenced(tree: Tree, project: Path) -> list[Path]:
    projects = [project]
    for each in projects:
        paths = re.findall(r'<ProjectReference Include="([^"]+)"', tree.text(each))
        projects += sorted({normal(each.parent / path.replace("\\", "/")) for path in paths} - set(projects))
    return [other for other in projects[1:] if other.is_file()]


def _base_classes(tree: Tree, sources: list[Path], referenced: list[Path]) -> list[Path]:
    """The files of other projects whose classes the bindings inherit steps from."""
    binding = tree.holding(sources, r"\[Binding")
    bases = {name for file in binding for name in re.findall(r"\bclass \w+[^:{]*:\s*(?:\w+\.)*(\w+)", tree.text(file))}
    return [file for other in referenced if bases for file in _files(tree, other, ".cs") if file.stem in bases]
