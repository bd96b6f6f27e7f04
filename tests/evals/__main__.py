"""Scores the model in `WAYLINE_MODEL`, or else the rules, on the demo shop and Django's admin: `make eval`.

- A discovered draft is valid if it passes in a browser with the application's reference definitions.
- A test passes if it is accepted. The journeys are fixed, and a model gets none of the reference definitions.
- A planted fault is caught if an accepted test fails with it.

The proof is scored first, as `proof.py` describes.
"""

import os
import sys

from tests.benchmarks.embedded import embedded_stack
from tests.evals import proof
from tests.evals.applications import demo_shop, django_admin
from tests.fixtures.project import Project

DRAFTS = 5


def passes(project, journey_id):
    return project.cli.json("journey", "run", journey_id, status=None).get("result") == "passed"


def valid_drafts(project, application):
    project.push(application.files)
    found = project.cli("journey", "discover", "--limit", DRAFTS, "--json", status=None)
    drafts = found.json if found.status == 0 else []
    approved = [it["id"] for it in drafts if project.cli("journey", "approve", it["id"], status=None).status == 0]
    return sum(passes(project, id) for id in approved), len(drafts)


def accepted_tests(project, application, model):
    project.push({path: it for path, it in application.files.items() if not (model and "/step_definitions/" in path)})
    ids = [project.journey(*steps, name=name, approved=True)["id"] for name, steps in application.journeys.items()]
    return [id for id in ids if project.cli("journey", "generate", id, status=None).status == 0]


def faults_caught(project, application, journey_ids):
    caught = 0
    for fault in application.faults:
        application.plant(fault)
        results = (project.cli.json("journey", "run", id, status=None).get("result") for id in journey_ids)
        caught += "failed" in results
    return caught


def main():
    is_proof_good = proof.main()
    model = os.environ.get("WAYLINE_MODEL")
    print(f"Scoring {model or 'the rules (WAYLINE_MODEL is not set)'}")
    with embedded_stack() as (stack, folder):
        for start in (django_admin, demo_shop):
            with start(folder) as application:
                drafting, testing = (Project.create(stack.url, stack.token, folder / it) for it in ("drafts", "tests"))
                valid, drafted = valid_drafts(drafting, application)
                accepted = accepted_tests(testing, application, model)
                caught = faults_caught(testing, application, accepted)
            print(
                f"{start.__name__}: valid drafts {valid}/{drafted}, tests that pass {len(accepted)}/"
                f"{len(application.journeys)}, planted faults caught {caught}/{len(application.faults)}"
            )
    return is_proof_good


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
