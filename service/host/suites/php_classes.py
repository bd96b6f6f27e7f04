"""Finds a Behat context's file, by its class or its service's name, and the files of what it inherits."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from wayline.service.host.suites.imports import Import, not_installed
from wayline.service.host.suites.tree import Tree

_NAMESPACE = re.compile(r"^\s*(?:<\?php\s+)?namespace\s+([\w\\]+)", re.MULTILINE)
_ALIAS = re.compile(r"^use\s+\\?([\w\\]+)(?:\s+as\s+(\w+))?\s*;", re.MULTILINE)
_INHERITED = re.compile(
    r"\b(?:extends|implements)\s+([\w\\]+(?:\s*,\s*[\w\\]+)*)|(?:^[ \t]+|\{[ \t]*)use\s+([\w\\, ]+)[;{]", re.MULTILINE
)
_MAY_HOLD_STEPS = re.compile(r"Context$|Dictionary$|(?:Behat|Step|Context).*Trait$|Steps$")
_HOLDS_NO_STEPS = re.compile(r"(?:^|\\)(?:Raw\w+|(?:\w*Aware|\w*Accepting|Translatable)?Context)$")
_SERVICES = [
    re.compile(r'<service\b(?=[^>]*\bid="(?P<id>[^"]+)")[^>]*\bclass="(?P<class>[^"]+)"'),
    re.compile(
        r"""^[ \t]+["']?(?P<id>[\w.]+)["']?:\s*\n(?:[ \t]+\w+:.+\n)*?[ \t]+class: *["']?(?P<class>[\w\\]+)""", re.M
    ),
    re.compile(r"""->set\(\s*["'](?P<id>[\w.]+)["']\s*,\s*(?P<class>[\w\\]+)::class"""),
]


class PhpClasses:
    def __init__(self, tree: Tree, project: Path) -> None:
        self._tree = tree
        self._project = project

    def context(self, name: str, named_in: Path) -> Import:
        """The file of a context that a configuration names."""
        class_name = self._services.get(name, name) if "." in name or name.islower() else name
        text = self._tree.text(named_in)
        position = max(text.find(name.rpartition("\\")[2]), 0)
        return self._file(class_name) or not_installed(named_in, text, position, class_name, "composer install")

    def inherited_by(self, file: Path) -> Iterator[Import]:
        """The files of a class's parent, interfaces and traits."""
        text = self._tree.text(file)
        for found in _INHERITED.finditer(text):
            for written in (found[1] or found[2]).split(","):
                name = full_name(text, written.strip())
                if name.startswith(("Behat\\Behat\\", "PHPUnit")):
                    continue
                may_hold_steps = _MAY_HOLD_STEPS.search(name) and not _HOLDS_NO_STEPS.search(name)
                if parent := self._file(name):
                    yield parent
                elif may_hold_steps:
                    yield not_installed(file, text, found.start(), name, "composer install")

    def _file(self, class_name: str) -> Path | None:
        namespace, _, name = class_name.strip("\\").rpartition("\\")
        for files in (self._tree.named, self._in_vendor):
            inside_first = sorted(files(f"{name}.php"), key=lambda file: not file.is_relative_to(self._project))
            for file in inside_first:
                if _namespace(self._tree.text(file)) == namespace:
                    return file
        declaring = self._tree.holding(self._bootstrap, rf"\b(?:class|trait) {re.escape(name)}\b")
        return next((file for file in declaring if _namespace(self._tree.text(file)) == namespace), None)

    def _in_vendor(self, name: str) -> list[Path]:
        return self._vendor.get(name, [])

    @cached_property
    def _bootstrap(self) -> list[Path]:
        return self._tree.under(self._project / "features", ".php")

    @cached_property
    def _vendor(self) -> dict[str, list[Path]]:
        by_name = defaultdict(list)
        for above in self._tree.upwards(self._project):
            for package in sorted(above.glob("vendor/*/*/")):
                for file in package.rglob("*.php"):
                    by_name[file.name].append(file)
        return by_name

    @cached_property
    def _services(self) -> dict[str, str]:
        """The classes of Symfony's services, by which the Symfony extension lets a suite name its contexts."""
        files = self._tree.under(self._project, ".xml", ".yaml", ".yml", ".php")
        files = self._tree.holding([file for file in files if re.search("(?i)service|config", str(file))], "Context")
        return {
            found["id"]: full_name(text, found["class"])
            for text in map(self._tree.text, files)
            for pattern in _SERVICES
            for found in pattern.finditer(text)
        }


def full_name(source: str, written: str) -> str:
    """A class's name with its namespace, from how a PHP file writes it."""
    if written.startswith("\\"):
        return written[1:]
    first, separator, rest = written.partition("\\")
    for name, alias in _ALIAS.findall(source):
        if first == (alias or name.rpartition("\\")[2]):
            return f"{name}{separator}{rest}"
    return f"{_namespace(source)}\\{written}".lstrip("\\")


def _namespace(source: str) -> str:
    return found[1] if (found := _NAMESPACE.search(source)) else ""
