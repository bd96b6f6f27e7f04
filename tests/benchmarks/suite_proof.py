"""`wayline prove` with no configuration on python-docx's behave suite, beside a plain run of it.

    git clone --branch v1.2.0 https://github.com/python-openxml/python-docx
    WAYLINE_PYTHON_DOCX=python-docx make bench ONLY=suite_proof

The project is copied, and installed with behave in a virtual environment there. Each side runs a few scenarios first,
so that its bytecode is compiled. Then ten checks, evenly spaced among those that assert, are emptied and looked for.
"""

import ast
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.benchmarks.report import at_least, at_most, compare, figure
from tests.fixtures.forks import WAYLINE

EMPTIED = 10
FEW = "features/hlk-props.feature"


def timed(command, folder):
    """What the command printed, its wall time and its CPU time."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("WAYLINE_")}
    environment |= {"PYTHONDONTWRITEBYTECODE": "", "WAYLINE_CACHE": str(folder.with_name("cache"))}
    began, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode in {0, 1}, done.stderr
    return done.stdout, time.perf_counter() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used


def install(original, folder):
    shutil.copytree(original, folder, ignore=shutil.ignore_patterns(".git", ".venv", ".wayline", "_scratch"))
    uv = Path(sys.executable).with_name("uv")
    subprocess.run([uv, "venv", "-q", "--python", sys.executable], cwd=folder, check=True)
    packages = ["--python", folder / ".venv/bin/python", "--editable", ".", "behave==1.3.3"]
    subprocess.run([uv, "pip", "install", "-q", *packages], cwd=folder, check=True)


def checks_in_use(folder):
    """Each `Then` function that asserts and that a scenario runs, with its file."""
    usage, *_ = timed([WAYLINE, "check", "--json"], folder)
    unused = {(found["path"], found["line"]) for found in json.loads(usage)["findings"] if "UNUSED" in found["code"]}
    for file in sorted(folder.glob("features/steps/*.py")):
        path = file.relative_to(folder).as_posix()
        for node in ast.parse(file.read_text()).body:
            marks = getattr(node, "decorator_list", [])
            is_a_check = (
                len(marks) == 1 and ast.unparse(marks[0]).startswith("then(") and "assert " in ast.unparse(node)
            )
            if is_a_check and (path, marks[0].lineno) not in unused:
                yield path, node


def empty_checks(folder):
    """Empties the bodies and moves no line. Gives the places of their definitions."""
    checks = list(checks_in_use(folder))
    chosen = checks[:: len(checks) // EMPTIED][:EMPTIED]
    for path, function in chosen:
        lines = (folder / path).read_text().split("\n")
        first, last = function.body[0].lineno, function.end_lineno
        lines[first - 1 : last] = ["    pass", *[""] * (last - first)]
        (folder / path).write_text("\n".join(lines))
    return {(path, function.decorator_list[0].lineno) for path, function in chosen}


def main(original, folder):
    install(original, folder)
    behave, prove = [folder / ".venv/bin/behave"], [WAYLINE, "prove", "--fresh", "--json"]
    for command in (behave, prove):
        timed([*command, FEW], folder)
    printed, plain_wall, plain_cpu = timed(behave, folder)
    assert "650 scenarios passed, 0 failed" in printed
    printed, wall, cpu = timed(prove, folder)
    scenarios = json.loads(printed)["scenarios"]
    assert not any(scenario["failing"] for scenario in scenarios)
    counts = Counter(scenario["verdict"] for scenario in scenarios)
    decided = 100 * (counts["proven"] + counts["unproven"]) / len(scenarios)
    figure(f"scenarios decided, of {len(scenarios)} ({dict(counts)})", decided, "%", at_least(85))
    compare("the proof, beside a plain run", wall, plain_wall, "s", at_most(4))
    compare("the same in CPU time", cpu, plain_cpu, "s")
    for scenario in scenarios:
        if scenario["verdict"] == "unproven":
            print(f"         {scenario['path']}:{scenario['line']}: {scenario['reason']}")

    emptied = empty_checks(folder)
    weak = {(found["path"], found["line"]) for found in json.loads(timed(prove, folder)[0])["weakDefinitions"]}
    figure(f"emptied checks named as weak definitions, of {len(emptied)}", len(emptied & weak), "", at_least(EMPTIED))


if __name__ == "__main__":
    if not (checkout := os.environ.get("WAYLINE_PYTHON_DOCX")):
        print(
            "skipped: WAYLINE_PYTHON_DOCX names no checkout of python-docx; this file's docstring says how to get one"
        )
        sys.exit()
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(checkout).resolve(), Path(scratch) / "python-docx")
