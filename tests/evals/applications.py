"""The applications that models are scored on, each with journeys that cover its faults."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass

import httpx

from tests.fixtures.demo_shop import running_shop
from tests.fixtures.django_admin import running_django
from wayline.service.client.sync import read_local
from wayline.service.demo.faults import Fault, plant_fault
from wayline.service.demo.project_files import copy_project, demo_journeys


@dataclass
class Application:
    files: dict[str, bytes]
    journeys: dict[str, list[str]]
    faults: list[str]
    plant: Callable[[str], object]


@contextmanager
def demo_shop(folder):
    with running_shop(folder) as url:
        files = {
            path: it for path, it in read_local(copy_project(folder / "shop", url)).items() if "monitors/" not in path
        }
        journeys = {it.name: [step.scenario for step in it.steps] for it in demo_journeys() if it.approved}
        yield Application(files, journeys, list(Fault), lambda fault: plant_fault(url, fault))


@contextmanager
def django_admin(folder):
    with running_django(folder) as site:
        yield Application(
            read_local(site.working_copy(folder / "django")),
            {"Keep groups": ["Sign in", "Create a group", "Find a group", "Rename a group"]},
            ["lost-edit", "blind-search"],
            lambda fault: httpx.post(f"{site.origin}/fault/{fault}", trust_env=False).raise_for_status(),
        )
