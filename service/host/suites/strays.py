"""Tells a leftover file of definitions from a suite, where another Cucumber runner has the same features."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from wayline.service.core.contract.bindings import Bindings, steps_with_kinds
from wayline.service.core.contract.suite import Suite
from wayline.service.core.errors import BadFiles
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.host import disk
from wayline.service.host.suites.found import FoundSuite


def is_stray(suite: FoundSuite, suites: Sequence[FoundSuite]) -> bool:
    """Whether nothing starts the suite, and another runner defines over twice as many of their shared steps."""
    if not suite.is_assumed:
        return False
    for rival in suites:
        if rival.runner != suite.runner and (shared := set(suite.features) & set(rival.features)):
            texts = _step_texts(shared, rival)
            if 2 * _count_defined(suite, texts) < _count_defined(rival, texts):
                return True
    return False


def _step_texts(files: Iterable[Path], suite: FoundSuite) -> set[str]:
    texts: set[str] = set()
    for file in files:
        with suppress(BadFiles):
            feature = read_feature(str(file), disk.read_file(file), language=suite.language, runner=suite.runner)
            texts.update(step.text for pickle in compile_pickles(feature) for _, step in steps_with_kinds(pickle))
    return texts


def _count_defined(suite: FoundSuite, texts: set[str]) -> int:
    """How many of the steps the suite defines. Definitions that cannot be read may define them all."""
    if any(profile.unread for profile in suite.profiles):
        return len(texts)
    matcher = Bindings(Suite((), [(str(file), disk.read_source(file)) for file in suite.definitions])).matcher
    return sum(bool(matcher.matching(text)) for text in texts)
