"""`wayline push` of Sylius beside a bare gherkin-official parse of the same files.

All are whole commands, timed by the wall clock, in turns; the figures are medians of five rounds. Each first push goes
to a new project. During one more, another client asks for a page of journeys over and over.
"""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.benchmarks.embedded import embedded_stack, milliseconds
from tests.benchmarks.report import at_most, compare, figure
from tests.fixtures.corpora import CORPORA
from tests.fixtures.project import Project

PARSE = """
import pathlib, sys
from gherkin import Parser
for file in pathlib.Path(sys.argv[1]).rglob("*.feature"):
    Parser().parse(file.read_text())
"""


def main():
    with embedded_stack() as (stack, folder):

        def fresh(number):
            copy = shutil.copytree(CORPORA / "sylius", folder / str(number))
            return Project.create(stack.url, stack.token, copy)

        bare, first, unchanged = [], [], []
        for project in map(fresh, range(5)):
            bare.append(milliseconds(subprocess.run, [sys.executable, "-c", PARSE, project.folder], check=True))
            first.append(milliseconds(project.cli, "push"))
            unchanged.append(milliseconds(project.cli, "push"))
            assert project.get("{ scenarios { totalCount } }")["totalCount"] == 2297
        compare("a first push, beside a bare parse", median(first), median(bare), "ms", at_most(5))
        compare("an unchanged push, beside a bare parse", median(unchanged), median(bare), "ms", at_most(1.5))

        project, waits = fresh("busy"), []
        with ThreadPoolExecutor() as pool:
            push = pool.submit(project.cli, "push")
            while not push.done():
                waits.append(milliseconds(project.get, "{ journeys { nodes { name } } }"))
            push.result()
        figure(f"the median of {len(waits)} requests during a push", median(waits), "ms")
        figure("the slowest of them", max(waits), "ms")


if __name__ == "__main__":
    main()
