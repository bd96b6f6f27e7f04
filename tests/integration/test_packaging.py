"""What `make installs` checks at length, as far as it shows without installing."""

import ast
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from wayline.service.core.errors import Broken
from wayline.service.host import extras

ROOT = Path(__file__).parents[2]
SHIPPED = ["service", "workers", "tui", "migrations", "prompts"]


def files_under(*folders):
    return [
        file.relative_to(ROOT)
        for folder in folders
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts and file.name != "Dockerfile"
    ]


def test_the_wheel_that_is_built_from_the_sdist_holds_every_shipped_file(tmp_path):
    """From a copy, since the list of files that an editable install leaves would fill gaps."""
    for folder in SHIPPED:
        shutil.copytree(ROOT / folder, tmp_path / folder, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "schema.graphql"):
        shutil.copy(ROOT / name, tmp_path)
    uv = Path(sys.executable).with_name("uv")
    subprocess.run([uv, "build", "--quiet", "--python", sys.executable], cwd=tmp_path, check=True)
    with zipfile.ZipFile(*(tmp_path / "dist").glob("*.whl")) as wheel:
        held = {name: wheel.read(name) for name in wheel.namelist() if ".dist-info/" not in name}
    wanted = {f"wayline/{path}": (ROOT / path).read_bytes() for path in files_under(*SHIPPED)}
    assert held.keys() == wanted.keys()
    assert [name for name in held if held[name] != wanted[name]] == []


def test_each_library_that_is_imported_comes_with_a_bare_install_or_has_its_extra():
    imported = set()
    # The plugins run inside a team's own Cucumber runner, and import that.
    for path in (it for it in files_under(*SHIPPED) if it.suffix == ".py" and it.parent.name != "plugins"):
        for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if isinstance(node, ast.ImportFrom) else [it.name for it in node.names]
                imported |= {name.partition(".")[0] for name in names}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    distributions = packages_distributions()

    def unlisted(modules, requirements):
        listed = {canonicalize_name(Requirement(it).name) for it in requirements}
        return {it for it in modules if not listed & set(map(canonicalize_name, distributions[it]))}

    others = imported - sys.stdlib_module_names - {"wayline", "_quickjs"} - set().union(*extras.MODULES.values())
    # What is left comes with gql, pydantic, and the libraries of the extra that imports it.
    assert unlisted(others, project["dependencies"]) <= {"graphql", "httpx", "pydantic_core", "websockets", "anyio"}
    declared = project["optional-dependencies"]
    declared["server"] += declared["runner"] + declared["check"]
    for extra, modules in extras.MODULES.items():
        assert unlisted(modules, declared[extra]) <= {"rich"}, extra


def test_a_missing_module_is_named_with_the_extra_that_brings_it(monkeypatch):
    assert "[runner] extra (playwright is missing)" in extras.missing("playwright.async_api").message
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(Broken, match=r"\[server\] extra \(playwright is missing\)"):
        extras.require("server")
