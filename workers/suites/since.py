"""Which of a suite's scenarios a branch changed, in their features or in their definitions."""

from collections.abc import Sequence
from contextlib import suppress

from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.contract.definitions.read import read_declarations
from wayline.service.core.errors import BadFiles
from wayline.service.core.suites.case import Case, by_scenario
from wayline.service.core.suites.sources import Sources
from wayline.service.host import git
from wayline.workers.suites.definitions import SuiteDefinitions
from wayline.workers.suites.suite import Suite


def changed_since(suite: Suite, cases: Sequence[Case], ref: str) -> list[Case]:
    """The cases of the scenarios that differ from where the branch left `ref`. Uncommitted changes count."""
    base = git.branch_point(suite.root, ref)
    definitions = SuiteDefinitions(suite, cases)
    changed = git.changed_since(suite.root, base) & {*definitions.files, *suite.feature_paths}
    before = {path: git.content_at(suite.root, base, path) for path in changed}
    old = _sources({path: content for path, content in before.items() if path in definitions.files})
    new = definitions.sources
    old_meanings = {path: _meanings(suite, path, before[path]) for path in changed.intersection(suite.feature_paths)}

    def helpers_differ(path: str) -> bool:
        return path in changed and old.helpers_in(path) != new.helpers_in(path)

    def differs(definition: Definition) -> bool:
        path = definition.path
        return path in changed and (helpers_differ(path) or new.code_of(definition) not in old.codes_in(path))

    def is_new(case: Case) -> bool:
        return case.source.path in old_meanings and case.source.scenario.meaning not in old_meanings[case.source.path]

    if any(map(helpers_differ, new.support_paths)):
        return list(cases)
    scenarios = [rows for rows in by_scenario(cases) if is_new(rows[0]) or any(map(differs, definitions.used_by(rows)))]
    return [case for rows in scenarios for case in rows]


def _sources(files: dict[str, bytes]) -> Sources:
    return Sources(files, (found for found in read_declarations(files.items()) if isinstance(found, Definition)))


def _meanings(suite: Suite, path: str, content: bytes) -> set[str]:
    with suppress(BadFiles):
        return {scenario.meaning for scenario in suite.read(path, content)[1].scenarios}
    return set()
