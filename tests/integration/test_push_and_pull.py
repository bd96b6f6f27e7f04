import json
import shutil

import pytest
import sqlalchemy as sa

from tests.fixtures.deployment import eventually
from tests.fixtures.project import LIBRARY
from wayline.service.client.operations.files import PUSH
from wayline.service.core.project.working_copy import MAX_FILE_BYTES
from wayline.service.host.disk import list_files

LOANS = "features/loans.feature"


def files_in(folder):
    return {path: (folder / path).read_bytes() for path in list_files(folder)}


@pytest.fixture
def two_copies(project, tmp_path):
    """The project's command line with the library pushed, and a colleague's folder that has pulled it."""
    for path, text in LIBRARY.items():
        project.cli.write(path, text)
    project.cli("push")
    project.cli("pull", tmp_path / "colleague")
    return project.cli, tmp_path / "colleague"


def test_sylius_pushes_whole_and_pulls_back_identical(project, corpora, tmp_path):
    shutil.copytree(corpora / "sylius", project.folder, dirs_exist_ok=True)
    pushed = project.cli.json("push")
    assert (pushed["features"], pushed["scenarios"]) == (820, 2297)
    assert len({scenario["id"] for scenario in project.cli.json("scenario", "list")}) == 2297
    assert project.cli.json("push")["written"] == []
    project.cli("pull", tmp_path / "back")
    assert files_in(tmp_path / "back") == files_in(corpora / "sylius")
    assert project.cli.json("persona", "list")[0]["name"] == "Administrator"


def test_cucumbers_good_files_push_and_pull_byte_for_byte(project, corpora, tmp_path):
    project.push_folder(corpora / "gherkin/good")
    project.cli("pull", tmp_path / "back")
    assert files_in(tmp_path / "back") == files_in(corpora / "gherkin/good")


def test_every_kind_of_file_travels_unchanged_under_any_name(project, tmp_path):
    saved = {
        "spécs 100%/a b.feature": LIBRARY[LOANS].replace("\n", "\r\n").encode("utf-8-sig"),
        "nul.feature": b"Feature: a\x00b\n Scenario: c\x00\n  Given \x00\n",
        "user-journey-tests/step_definitions/a.js": b"\xef\xbb\xbfGiven('a', () => {});\r\n",
        "user-journey-tests/support/hooks.js": b"",
        "wayline.toml": b"\xef\xbb\xbf# ours\r\n",
    }
    for path, content in saved.items():
        project.cli.write(path, content)
    assert project.cli.json("push")["scenarios"] == 4
    project.cli("pull", tmp_path / "back")
    assert files_in(tmp_path / "back") == saved


GERMAN = "Funktionalität: Ausleihe\n  Szenariogrundriss: Leihen\n    Wenn ich <n> leihe\n"
GERMAN += "    @promise:P-1\n    Beispiele:\n      | n |\n      | 1 |\n"
MARKDOWN = "# Funktionalität: Rückgabe\n\nSo geht es.\n\n## Szenariogrundriss: Zurück\n\n* Wenn ich <n> bringe\n\n"
MARKDOWN += "`@promise:P-2`\n### Beispiele:\n\n  | n |\n  | - |\n  | 2 |\n"


