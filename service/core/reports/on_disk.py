"""Holds reports to the features on this machine."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from wayline.service.core.gherkin.model import Pickle
from wayline.service.core.gherkin.pickles import compile_pickles
from wayline.service.core.gherkin.read import read_feature
from wayline.service.core.project import working_copy
from wayline.service.core.reports.completeness import held_to, path_for, pickle_for, step_texts
from wayline.service.core.reports.model import Report


def hold_to_features(reports: Collection[Report], folder: Path | None) -> None:
    """Without a folder, features count where they lie at the very paths that the report gives."""

    @cache
    def pickles(path: str) -> list[Pickle]:
        return compile_pickles(read_feature(path, working_copy.read_file((folder or Path()) / path)))

    written = {result.path for report in reports for result in report.scenarios}
    paths = [path for path in (working_copy.walk(folder) if folder else written) if path.endswith(".feature")]
    paths = paths if folder else [path for path in paths if Path(path).is_file()]
    for report in reports:
        for index, result in enumerate(report.scenarios):
            if (path := path_for(result, paths)) and (pickle := pickle_for(result, pickles(path))):
                report.scenarios[index] = held_to(result, step_texts(pickle))
