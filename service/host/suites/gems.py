"""What Ruby files require, in the project and in installed gems."""

import os
import re
import shutil
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from wayline.service.host.suites.imports import Import, Loader, any_with_steps, not_installed
from wayline.service.host.suites.tree import Tree, normal

_REQUIRE = re.compile(r"""^[ \t]*(require_relative|require|load)[ (]+["']([^"'#\n]+)["']""", re.MULTILINE)
_REQUIRE_ALL = re.compile(r"^[ \t]*Dir(?:\[|\.glob).*(?:\n.*)?\b(?:require|load)", re.MULTILINE)
_REQUIRE_BUNDLE = re.compile(r"^[^#\n]*\bBundler\.require\b", re.MULTILINE)
_GEM = re.compile(r"""^[ \t]*gem[ (]+["'](?P<name>[^"']+)["'](?P<options>[^#\n]*)""", re.MULTILINE)
_REQUIRE_OPTION = re.compile(r"require(?::| =>) *(\[.*?\]|[^,]+)")
_LOADS_BY_CODE = r"""^[^#\n]*\b(?:require_relative|require|require_all|load)[ (]+(?:\w|".*#\{)|Dir\W.*\brequire"""
_MAY_HOLD_STEPS = re.compile("cucumber|step")
_HOLDS_NO_STEPS = re.compile(
    r"^(?:cucumber(?:/(?!.*step)|$)|capybara|webmock|database_cleaner|email_spec|rspec|vcr|simplecov|selenium|mocha"
    r"|minitest|timecop|sidekiq|site_prism|page-object|knapsack|parallel|percy|axe-(?!.*step))"
    r"|^(?!.*step).*(?:allure|format|report)"
)
_SYSTEM_HOMES = ["var/lib/gems/*", "usr/share/rubygems-integration/*", "usr/local/bundle", "usr/local/lib/ruby/gems/*"]
_USER_HOMES = [".gem/ruby/*", ".local/share/gem/ruby/*", ".rbenv/versions/*/lib/ruby/gems/*", ".rvm/gems/*"]
_USER_HOMES += [".asdf/installs/ruby/*/lib/ruby/gems/*", ".local/share/mise/installs/ruby/*/lib/ruby/gems/*"]


def ruby_loader(tree: Tree, project: Path) -> Loader:
    return Loader(_Requires(tree, project).of, any_with_steps(tree, _LOADS_BY_CODE, ".rb"))


class _Requires:
    def __init__(self, tree: Tree, project: Path) -> None:
        self._tree = tree
        self._project = project

    def of(self, file: Path) -> Iterator[Import]:
        text = self._tree.text(file)
        own_library = [above for above in file.parents if above.name == "lib"][:1]
        for found in _REQUIRE.finditer(text):
            name = found[2].removesuffix(".rb")
            may_hold_steps = _may_hold_steps(name)
            roots = [file.parent]
            if found[1] != "require_relative":
                roots = [*own_library, self._project / "lib", self._project, *(self._gems if may_hold_steps else ())]
            required = (normal(root / f"{name}.rb") for root in roots)
            if target := next(filter(Path.is_file, required), None):
                yield target
            elif own := self._tree.ending(f"{name}.rb") if may_hold_steps else []:
                yield own[0]
            elif may_hold_steps and found[1] != "require_relative":
                yield not_installed(file, text, found.start(), f"the gem {name.partition('/')[0]}", "bundle install")
        if own_library and _MAY_HOLD_STEPS.search(file.stem) and _REQUIRE_ALL.search(text):
            yield from sorted(own_library[0].rglob("*step*.rb"))
            yield from sorted(file.with_suffix("").rglob("*.rb"))
        if _REQUIRE_BUNDLE.search(text):
            yield from self._bundle()

    def _bundle(self) -> Iterator[Import]:
        """What `Bundler.require` loads of the Gemfile's gems, whatever their groups."""
        gemfile = self._project / "Gemfile"
        text = self._tree.text(gemfile)
        for gem in _GEM.finditer(text):
            for spellings in _required_of(gem):
                if not all(map(_may_hold_steps, spellings)):
                    continue
                files = (root / f"{name}.rb" for name in spellings for root in self._gems)
                if target := next(filter(Path.is_file, files), None):
                    yield target
                else:
                    yield not_installed(gemfile, text, gem.start(), f"the gem {gem['name']}", "bundle install")

    @cached_property
    def _gems(self) -> list[Path]:
        """The `lib` folders of installed gems: the locked versions first, and then the newest."""
        project = self._project
        bundled = re.findall(r'BUNDLE_PATH: "?([^"\n]+)', self._tree.text(project / ".bundle/config"))
        bundles = [project / path for path in (*bundled, os.environ.get("BUNDLE_PATH", ""), "vendor/bundle") if path]
        homes = [home for bundle in bundles for home in (bundle, *bundle.glob("*ruby/*"))]
        homes += [
            Path(path)
            for name in ("GEM_HOME", "GEM_PATH")
            for path in os.environ.get(name, "").split(os.pathsep)
            if path
        ]
        if ruby := shutil.which("ruby"):
            homes += Path(ruby).resolve().parents[1].glob("lib/ruby/gems/*")
        homes += [home for pattern in _USER_HOMES for home in Path.home().glob(pattern)]
        homes += [home for pattern in _SYSTEM_HOMES for home in Path("/").glob(pattern)]
        gems = [gem for home in homes for gem in _newest_first([*home.glob("gems/*"), *home.glob("bundler/gems/*")])]
        lock = self._tree.text(project / "Gemfile.lock")
        locked = {f"{name}-{version}" for name, version in re.findall(r"^    (\S+) \((.+)\)", lock, re.MULTILINE)}
        local = re.findall(r"""\bpath(?::| =>) *["'](.+?)["']""", self._tree.text(project / "Gemfile"))
        gems = [*(project / path for path in local), *sorted(gems, key=lambda gem: gem.name not in locked)]
        return [*(gem / "lib" for gem in gems), Path("/usr/lib/ruby/vendor_ruby")]


def _required_of(gem: re.Match[str]) -> list[list[str]]:
    """Each file that Bundler requires for a Gemfile's entry, as the spellings that it tries in turn."""
    if option := _REQUIRE_OPTION.search(gem["options"]):
        return [[name] for name in re.findall(r"""["'](.+?)["']""", option[1])]
    return [[gem["name"], gem["name"].replace("-", "/")]]


def _may_hold_steps(name: str) -> bool:
    return bool(_MAY_HOLD_STEPS.search(name)) and not _HOLDS_NO_STEPS.search(name)


def _newest_first(gems: list[Path]) -> list[Path]:
    return sorted(gems, key=lambda gem: [int(number) for number in re.findall(r"\d+", gem.name)], reverse=True)
