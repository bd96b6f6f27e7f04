"""Where definitions are looked for when no Cucumber runner's configuration says which serve a feature."""

import re
from collections.abc import Iterator
from pathlib import Path

from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.contract.definitions.read import SUFFIXES, read_declarations
from wayline.service.core.contract.suite import Profile, Unread
from wayline.service.host.disk import read_source
from wayline.service.host.suites.tree import Tree, is_top

_UNREAD_LANGUAGES = (".scala", ".groovy", ".rs", ".ex", ".exs", ".dart", ".swift", ".cpp", ".clj", ".fs", ".vb", ".pl")
_USUAL_PLACE = re.compile("(?i)step|glue|support|features|test|spec")
_DEFINES = r"""(?i)^\W*(?:def)?(?:given|when|then)\d?\W{1,3}(?:\w+ = )?(?:~?r#*|qr)?["'/^]"""


def home_of(tree: Tree, path: Path) -> Path:
    """The folder to search: the `features` folder around a path, its parent, or its Maven or Gradle source set."""
    folder = path if path.is_dir() else path.parent
    start = next((above for above in upwards(folder) if above.name.lower() == "features"), folder)
    if start.name.lower() != "features" or is_top(start) or any(definitions_in(tree.under(start, *SUFFIXES))):
        return start
    return start.parent.parent if start.parent.name == "resources" else start.parent


def searched_profile(tree: Tree, features: list[Path], homes: list[Path]) -> Profile[Path]:
    """The features with every definition in their homes."""
    sources = [file for home in homes for file in (*tree.under(home, *SUFFIXES), *_conftests_above(home))]
    foreign = tree.holding([file for home in homes for file in tree.under(home, *_UNREAD_LANGUAGES)], _DEFINES)
    unread = [
        Unread(file, 1, f"definitions in {file.suffix} files are not read", "check them with their own runner")
        for file in foreign[:1]
    ]
    return Profile(features, list(dict.fromkeys(sources)), unread=unread)


def strays_in(profile: Profile[Path], root: Path) -> list[Path]:
    """The sources whose places do not say that they belong to the features."""
    folders = {file.parent for file in profile.features}
    elsewhere = [file for file in profile.definitions if file.parent not in folders]
    return [file for file in elsewhere if not _USUAL_PLACE.search(str(file).removeprefix(str(root)))]


def definitions_in(files: list[Path]) -> Iterator[Definition]:
    declared = read_declarations((str(file), read_source(file)) for file in files)
    return (item for item in declared if isinstance(item, Definition))


def upwards(folder: Path) -> Iterator[Path]:
    """A folder and those around it, as far as its project's top."""
    for above in (folder, *folder.parents):
        yield above
        if is_top(above):
            return


def _conftests_above(folder: Path) -> list[Path]:
    within = list(upwards(folder))
    return [file for above in within if is_top(within[-1]) and (file := above / "conftest.py").is_file()]