@pytest.mark.parametrize("options", [[], ["--mirror"]])
def test_markdown_and_a_configured_language_are_pushed_and_read_again(project, tmp_path, options):
    cli = project.cli
    cli.write("cucumber.json", '{"default": {"language": "de"}}')
    cli.write("features/steps.js", "When('ich {int} leihe/bringe', () => {});")
    cli.write("features/a.feature", GERMAN)
    cli.write("features/b.feature.md", MARKDOWN)
    assert cli.json("push", *options)["scenarios"] == 2
    if options:
        return
    cli("pull", tmp_path / "back")
    assert files_in(tmp_path / "back") == files_in(project.folder)
    assert set(project.get("{ fileHashes }")) == {"features/a.feature"}
    assert [promise["id"] for promise in project.get("{ promises { nodes { id } } }")["nodes"]] == ["P-1", "P-2"]

    step = {"keyword": "Wenn ", "name": "ich 1 leihe", "result": {"status": "failed"}}
    case = {"type": "scenario", "name": "Leihen", "line": 7, "steps": [step]}
    cli.write("report.json", json.dumps([{"uri": "features/a.feature", "name": "Ausleihe", "elements": [case]}]))
    assert cli.json("results", "import", "report.json")["matchedCount"] == 1

    cli.write("block.txt", "Szenario: Neu\n  Wenn ich 2 leihe\n")
    refusal = cli("proposal", "create", "features/b.feature.md", "--file", "block.txt", status=1)
    assert "is Markdown" in refusal.stderr
    proposal = cli.json("proposal", "create", "features/a.feature", "--file", "block.txt")
    cli("proposal", "accept", proposal["id"])
    project.push({"features/a.feature": project.content("features/a.feature").decode().replace("Neu", "Alt")})
    journey = project.journey("Alt", "Zurück", approved=True)
    aligned = eventually(lambda: [it for it in project.get("{ fileHashes }") if journey["id"][:8] in it])
    assert "Wenn ich <n> bringe" in project.content(aligned[0]).decode()
    cli("pull")
    assert [it["code"] for it in cli.json("check")["findings"] if it["code"] == "OUTDATED_JOURNEY_TEST"] == []


def test_all_bad_files_are_reported_at_once_and_nothing_changes(library):
    cli = library.cli
    cli.write("good.feature", "Feature: Good\n  Scenario: Fine\n    Given all is well\n")
    cli.write("table.feature", "Feature: A\n  Scenario: B\n    Given c\n      | 1 |\n      | 1 | 2 |\n")
    cli.write("latin.feature", "Feature: Café\n".encode("latin-1"))
    cli.write("user-journey-tests/step_definitions/a.js", "\nGiven('a', () => {;\n)")
    refused = cli("push", "--json", status=2)
    assert "table.feature:5:7: inconsistent cell count" in refused.stderr
    assert "latin.feature:1: this file is not UTF-8" in refused.stderr
    assert {error["path"] for error in refused.json["errors"]} == {
        "table.feature",
        "latin.feature",
        "user-journey-tests/step_definitions/a.js",
    }
    assert set(library.get("{ fileHashes }")) == set(LIBRARY)


def test_a_file_past_the_limit_is_refused_on_both_sides(project):
    huge = b"#" * (MAX_FILE_BYTES + 1)
    project.cli.write("huge.feature", huge)
    assert "the limit is 2 MiB" in project.cli("push", status=2).stderr
    assert "the limit is 2 MiB" in project.refused(PUSH, changes=project.changes({"huge.feature": huge}))["message"]


@pytest.mark.parametrize(
    "path", ["../a.feature", "/a.feature", ".git/a.feature", "a\\b.feature", "a\n.feature", "a.sh"]
)
def test_a_path_that_no_working_copy_could_hold_is_refused(project, path):
    assert project.refused(PUSH, changes=project.changes({path: "Feature: A"}))["code"] == "BAD_INPUT"


def test_a_change_that_says_nothing_of_content_removes_nothing(library):
    (change,) = library.changes({LOANS: None})
    del change["content"]
    assert "or null to remove it" in library.refused(PUSH, changes=[change])["message"]


def test_content_that_is_not_base64_is_refused_rather_than_stored_as_what_is_left(project):
    (error,) = project.post(PUSH, changes=[{"path": "a.feature", "content": "機能: 買い物"}])["errors"]
    assert "Base64" in error["message"]


def test_a_file_cannot_also_be_a_folder(library):
    refusal = library.refused(PUSH, changes=library.changes({f"{LOANS}/inner.feature": "Feature: A"}))
    assert "is a file" in refusal["message"]


