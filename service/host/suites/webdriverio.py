"""WebdriverIO's Cucumber framework."""

from collections.abc import Iterator

from wayline.service.core.contract.definitions.read import JAVASCRIPT
from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.node_imports import absent_packages, node_loader
from wayline.service.host.suites.settings import all_of, known, read_settings, section, strings
from wayline.service.host.suites.tree import Tree

_LENIENT = "ignoreUndefinedDefinitions is set, so WebdriverIO only warns; remove that setting to make it fail"


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    files = [file for file in tree.under(tree.root, *JAVASCRIPT) if file.name.startswith("wdio.")]
    for file in tree.holding(files, "cucumberOpts"):
        settings = section(read_settings(tree, file), "config")
        options = section(settings, "cucumberOpts")
        required = strings(options.get("require")) + strings(options.get("import"))
        folder = next((above for above in tree.upwards(file.parent) if (above / "package.json").exists()), file.parent)
        features = tree.matching(file.parent, strings(settings.get("specs")), ".feature")
        sources = tree.matching(folder, required, *JAVASCRIPT) or tree.matching(file.parent, required, *JAVASCRIPT)
        absent = absent_packages(tree, folder, required, file)
        if features and (sources or absent) and all(map(known, required)):
            profile = node_loader(tree).profile(
                features,
                [*sources, *absent],
                tags=all_of([*strings(options.get("tags") or options.get("tagExpression")), "not @skip"]),
                leniency=_LENIENT if options.get("ignoreUndefinedDefinitions") == "true" else "",
            )
            yield FoundSuite("webdriverio", folder, [profile], known(options.get("language"), "en"))
