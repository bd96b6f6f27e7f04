"""The proportional set size of everything that `wayline up` starts, before and after jobs.

The jobs are a push of Sylius and three runs of the demo's main journey. "After" is taken once the worker has closed
its idle browser. The demo shop is not part of the stack.
"""

import psutil

from tests.benchmarks.embedded import embedded_stack
from tests.benchmarks.report import figure, under
from tests.fixtures.corpora import CORPORA
from tests.fixtures.demo_shop import running_shop
from tests.fixtures.deployment import eventually
from tests.fixtures.project import Project
from wayline.service.demo.project_files import copy_project, demo_journeys


def processes(stack):
    supervisor = stack.state.supervisor.find()
    return [supervisor, *supervisor.children(recursive=True)]


def megabytes(stack):
    return sum(process.memory_full_info().pss for process in processes(stack)) / 1e6


def has_a_browser(stack):
    try:
        return any("chrom" in process.name() for process in processes(stack))
    except psutil.NoSuchProcess:
        return True


def main():
    with embedded_stack() as (stack, folder):
        figure("idle at the start", megabytes(stack), "MB", under(500))
        with running_shop(folder) as url:
            Project.create(stack.url, stack.token, folder / "sylius").push_folder(CORPORA / "sylius")
            project = Project.create(stack.url, stack.token, copy_project(folder / "demo", url))
            for monitor in project.folder.glob("monitors/*.toml"):
                monitor.unlink()
            project.cli("push")
            journey = project.journey(*(step.scenario for step in demo_journeys()[0].steps), approved=True)
            for _ in range(3):
                project.cli("journey", "run", journey["id"])
        eventually(lambda: not has_a_browser(stack))
        figure("idle after jobs", megabytes(stack), "MB", under(500))


if __name__ == "__main__":
    main()
