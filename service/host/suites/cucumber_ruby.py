"""Cucumber-Ruby: a `features` folder, and the default profile of `cucumber.yml`."""

import re
from collections.abc import Iterator
from pathlib import Path

from wayline.service.host.suites.found import FoundSuite
from wayline.service.host.suites.gems import ruby_loader
from wayline.service.host.suites.settings import (
    all_of,
    command_options,
    from_old_tags,
    is_started_strict,
    read_settings,
    strings,
)
from wayline.service.host.suites.tree import Tree

_CONFIGURATIONS = [f"{folder}cucumber.{suffix}" for folder in ("", "config/", ".config/") for suffix in ("yml", "yaml")]
_OPTIONS = {
    **dict.fromkeys(("-r", "--require"), "require"),
    **dict.fromkeys(("-t", "--tags"), "tags"),
    **dict.fromkeys(("-p", "--profile"), "profile"),
    **dict.fromkeys(("-f", "--format", "-o", "--out", "-e", "--exclude", "-n", "--name"), "other"),
}
_ASSIGNMENT = re.compile(
    r"""^\s*(?:<%-?\s*)?(\w+)\s*(=|<<|\+=)\s*(["'])(.*)\3(?:\.dup)?\s*(?:-?%>)?\s*$""", re.MULTILINE
)
# Later versions always fail on an undefined step.
_LOCKED_WITH_STRICT_OPTION = r"^    cucumber \((?:\d|1[01])\."
_LENIENT = "this version of Cucumber fails on that only with --strict, so add it to cucumber.yml"


def recognise(tree: Tree) -> Iterator[FoundSuite]:
    if not tree.under(tree.root, ".rb"):
        return
    homes = {
        above for file in tree.features(tree.root) for above in tree.upwards(file.parent) if above.name == "features"
    }
    folders = {home.parent for home in homes if homes.isdisjoint(home.parents)}
    folders |= {file.parent for file in tree.named("cucumber.yml", "cucumber.yaml")}
    for folder in sorted(folders):
        options = _default_options(tree, folder)
        features = tree.matching(folder, options["paths"], ".feature") or tree.under(folder / "features", ".feature")
        sources = tree.matching(folder, options["require"] or ["features"], ".rb")
        if not features or not sources:
            continue
        is_strict = {"--strict", "-S", "--strict-undefined"} & set(options["flags"])
        may_be_lenient = not is_strict and tree.holding([folder / "Gemfile.lock"], _LOCKED_WITH_STRICT_OPTION)
        profile = ruby_loader(tree, folder).profile(
            features,
            sources,
            tags=all_of(map(from_old_tags, options["tags"])),
            leniency=_LENIENT if may_be_lenient and not is_started_strict(tree, folder, "cucumber") else "",
            chooses_among_matches=bool({"--guess", "-g"} & set(options["flags"])),
        )
        if profile.unread or tree.holding(profile.definitions, r"""^\s*[^\W_a-z\d]\w*[ (]+["'/%]"""):
            yield FoundSuite("cucumber-ruby", folder, [profile])


def _default_options(tree: Tree, folder: Path) -> dict[str, list[str]]:
    files = [folder / name for name in _CONFIGURATIONS if (folder / name).is_file()]
    profiles = read_settings(tree, files[0], _without_erb(tree.text(files[0]))) if files else {}
    line = " ".join(strings(profiles.get("default")))
    included = [word for name in command_options(line, _OPTIONS)["profile"] for word in strings(profiles.get(name))]
    return command_options(" ".join([line, *included]), _OPTIONS)


def _without_erb(template: str) -> str:
    """The template with the texts that it assigns unconditionally filled in, and its other code left out."""
    values: dict[str, str] = {}
    for name, operator, _, text in _ASSIGNMENT.findall(template):
        filled = re.sub(r"#\{(.*?)\}", lambda found: values.get(found[1], "unknown"), text).replace('\\"', '"')
        values[name] = filled if operator == "=" else values.get(name, "") + filled
    template = re.sub(r"<%=\s*(.*?)\s*-?%>", lambda found: values.get(found[1], ""), template)
    return re.sub(r"(?s)<%.*?%>", "", template)
