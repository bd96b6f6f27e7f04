"""Scores the proof on weak and sound tests of the demo shop and Django's admin. It needs no model.

Every test passes. One counts as flagged if the proof finds it unproven or inconclusive, or finds a gap.
`python -m tests.evals.proof OTHER` also scores and times another `wayline` program, such as an earlier release's.
CPU time is that of the command, its browser and the application together, and is what the target is judged by.
"""

import ctypes
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tomlkit

from tests.benchmarks.servers import cpu_of_children
from tests.fixtures.command_line import WAYLINE
from tests.fixtures.demo_shop import running_shop
from tests.fixtures.django_admin import running_django
from wayline.service.demo.project_files import copy_project

CASES = Path(__file__).with_name("proof_cases")
MOST_WEAK_MISSED = 1
MOST_TIME = 2
PR_SET_CHILD_SUBREAPER = 36


def cpu_so_far():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) + cpu_of_children()


def drop_status_page(copy):
    """Release 1 refuses that table, and both sides of a comparison must read the same project."""
    file = copy / "wayline.toml"
    settings = tomlkit.parse(file.read_text())
    settings.pop("statusPage", None)
    file.write_text(settings.as_string())


def proven(program, copy):
    """Whether each scenario is flagged, by its file's name and its own."""
    command = [program, "test", "cases", "--prove", "--fresh", "--json"]
    done = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=False)
    proof = json.loads(done.stdout).get("proof")
    assert proof, done.stderr
    return {
        (Path(scenario["path"]).stem, scenario["name"]): scenario["verdict"] != "proven" or bool(scenario.get("gaps"))
        for scenario in proof["scenarios"]
    }


def score(program, copies):
    """Prints a program's score, and gives whether it is good enough and its seconds of CPU and of wall time."""
    began, used = time.monotonic(), cpu_so_far()
    flagged = {}
    for copy in copies:
        flagged |= proven(program, copy)
    wall, cpu = time.monotonic() - began, cpu_so_far() - used
    weak, sound = (
        [is_flagged for (file, _), is_flagged in flagged.items() if file == kind] for kind in ("weak", "sound")
    )
    print(f"The proof flags {sum(weak)}/{len(weak)} weak tests and {sum(sound)}/{len(sound)} sound")
    print(f"  in {wall:.0f} s, with {cpu:.0f} s of CPU")
    for (kind, name), is_flagged in flagged.items():
        if is_flagged != (kind == "weak"):
            print(f"  {'flagged' if is_flagged else 'missed'}: {name}")
    return weak.count(False) <= MOST_WEAK_MISSED and not any(sound), cpu, wall


def main(*others):
    if sys.platform == "linux":
        # Chromium's processes outlive their parents, and their time would go uncounted.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with running_shop(folder) as shop, running_django(folder) as django:
            copies = [copy_project(folder / "shop", shop), django.working_copy(folder / "django")]
            for copy in copies:
                shutil.copytree(CASES / copy.name, copy, dirs_exist_ok=True)
                drop_status_page(copy)
            is_good, cpu, wall = score(WAYLINE, copies)
            for other in others:
                print(other)
                _, others_cpu, others_wall = score(other, copies)
                print(f"The proof takes {cpu / others_cpu:.2f} times that CPU (target: at most {MOST_TIME})")
                print(f"  and {wall / others_wall:.2f} times that wall time")
                is_good &= cpu <= MOST_TIME * others_cpu
            return is_good


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
