"""What a worker can be asked to do, and what loading the engines costs."""

import subprocess
import sys

from wayline.service.core.kinds import jobs
from wayline.workers.tasks.dispatch import HANDLERS


def test_every_declared_kind_of_job_has_a_handler():
    declared = {kind.name for kind in vars(jobs).values() if isinstance(kind, jobs.JobKind)}
    assert declared == set(HANDLERS)


def test_engines_load_no_playwright_before_they_have_work():
    program = (
        "import sys; from wayline.workers.engines.choice import Engines; Engines(); print('playwright' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "False\n"
