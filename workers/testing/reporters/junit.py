"""JUnit XML: a suite for each feature. As in Cucumber, an undefined or pending step fails its scenario."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from wayline.service.core.gherkin.model import Feature
from wayline.service.core.monitors.read import MonitorFile
from wayline.service.core.results.runs import RunResult
from wayline.service.core.text import printable
from wayline.workers.testing.reporters.record import OUTSIDE, Case, PassRecord, namesake_lines

_NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF), "\ufffd")
_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


def write(record: PassRecord, folder: Path) -> None:
    folder.mkdir()
    write_file(record, folder / "results.xml")


def write_file(record: PassRecord, file: Path) -> None:
    root = Element("testsuites", name=record.name)
    # Tools take cases of one class and name for one case, so namesakes get their paths or lines.
    feature_names = Counter(source.feature.name for source in record.sources.values())
    for feature, cases in record.by_feature():
        name = feature.name or feature.path
        if feature_names[name] > 1:
            name += f" ({feature.path})"
        suite = _add(root, "testsuite", name=name, time=_seconds(sum(case.result.duration_ms for case in cases)))
        for case in cases:
            _add_case(suite, name, _case_name(feature, case), case)
    if record.errors:
        outside = _add(_add(root, "testsuite", name="The run"), "testcase", classname="The run", name=OUTSIDE)
        _add(outside, "error", "\n".join(record.errors), message=record.errors[0])
    _save(root, file)


def write_runs(runs: Iterable[tuple[MonitorFile, RunResult]], file: Path, left_out: Iterable[MonitorFile] = ()) -> None:
    """Writes a case for the run of each monitor. `failed` is a failure, and `error` an error."""
    root = Element("testsuites", name="monitors")
    suite = _add(root, "testsuite", name="monitors")
    for monitor, run in runs:
        name = monitor.monitor.name
        case = _add(
            suite, "testcase", classname="monitors", name=name, time=_seconds(run.duration_ms), file=monitor.path
        )
        if run.result != "passed":
            error = str(monitor.problem(run.error.message, run.error.line)) if run.error else run.result
            _add(case, "failure" if run.result == "failed" else "error", error, message=error.partition("\n")[0])
        _add(case, "system-out", run.output)
    for monitor in left_out:
        _add(_add(suite, "testcase", classname="monitors", name=monitor.monitor.name, file=monitor.path), "skipped")
    _save(root, file)


def _save(root: Element, file: Path) -> None:
    for element in (root, *root):
        element.attrib |= {name: str(len(list(element.iter(tag)))) for name, tag in _COUNTS.items()}
    indent(root)
    ElementTree(root).write(file, encoding="utf-8", xml_declaration=True)


def _case_name(feature: Feature, case: Case) -> str:
    pickle = case.pickle
    if pickle.name and not pickle.scenario.examples and len(namesake_lines(feature, case)) == 1:
        return pickle.name
    return f"{pickle.name} (line {pickle.line})"


def _add_case(suite: Element, feature: str, name: str, case: Case) -> None:
    result = case.result
    place = {"file": result.path, "line": str(result.line)}
    element = _add(suite, "testcase", classname=feature, name=name, time=_seconds(result.duration_ms), **place)
    if result.status == "skipped":
        _add(element, "skipped")
    elif result.status != "passed":
        error = case.error or result.status
        _add(element, "failure", error, type=result.status, message=error.partition("\n")[0])
    steps = (f"{part.result.status:9} {part.title}\n{part.result.output}".rstrip() for part in case.parts)
    _add(element, "system-out", "\n".join(steps))


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, {name: _legal(value) for name, value in attributes.items()})
    element.text = _legal(text)
    return element


def _legal(text: str) -> str:
    return printable(text).translate(_NOT_XML)


def _seconds(milliseconds: float) -> str:
    return f"{milliseconds / 1000:.3f}"
