"""What is known of a suite's definitions without running them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from wayline.service.core.contract.definitions.model import Definition
from wayline.service.core.errors import BadFiles
from wayline.service.core.suites.case import Case
from wayline.service.core.suites.sources import Sources
from wayline.service.core.suites.usage import Usage
from wayline.service.host.gather import bindings_of
from wayline.workers.suites.suite import Suite


class SuiteDefinitions:
    def __init__(self, suite: Suite, cases: Sequence[Case] = ()) -> None:
        """`cases` are those that the caller has already, which saves binding their steps twice."""
        bindings = bindings_of(suite.found, base=suite.root)
        inside = [file for file in suite.found.definitions if file.is_relative_to(suite.root)]
        self.files = {file.relative_to(suite.root).as_posix(): file.read_bytes() for file in inside}
        self.sources = Sources(self.files, (found for found in bindings.own if found.path in self.files))
        self.usage = Usage(bindings, _all_cases(suite, cases), self.sources)

    def used_by(self, rows: Sequence[Case]) -> set[Definition]:
        return {use.definition for row in rows for use in self.usage.of(row) if use.definition}

    def fingerprint(self, rows: Sequence[Case]) -> str:
        """A hash of a scenario and its definitions. A waiver lasts while it is the same."""
        return self.sources.fingerprint(rows[0].source.scenario.meaning, self.used_by(rows))


def _all_cases(suite: Suite, cases: Sequence[Case]) -> Iterator[Case]:
    """Every scenario of the suite lends its values, but for those in a feature that cannot be read."""
    given = {(case.source.path, case.source.line): case for case in cases if case.is_as_written}
    for path in suite.feature_paths:
        with suppress(BadFiles):
            yield from (given.get((path, pickle.line)) or Case.of(pickle) for pickle in suite.pickles_of(path))