@pytest.mark.quick
def test_each_side_keeps_the_others_changes(two_copies):
    cli, colleague = two_copies
    (colleague / LOANS).write_text(LIBRARY[LOANS] + "# theirs\n")
    (colleague / "new.feature").write_text("Feature: New\n")
    cli("push", colleague)
    cli.write("features/members.feature", LIBRARY["features/members.feature"] + "# ours\n")
    pushed = cli.json("push")
    assert (pushed["written"], pushed["removed"], pushed["leftAlone"]) == (
        ["features/members.feature"],
        [],
        [LOANS, "new.feature"],
    )
    cli("pull")
    cli("pull", colleague)
    assert files_in(cli.cwd) == files_in(colleague)
    assert b"# theirs" in files_in(cli.cwd)[LOANS]


def test_a_change_on_both_sides_is_a_conflict_until_one_is_forced(two_copies, project):
    cli, colleague = two_copies
    (colleague / LOANS).write_text(LIBRARY[LOANS] + "# theirs\n")
    cli("push", colleague)
    ours = cli.write(LOANS, LIBRARY[LOANS] + "# ours\n")
    for command in ("push", "pull"):
        assert f"{LOANS}: changed both here and on the service" in cli(command, status=1).stderr
    assert ours.read_text().endswith("# ours\n") and project.content(LOANS).endswith(b"# theirs\n")
    cli("push", "--force")
    assert project.content(LOANS).endswith(b"# ours\n")


def test_a_removal_travels_but_an_empty_folder_removes_nothing(two_copies, tmp_path):
    cli, colleague = two_copies
    (tmp_path / "empty").mkdir()
    assert cli.json("push", tmp_path / "empty")["scenarios"] == 5
    (cli.cwd / LOANS).unlink()
    assert cli.json("push")["scenariosRemoved"] == 3
    assert cli.json("pull", colleague)["removed"] == [LOANS]
    assert not (colleague / LOANS).exists()


def test_a_pulled_file_that_is_ignored_here_is_not_removed_by_the_next_push(library):
    library.cli.write(".gitignore", "loans.feature\n")
    library.cli("pull")
    assert library.cli.json("push")["scenarios"] == 5
    library.push({LOANS: LIBRARY[LOANS] + "# later\n"})
    ours = library.cli.write(LOANS, "# ours\n")
    library.cli("pull")
    assert ours.read_text() == "# ours\n"


def test_a_file_that_was_pushed_and_is_then_ignored_is_removed(two_copies):
    cli, _ = two_copies
    cli.write(".gitignore", "loans.feature\n")
    cli("pull")
    assert cli.json("push")["removed"] == [LOANS]


def test_a_write_from_a_stale_hash_is_a_conflict(library):
    late = library.changes({LOANS: LIBRARY[LOANS] + "# late\n"})
    library.push({LOANS: LIBRARY[LOANS] + "# first\n"})
    assert library.refused(PUSH, changes=late)["code"] == "CONFLICT"
    assert library.content(LOANS).endswith(b"# first\n")


def test_the_hosts_own_token_makes_the_project_that_a_working_copy_names(deployment, cli):
    cli.settings |= {"WAYLINE_URL": deployment.url, "WAYLINE_TOKEN": deployment.token}
    cli.write("wayline.toml", 'project = "named-in-the-file"')
    assert "there is no project 'named-in-the-file'" in cli("scenario", "list", status=1).stderr
    assert cli.json("push")["project"] == "named-in-the-file"


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE files SET hash = (SELECT min(hash) FROM blobs WHERE hash <> files.hash) WHERE project_id = :id",
        "DELETE FROM files WHERE project_id = :id",
        "UPDATE blobs SET content = 'Feature: Other' WHERE hash IN (SELECT hash FROM files WHERE project_id = :id)",
    ],
)
async def test_a_write_that_goes_round_the_write_path_is_caught(library, database, statement):
    project_id = library.get("{ viewer { project { id } } }")["project"]["id"]
    with pytest.raises(sa.exc.IntegrityError):
        async with database.transaction() as db:
            await db.execute(sa.text(statement), {"id": project_id})
    assert library.content(LOANS) == LIBRARY[LOANS].encode()
