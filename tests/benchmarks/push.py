"""`wayline push` of Sylius beside a bare gherkin-official parse of the same files.

All are whole commands, timed by the wall clock, in turns; the figures are medians of five rounds. Each first push goes
to a new project. During one more, another client asks for a page of journeys over and over.
"""

import shutil
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.embedded import compare, embedded_stack, seconds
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
            bare.append(seconds(subprocess.run, [sys.executable, "-c", PARSE, project.folder], check=True))
            first.append(seconds(project.cli, "push"))
            unchanged.append(seconds(project.cli, "push"))
            assert project.get("{ scenarios { totalCount } }")["totalCount"] == 2297
        compare("first push", first, bare, 5)
        compare("unchanged push", unchanged, bare, 1.5)

        project, waits = fresh("busy"), []
        with ThreadPoolExecutor() as pool:
            push = pool.submit(project.cli, "push")
            while not push.done():
                waits.append(seconds(project.get, "{ journeys { nodes { name } } }") * 1000)
            push.result()
        print(
            f"{len(waits)} requests during a push: median {statistics.median(waits):.0f} ms, worst {max(waits):.0f} ms"
        )


if __name__ == "__main__":
    main()
