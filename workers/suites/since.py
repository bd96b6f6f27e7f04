"""Which of a suite's scenarios a branch changed, in their features or in their definitions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.contract.definitions.read import read_declarations
from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.suites.case import Case, by_scenario
from wayline.service.core.suites.sources import Sources
from wayline.service.host import git
from wayline.workers.suites.definitions import SuiteDefinitions
from wayline.workers.suites.suite import Suite


def changed_since(suite: Suite, cases: Sequence[Case], ref: str) -> list[Case]:
    """The cases of the scenarios that differ from where the branch left `ref`. Uncommitted changes count."""
    base = git.branch_point(suite.root, ref)
    definitions = SuiteDefinitions(suite, cases)
    everything = git.changed_since(suite.root, base)
    changed = everything & {*definitions.files, *suite.feature_paths}
    before = {path: git.content_at(suite.root, base, path) for path in changed}
    old = _sources({path: content for path, content in before.items() if path in definitions.files})
    new = definitions.sources
    old_rows = {path: _rows(suite, path, before[path]) for path in changed.intersection(suite.feature_paths)}
    with_new_helpers = {path for path in changed if old.helpers_in(path) != new.helpers_in(path)}
    if with_new_helpers.intersection(new.support_paths):
        return list(cases)
    with_new_helpers |= _importers(with_new_helpers, definitions.files)
    is_code_changed = _holds_code(everything.difference(suite.feature_paths), definitions.files)

    def differs(definition: Definition | None) -> bool:
        if not definition:
            # Its code was removed, or cannot be read.
            return is_code_changed
        path = definition.path
        return path in with_new_helpers or (path in changed and new.code_of(definition) not in old.codes_in(path))

    def is_changed(case: Case) -> bool:
        is_new = case.source.path in old_rows and _row(case.source) not in old_rows[case.source.path]
        return is_new or any(differs(use.definition) for use in definitions.usage.of(case))

    return [case for rows in by_scenario(cases) if any(map(is_changed, rows)) for case in rows]


def _importers(paths: set[str], files: dict[str, bytes]) -> set[str]:
    """The files that name one of `paths` in an import."""
    found: set[str] = set()
    for path in paths:
        name = re.escape(PurePosixPath(path).stem.encode())
        importing = re.compile(rb"\b(?:import|from|require\w*|use)\b.*\b" + name + rb"\b")
        found.update(other for other, content in files.items() if importing.search(content))
    return found


def _holds_code(paths: set[str], files: dict[str, bytes]) -> bool:
    """Whether one of `paths` is in the definitions' language. Where that is not known, any file may be."""
    suffixes = tuple({PurePosixPath(path).suffix for path in files})
    return any(path.endswith(suffixes or "") for path in paths)


def _sources(files: dict[str, bytes]) -> Sources:
    return Sources(files, (found for found in read_declarations(files.items()) if isinstance(found, Definition)))


def _row(pickle: Pickle) -> tuple[str, frozenset[str]]:
    """Tags count, since taking off one such as @wip is what puts a scenario to work."""
    return pickle.scenario.meaning, frozenset(pickle.tags)


def _rows(suite: Suite, path: str, content: bytes) -> set[tuple[str, frozenset[str]]]:
    with suppress(BadFiles):
        return {_row(pickle) for pickle in compile_pickles(suite.read(path, content)[1])}
    return set()
