"""`wayline push --mirror` in real git: what it refuses, and what it spares."""

import asyncio

import pytest

from tests.fixtures.monitors import monitor_file
from tests.fixtures.project import LIBRARY
from wayline.service.client import sync
from wayline.service.client.client import Client
from wayline.service.client.mirror import mirror
from wayline.service.client.operations.files import PUSH
from wayline.service.client.operations.pushes import FILE_EDIT, FILES_NOT_IN_GIT, MIRROR
from wayline.service.core.errors import Forbidden, Refused
from wayline.service.core.project.working_copy import WAIVERS

GUARD = {"wayline.toml": '[push]\nbranch = "main"\n'}
LOANS = "features/loans.feature"
HOME = "monitors/home.toml"


async def _mirror(project, folder, **options):
    async with Client(project.address) as client:
        return await mirror(client, folder, **options)


def _edit_on_service(project, files):
    for change in project.changes(files):
        project.mutate(FILE_EDIT, change=change)


def _not_in_git(project):
    return [file["path"] for file in project.get(FILES_NOT_IN_GIT)["nodes"]]


@pytest.mark.quick
async def test_a_change_on_the_service_follows_a_renamed_file_and_merges_with_its_edit(project, repository):
    repository.commit(LIBRARY)
    await _mirror(project, repository.clone())
    ids = {scenario["name"]: scenario["id"] for scenario in project.scenarios()}
    _edit_on_service(project, {LOANS: LIBRARY[LOANS].replace("is empty", "is bare")})
    edited = LIBRARY[LOANS].replace("Loans", "Lending").replace("a book\n    Then it", "a film\n    Then it")
    repository.commit({LOANS: None, "features/lending.feature": edited})

    pushed = await _mirror(project, repository.clone())

    both = edited.replace("is empty", "is bare").encode()
    assert [(change["path"], change["standing"]) for change in pushed.kept] == [("features/lending.feature", "MERGED")]
    assert (pushed.removed, project.content("features/lending.feature")) == ([LOANS], both)
    assert {scenario["name"]: scenario["id"] for scenario in project.scenarios()} == ids
    async with Client(project.address) as client:
        await sync.pull(client, repository.folder)
    assert (repository.folder / "features/lending.feature").read_bytes() == both


def test_a_conflict_keeps_the_services_side_and_fails_until_force_takes_gits(project, repository):
    repository.commit(monitor_file("home") | monitor_file("old"))
    repository.job(project)("push", "--mirror")
    _edit_on_service(project, monitor_file("home", interval="1m"))
    repository.commit(monitor_file("home", interval="9m") | {"monitors/old.toml": None})
    job = repository.job(project)

    pushed = job.json("push", "--mirror", status=1)

    assert (pushed["conflicts"], pushed["removed"]) == ([HOME], ["monitors/old.toml"])
    assert b'"1m"' in project.content(HOME)
    (item,) = project.get("{ inbox { nodes { title detail } } }")["nodes"]
    assert item["title"] == HOME and "not in git yet" in item["detail"] and "is not deployed" in item["detail"]
    assert f"Overwrote the service's version of {HOME}" in job("push", "--mirror", "--force").stdout
    assert b'"9m"' in project.content(HOME) and not _not_in_git(project)


async def test_only_a_commit_shows_that_git_has_had_a_file(project, repository):
    repository.commit(LIBRARY)
    await _mirror(project, repository.clone())
    _edit_on_service(project, monitor_file("home") | monitor_file("brief"))
    async with Client(project.address) as client:
        await sync.pull(client, repository.folder)
    await _mirror(project, repository.folder)
    assert _not_in_git(project) == ["monitors/brief.toml", HOME]
    assert not (await _mirror(project, repository.clone())).removed

    repository.commit()
    moved = monitor_file("home", interval="7m")[HOME]
    repository.commit({"monitors/brief.toml": None, HOME: None, "monitors/shop/start.toml": moved})
    pushed = await _mirror(project, repository.clone(shallow=False))

    assert (pushed.written, pushed.removed) == (["monitors/shop/start.toml"], ["monitors/brief.toml", HOME])
    assert not _not_in_git(project)


