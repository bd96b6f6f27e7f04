"""playwright-bdd, and projects of `@playwright/test` that have no features."""

from collections.abc import Iterator
from pathlib import Path

from wayline.service.core.contract.definitions.read import JAVASCRIPT
from wayline.service.core.contract.suite import Profile
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.node_imports import DEFINES, absent_packages, node_loader
from wayline.service.host.suites.settings import Settings, all_of, javascript_settings, known, strings
from wayline.service.host.suites.tree import Tree

_SKIPPED = "not @skip and not @fixme"
_LENIENT = 'missingSteps is "skip-scenario", so playwright-bdd skips the scenario; remove that setting to make it fail'


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    files = [
        file for file in tree.under(tree.root, *JAVASCRIPT) if "playwright" in file.name and ".config." in file.name
    ]
    for folder in dict.fromkeys(file.parent for file in files):
        with_bdd = tree.holding([file for file in files if file.parent == folder], "defineBdd")
        parsed = [javascript_settings(tree, file) for file in with_bdd]
        projects = [project for each in parsed for project in each.arguments_of("defineBddConfig", "defineBddProject")]
        if with_bdd:
            projects = projects or [{}]
            profiles = [_profile(tree, folder, project) for project in projects]
            yield FoundSuite("playwright-bdd", folder, profiles, known(projects[0].get("language"), "en"))
        else:
            yield FoundSuite("playwright", folder)


def _profile(tree: Tree, folder: Path, project: Settings) -> Profile[Path]:
    root = strings(project.get("featuresRoot"))
    named = strings(project.get("features") or project.get("paths")) or root
    steps = [path for key in ("steps", "require", "import") for path in strings(project.get(key))] or root
    features = tree.matching(folder, named, ".feature") or tree.own(folder, ["/package.json"], ".feature")
    sources = tree.matching(folder, [*steps, *strings(project.get("importTestFrom"))], *JAVASCRIPT)
    is_known = bool(steps and sources) and all(map(known, steps))
    if not is_known:
        sources = tree.holding(tree.own(folder, ["/package.json"], *JAVASCRIPT), DEFINES)
    return node_loader(tree).profile(
        features,
        [*sources, *absent_packages(tree, folder, steps, folder / "package.json")],
        tags=all_of([*strings(project.get("tags")), _SKIPPED]),
        is_exact=is_known,
        leniency=_LENIENT if project.get("missingSteps") == "skip-scenario" else "",
        # With this setting a step's keyword decides between definitions that have one pattern.
        chooses_among_matches=project.get("matchKeywords") == "true",
    )
