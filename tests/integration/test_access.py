from dataclasses import replace

import httpx
import pytest
import sqlalchemy as sa

from wayline.service.client.operations.access import PROJECT_CREATE, TOKEN_CREATE, TOKENS
from wayline.service.client.operations.files import PUSH
from wayline.service.client.operations.journeys import JOURNEY_APPROVE, JOURNEY_RENAME, JOURNEYS
from wayline.service.core.errors import BadInput
from wayline.service.db.database import Database
from wayline.service.stack.ports import free_port

ROLES = ["viewer", "agent", "editor", "admin", "runner"]


def test_each_role_can_do_what_it_is_for_and_no_more(library):
    allowed = {}
    for role in ROLES:
        actor, id = library.acting_as(role), library.journey("Join")["id"]
        answers = {
            "draft": actor.post(JOURNEY_RENAME, id=id, version=1, name="Other"),
            "approve": actor.post(JOURNEY_APPROVE, id=id),
            "push": actor.post(PUSH, changes=[]),
            "administer": actor.post(TOKEN_CREATE, handle="x", role="ADMIN"),
            "read": actor.post(JOURNEYS),
        }
        allowed[role] = [what for what, answer in answers.items() if "FORBIDDEN" not in str(answer)]
    assert allowed == {
        "viewer": ["read"],
        "agent": ["draft", "read"],
        "editor": ["draft", "approve", "push", "read"],
        "admin": ["draft", "approve", "push", "administer", "read"],
        "runner": [],
    }


def test_actions_say_why_they_are_blocked(library):
    library.journey("Join")
    query = '{ journey(id: "A journey") { actions { name enabled reason } } }'
    mine, theirs = (
        {it["name"]: it for it in actor.get(query)["actions"]} for actor in (library, library.acting_as("viewer"))
    )
    assert mine["approve"]["enabled"] and "approve it first" in mine["run"]["reason"]
    assert not any(action["enabled"] for action in theirs.values())
    assert "has the role viewer" in theirs["approve"]["reason"]


def test_only_health_and_the_query_page_need_no_token(deployment):
    with httpx.Client(base_url=deployment.url, trust_env=False) as client:
        assert client.get("/healthz").status_code == 200
        assert "Wayline GraphQL" in client.get("/graphql", headers={"Accept": "text/html"}).text
        assert client.get("/graphql", params={"query": "{ viewer { handle } }"}).status_code == 401
        assert client.post("/graphql", json={"query": "{ __typename }"}).status_code == 401
        assert client.get("/evidence/abcd").status_code == 401


async def test_a_token_is_stored_hashed_and_stops_working_when_revoked(project, database):
    secret = project.cli("token", "create", "team-shop", "--explore", "zone=eu").stdout.strip()
    async with database.read() as db:
        assert secret not in str((await db.execute(sa.text("SELECT * FROM tokens"))).all())
    holder = replace(project, token=secret)
    assert holder.cli.json("journey", "list") == []
    assert holder.post(TOKENS)["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert project.cli.json("token", "revoke", "team-shop")["explore"] == {"zone": "eu"}
    assert "was revoked" in holder.cli("journey", "list", status=1).stderr


def test_a_token_opens_only_its_own_project(project):
    made = project.mutate(PROJECT_CREATE, name=f"{project.name}-2")
    assert [it["name"] for it in project.cli.json("project", "list")] == [project.name]
    assert (
        replace(project, name=made["project"]["name"]).post(JOURNEYS)["errors"][0]["extensions"]["code"]
        == "NO_SUCH_PROJECT"
    )
    assert replace(project, name=made["project"]["name"], token=made["secret"]).get(JOURNEYS)["nodes"] == []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("{ journeys(first: 201) { totalCount } }", "at most 200 rows"),
        ("{ " + " ".join(f"a{n}: eventCursor" for n in range(31)) + " }", "31 aliases"),
        (
            "{ scenarios { nodes {" + " feature { scenarios {" * 6 + " id" + " } }" * 6 + " } } }",
            "maximum operation depth",
        ),
        ("{" + " eventCursor" * 6000 + " }", "5000 tokens"),
        ("#" * 100_001, "100,000 characters"),
        ("{" + "a {" * 1200 + "a" + "}" * 1201, "nested too deeply"),
        ("{ ...A } fragment A on Query { " + " ".join(f"a{n}: eventCursor" for n in range(31)) + " }", "31 aliases"),
        ("{ __schema { types {" + " fields { type {" * 9 + " name" + " } }" * 9 + " } } }", "introspection depth"),
        ("{ nonsense }", "Cannot query field 'nonsense'"),
    ],
    ids=["page", "aliases", "depth", "tokens", "size", "nesting", "fragment", "introspection", "invalid"],
)
def test_a_query_past_a_limit_is_refused_with_the_limit(project, query, message):
    assert message in project.post(query)["errors"][0]["message"]


def test_a_query_that_multiplies_rows_is_refused(project):
    project.push({"a.feature": "Feature: A\n" + "Scenario: B\n" * 300})
    answer = project.post(
        "{ features { nodes { scenarios { feature { scenarios { feature { scenarios { id } } } } } } } }"
    )
    assert "more than 50,000 rows" in answer["errors"][0]["message"]


def test_a_request_past_the_size_limit_is_refused(project):
    assert project.request("POST", "/graphql", json={"query": " " * 65 * 2**20}).status_code == 413


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE", "postgresql://me:hun%ter2@/wayline"),
        ("DATABASE", "postgresql://me:hun@ter2@/wayline"),
        ("DATABASE", "postgresql://me:ter2/hun@/wayline"),
        ("DATABASE", "postgresql://me@/wayline?password=hun ter2"),
        ("DATABASE", "postgresql+asyncpg://me:hunter2@/wayline"),
        ("DATABASE", "postgresql://me:hunter2@[::1/wayline"),
        ("REDIS", "redis://:ter2/hun@"),
        ("REDIS", "valkey://:hunter2@"),
    ],
)
def test_a_malformed_server_url_is_refused_without_quoting_it(monkeypatch, name, url):
    monkeypatch.setenv("WAYLINE_DATABASE_URL", "postgresql://me:a%40b@[::1]:5432,db.test/wayline?sslmode=require")
    monkeypatch.setenv("WAYLINE_REDIS_URL", "rediss://:a%2Fb@cache.test:6380/1")
    Database.from_settings()  # connects to nothing yet
    monkeypatch.setenv(f"WAYLINE_{name}_URL", url)
    with pytest.raises(BadInput, match=f"WAYLINE_{name}_URL is not a URL") as refusal:
        Database.from_settings()
    assert "ter2" not in refusal.value.message


def test_an_absent_service_is_named_with_its_remedy(cli):
    assert "wayline up" in cli("journey", "list", status=3).stderr
    assert (
        "no answer from a Wayline service"
        in cli("push", status=3, WAYLINE_URL=f"http://127.0.0.1:{free_port()}", WAYLINE_TOKEN="t").stderr
    )


def test_any_operation_runs_from_the_command_line(library):
    assert library.cli.json("graphql", "{ personas { name } }") == {"personas": [{"name": "Member"}]}
    assert "query:1:3" in library.cli("graphql", "{ ", status=2).stderr
    assert library.cli.json("graphql", JOURNEY_APPROVE, "--variables", '{"id": "none"}', status=1)["journeyApprove"][
        "errors"
    ]