async def test_a_rollback_to_what_git_once_had_survives_the_next_merge(project, repository):
    for interval in ("1m", "2m"):
        repository.commit(monitor_file("home", interval=interval))
        await _mirror(project, repository.clone())
    project.cli("monitor", "rollback", "home")
    repository.commit(LIBRARY)
    await _mirror(project, repository.clone(shallow=False))
    assert b'"1m"' in project.content(HOME)


async def test_of_two_jobs_that_race_the_later_commit_stands(project, repository):
    repository.commit(GUARD | monitor_file("home"))
    await _mirror(project, repository.clone())
    for number in range(1, 4):
        repository.commit(monitor_file("home", interval=f"{number}h") | monitor_file(f"early-{number}"))
        early = repository.clone()
        repository.commit(monitor_file("home", interval=f"{number}d") | {f"monitors/early-{number}.toml": None})
        late = repository.clone()
        jobs = [_mirror(project, folder) for folder in ((early, late) if number % 2 else (late, early))]
        outcomes = await asyncio.gather(*jobs, return_exceptions=True)
        assert all(isinstance(outcome, sync.Pushed) or "is behind" in outcome.message for outcome in outcomes)
        assert {path: project.content(path) for path in project.get("{ fileHashes }")} == sync.read_local(late)


async def test_the_branch_rule_binds_every_push_but_a_dry_run_until_it_is_overridden(project, repository):
    repository.commit(monitor_file("home"))
    before_the_rule = repository.clone()
    sha = repository.commit(GUARD | monitor_file("new"), "Guard the branch")
    await _mirror(project, repository.clone())
    pushes = project.get("{ pushes { nodes { commit branch subject isMirror } } }")["nodes"]
    assert pushes == [{"commit": sha, "branch": "main", "subject": "Guard the branch", "isMirror": True}]

    assert "names no commit" in project.refused(PUSH, changes=project.changes({HOME: None}))["message"]
    with pytest.raises(Refused, match="is behind the deployed commit"):
        await _mirror(project, before_the_rule, force=True)
    assert "lacks the latest of main" in (await _mirror(project, before_the_rule, dry_run=True)).warnings[0]
    assert "would empty the project" in project.refused(MIRROR, files=[])["message"]
    for role in ("viewer", "agent"):
        with pytest.raises(Forbidden):
            await _mirror(project.acting_as(role), before_the_rule, override_branch=True)
    assert len(project.get("{ fileHashes }")) == 3

    assert (await _mirror(project, before_the_rule, override_branch=True)).removed == ["monitors/new.toml", *GUARD]


async def test_a_mirror_takes_no_lookalike_for_the_services_file_and_no_folder_for_the_whole(project, repository):
    feature = "Feature: %s\n  Scenario: Borrow\n    Given a book\n    When I borrow it\n    Then it is mine\n"
    waivers = 'version = 1\n[[waivers]]\nfeature = "a.feature"\nscenario = "%s"\nreason = "Old"\nfingerprint = "%s"\n'
    repository.commit(GUARD | monitor_file("home"))
    await _mirror(project, repository.clone())
    _edit_on_service(project, {"features/proposed.feature": feature % "Proposed", WAIVERS: waivers % ("A", "a")})
    repository.commit({"features/written.feature": feature % "Written", WAIVERS: waivers % ("B", "b")})
    clone = repository.clone()

    pushed = await _mirror(project, clone)

    assert (pushed.written, pushed.removed, pushed.conflicts) == (["features/written.feature"], [], [WAIVERS])
    with pytest.raises(Refused, match="only a part of the working copy"):
        await _mirror(project, clone / "features")


def test_force_without_mirror_says_what_it_overwrote_and_removes_nothing(project, repository):
    project.push(monitor_file("home", interval="1m") | monitor_file("other"))
    repository.commit(monitor_file("home") | monitor_file("new"))
    pushed = repository.job(project).json("push", "--force")
    assert (pushed["overwritten"], pushed["removed"], pushed["branch"]) == ([HOME], [], "main")
