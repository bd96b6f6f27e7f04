"""Tries every root field, so that a new one cannot be left open."""

from pathlib import Path

import pytest
from graphql import (
    build_schema,
    get_named_type,
    get_nullable_type,
    is_enum_type,
    is_input_object_type,
    is_leaf_type,
    is_list_type,
    is_required_argument,
    is_required_input_field,
)

from wayline.service.client.operations.executions import JOURNEY_RUN
from wayline.service.client.operations.proposals import PROPOSAL_ACCEPT, PROPOSE_UPDATE

SCHEMA = build_schema((Path(__file__).parents[2] / "schema.graphql").read_text())
MARK = "Confidential"
MONITOR = f"""
apiVersion = "v1alpha1"
kind = "Monitor"
metadata = {{ name = "watch", owner = "team", description = "{MARK}" }}
[spec]
interval = "1h"
selector = {{ matchLabels = {{ no = "runner" }} }}
browser = {{ startUrl = "URL" }}
script = "1"
"""
SCALARS = {
    "String": "Scenario: x",
    "Int": 1,
    "Float": 1,
    "Boolean": False,
    "JSON": {},
    "DateTime": "2030-01-01T00:00:00Z",
}


@pytest.fixture
def ids(project, web):
    """One of most things, all named with the mark."""
    feature = (
        f"Feature: {MARK}\n@promise:{MARK}\nScenario: {MARK}\nWhen I reload the page\nScenario: Other\nWhen I wait"
    )
    target = f'[target]\nbaseUrl = "{web.url}"'
    project.push({"a.feature": feature, "wayline.toml": target, "monitors/watch.toml": MONITOR.replace("URL", web.url)})
    proposals = [project.mutate(PROPOSE_UPDATE, scenario="Other", text="Scenario: Other\nWhen I go")["proposal"]]
    project.mutate(PROPOSAL_ACCEPT, id=proposals[0]["id"])
    proposals.append(project.mutate(PROPOSE_UPDATE, scenario="Other", text=f"Scenario: {MARK}2\nWhen I go")["proposal"])
    journeys = [project.journey(MARK, name=MARK, approved=approved) for approved in (False, True)]
    run = project.mutate(JOURNEY_RUN, id=journeys[1]["id"])
    for job in project.get("{ jobs { nodes { id } } }")["nodes"]:
        project.finished(job["id"])
    firsts = [
        project.get(f"{{ {it} {{ nodes {{ id }} }} }}")["nodes"][0] for it in ("scenarios", "features", "monitors")
    ]
    return [it["id"] for it in (*proposals, *journeys, run["execution"], run["job"], *firsts)]


def value_for(kind, id):
    kind = get_nullable_type(kind)
    if is_list_type(kind):
        return [id] if get_named_type(kind).name == "ID" else []
    if is_input_object_type(kind):
        return {name: value_for(it.type, id) for name, it in kind.fields.items() if is_required_input_field(it)}
    return next(iter(kind.values)) if is_enum_type(kind) else id if kind.name == "ID" else SCALARS.get(kind.name, "")


def selection(kind, depth=2):
    if is_leaf_type(kind := get_named_type(kind)):
        return ""
    plain = {name: it for name, it in kind.fields.items() if not any(map(is_required_argument, it.args.values()))}
    chosen = [
        name + selection(it.type, depth - 1)
        for name, it in plain.items()
        if depth > 1 or is_leaf_type(get_named_type(it.type))
    ]
    return f" {{ __typename {' '.join(chosen)} }}"


def walk(actor, operation, ids):
    """Each field's name, and its answer to each id."""
    for name, field in getattr(SCHEMA, f"{operation}_type").fields.items():
        by_id = {key for key, it in field.args.items() if get_named_type(it.type).name == "ID"}
        given = {key: it.type for key, it in field.args.items() if key in by_id or is_required_argument(it)}
        declared = ", ".join(f"${key}: {kind}" for key, kind in given.items())
        passed = ", ".join(f"{key}: ${key}" for key in given)
        wanted = " { errors { code } }" if operation == "mutation" else selection(field.type)
        text = f"{operation} ({declared}) {{ {name}({passed}){wanted} }}".replace("()", "")
        for id in ids if by_id else ids[:1]:
            answer = actor.post(text, **{key: value_for(kind, id) for key, kind in given.items()})
            assert all(
                error.get("extensions", {}).get("code") not in {None, "BROKEN"} for error in answer.get("errors", ())
            ), (name, answer)
            yield name, answer


def carried_out(actor, ids):
    return {name for name, it in walk(actor, "mutation", ids) if it.get("data") and not it["data"][name]["errors"]}


def test_viewers_runners_and_other_projects_reach_nothing_that_is_not_theirs(project, ids, deployment, tmp_path):
    viewer, runner = project.acting_as("viewer"), project.acting_as("runner")
    stranger = deployment.new_project(tmp_path / "other")
    before = project.get("{ audit { totalCount } }")

    def readable(actor):
        return {name for name, answer in walk(actor, "query", ids) if MARK in str(answer)}

    assert {"journey", "proposal", "execution", "job", "monitor", "scenarios", "promises"} <= readable(viewer)
    assert readable(runner) == readable(stranger) == set()
    assert carried_out(viewer, ids) == set()
    carried_out(stranger, ids)
    assert project.get("{ audit { totalCount } }") == before
    assert all(name.startswith("runner") for name in carried_out(runner, ids))


def test_an_agent_only_drafts_and_proposes(project, ids):
    done = carried_out(project.acting_as("agent"), ids)
    assert "proposalUpdateScenario" in done
    drafting = {
        "Save",
        "AddStep",
        "MoveStep",
        "RemoveStep",
        "ReplaceStep",
        "Rename",
        "Undo",
        "Comment",
        "Discover",
        "Refine",
    }
    proposing = {"CreateScenario", "UpdateScenario", "DeleteScenario", "SaveMonitor", "Revert"}
    assert done <= {f"journey{it}" for it in drafting} | {f"proposal{it}" for it in proposing}
