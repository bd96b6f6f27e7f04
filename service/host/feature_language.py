"""The language that a Cucumber runner's configuration gives to features which name none."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from wayline.service.core.project.working_copy import FileKind, kind_of, shows_its_language
from wayline.service.host.disk import read_file


def configured_languages(root: Path, paths: Iterable[str]) -> dict[str, str]:
    """The language of each of a working copy's files that cannot be read without it."""
    features = [path for path in paths if kind_of(path) == FileKind.FEATURE]
    unsaid = [path for path in features if not shows_its_language(read_file(root / path, path))]
    if not unsaid:
        return {}
    from wayline.service.host.gather import project_around
    from wayline.service.host.suites.recognise import recognise

    @cache
    def languages_in(project: Path) -> dict[Path, str]:
        return {file: suite.language for suite in recognise(project) for file in suite.features}

    files = {path: root.resolve() / path for path in unsaid}
    languages = {path: languages_in(project_around(file)).get(file, "en") for path, file in files.items()}
    return {path: language for path, language in languages.items() if language != "en"}
