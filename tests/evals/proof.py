"""Scores the proof on weak and sound tests of the demo shop and Django's admin. It needs no model.

Every test passes. One counts as flagged if the proof finds it unproven or inconclusive, or finds a gap.
`python -m tests.evals.proof OTHER` also scores and times another `wayline` program, such as an earlier release's.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.fixtures.command_line import WAYLINE
from tests.fixtures.demo_shop import running_shop
from tests.fixtures.django_admin import running_django
from wayline.service.demo.project_files import copy_project

CASES = Path(__file__).with_name("proof_cases")
MOST_WEAK_MISSED = 1


def proven(program, copy):
    """Whether each scenario is flagged, by its file's name and its own, and how many seconds the command took."""
    began = time.monotonic()
    command = [program, "test", "cases", "--prove", "--fresh", "--json"]
    done = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=False)
    proof = json.loads(done.stdout)["proof"]
    assert proof, done.stderr
    flagged = {
        (Path(scenario["path"]).stem, scenario["name"]): scenario["verdict"] != "proven" or bool(scenario.get("gaps"))
        for scenario in proof["scenarios"]
    }
    return flagged, time.monotonic() - began


def score(program, copies):
    """Prints a program's score, and gives whether it is good enough."""
    flagged, seconds = {}, 0
    for copy in copies:
        found, took = proven(program, copy)
        flagged |= found
        seconds += took
    weak, sound = (
        [is_flagged for (file, _), is_flagged in flagged.items() if file == kind] for kind in ("weak", "sound")
    )
    print(f"The proof flags {sum(weak)}/{len(weak)} weak tests and {sum(sound)}/{len(sound)} sound, in {seconds:.0f} s")
    for (kind, name), is_flagged in flagged.items():
        if is_flagged != (kind == "weak"):
            print(f"  {'flagged' if is_flagged else 'missed'}: {name}")
    return weak.count(False) <= MOST_WEAK_MISSED and not any(sound)


def main(*others):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with running_shop(folder) as shop, running_django(folder) as django:
            copies = [copy_project(folder / "shop", shop), django.working_copy(folder / "django")]
            for copy in copies:
                shutil.copytree(CASES / copy.name, copy, dirs_exist_ok=True)
            for other in others:
                print(other)
                score(other, copies)
            return score(WAYLINE, copies)


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
