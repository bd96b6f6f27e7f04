"""Reads the static part of Cucumber runners' configuration files and command lines."""

import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from configparser import ConfigParser
from configparser import Error as IniError
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wayline.service.core.contract.definitions.model import UNKNOWN
from wayline.service.core.contract.definitions.read import JAVASCRIPT
from wayline.service.core.contract.suite import Unread
from wayline.service.host.suites.tree import Tree, repository_of
from wayline.service.host.system import shell_words

if TYPE_CHECKING:
    from wayline.service.core.contract.definitions.javascript_settings import JavaScriptSettings

Settings = dict[str, Any]
_STARTERS = ["Makefile", "Rakefile", "composer.json", "justfile", "Taskfile.yml", "*.sh", "*.y*ml", ".*.yml"]
_STARTERS += [".github/workflows/*", ".circleci/*", "bin/*", "scripts/*", "lib/tasks/*"]


def read_settings(tree: Tree, file: Path, text: str | None = None) -> Settings:
    """A configuration file's values. One that cannot be parsed has none, and is noted in the tree."""
    text = tree.text(file) if text is None else text
    try:
        return section(_parse(tree, file, text)) if text.strip() else {}
    except (ValueError, IniError, RecursionError) as error:
        cause = f"this configuration cannot be read ({' '.join(str(error).split())[:200]})"
        tree.unreadable.append(
            Unread(file, 1, cause, "correct it, or name the definitions with --steps", is_configuration=True)
        )
        return {}


def javascript_settings(tree: Tree, file: Path) -> "JavaScriptSettings":
    from wayline.service.core.contract.definitions.javascript_settings import JavaScriptSettings

    return JavaScriptSettings(file.name, tree.text(file).encode())


def _parse(tree: Tree, file: Path, text: str) -> object:
    if file.suffix in JAVASCRIPT:
        return javascript_settings(tree, file).exported()
    if file.suffix == ".json":
        return json.loads(re.sub(r"(?m)^\s*//.*", "", text))
    if file.suffix == ".toml":
        return tomllib.loads(text)
    if file.suffix in {".ini", ".cfg"} or file.name == ".behaverc":
        parser = ConfigParser(interpolation=None, strict=False, allow_no_value=True)
        parser.read_string(text)
        return {name: dict(values) for name, values in parser.items()}
    return _parse_yaml(text)


def _parse_yaml(text: str) -> object:
    import yaml

    loader: Any = type("Loader", (getattr(yaml, "CSafeLoader", yaml.SafeLoader),), {})
    loader.add_multi_constructor("!", lambda *_: UNKNOWN)
    try:
        return yaml.load(text, loader)
    except yaml.YAMLError as error:
        raise ValueError(error) from None


def section(settings: object, *keys: str) -> Settings:
    """The table under the keys, or an empty one."""
    for key in keys:
        settings = section(settings).get(key)
    return settings if isinstance(settings, dict) else {}


def strings(value: object) -> list[str]:
    """A setting that is a text or a list of texts, as a list."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str) and item]


def known(value: object, default: str = "") -> str:
    """A setting's text, unless it has none or only running the code would give it."""
    return value if isinstance(value, str) and value and UNKNOWN not in value else default


def command_options(line: str, names: Mapping[str, str]) -> dict[str, list[str]]:
    """The values of a command line's options, under the names given for them. Other words are under "paths"."""
    try:
        words = iter(shell_words(line))
    except ValueError:
        words = iter(line.split())
    options = defaultdict(list)
    for word in words:
        option, equals, value = word.partition("=")
        if option in names:
            options[names[option]].append(value if equals else next(words, ""))
        else:
            options["flags" if word.startswith("-") else "paths"].append(word)
    return options


def all_of(expressions: Iterable[str]) -> str:
    """One tag expression that holds where all of these do. Those that are not known are left out."""
    usable = [expression for expression in expressions if known(expression.strip()) and "$" not in expression]
    return usable[0] if len(usable) == 1 else " and ".join(f"({expression})" for expression in usable)


def from_old_tags(filter_: str) -> str:
    """The tag expression for a filter such as `@a,@b&&~@c`, where a comma is "or" and binds first."""
    if re.search(r"(^|[\s(])(not|and|or)[\s(]", filter_):
        return re.sub(r"(?<![^\s(])(?!(?:not|and|or)\b)(?=\w)", "@", filter_)
    groups = [[tag.strip() for tag in group.split(",") if tag.strip()] for group in filter_.split("&&")]
    return all_of(" or ".join(map(_old_tag, group)) for group in groups)


def _old_tag(tag: str) -> str:
    return f"{'not ' if tag[0] in '~-' else ''}@{tag.lstrip('~-@')}"


def is_started_strict(tree: Tree, folder: Path, program: str) -> bool:
    """Whether a script or a CI job of the project starts the program with `--strict`."""
    folders = {folder, tree.root, repository_of(folder) or folder}
    files = [file for above in folders for pattern in _STARTERS for file in above.glob(pattern)]
    return bool(tree.holding(tree.holding(files, program), r"(?:--|-godog\.)strict(?:-undefined)?(?![\w-])"))
