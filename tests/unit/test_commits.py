"""Reading a clone's commit as CI systems leave it, and which commit may follow the deployed one."""

from wayline.service.core.project.commit import why_not_after, why_not_from
from wayline.service.core.project.file_path import content_hash
from wayline.service.host.git import hashes_since, read_commit


def test_a_detached_head_takes_its_branch_from_ci_or_from_the_branch_that_contains_it(repository, monkeypatch):
    first = repository.commit({"a.feature": "1"})
    repository.commit({"a.feature": "2"})
    clone = repository.clone(shallow=False)
    repository.git("switch", "--detach", first, cwd=clone)
    assert read_commit(clone, "main").branch == "main"
    repository.git("commit", "--allow-empty", "--message", "Not on main", cwd=clone)
    assert "on no known branch" in why_not_from(read_commit(clone, "main"), "main").message

    monkeypatch.setenv("GITHUB_REF", "refs/heads/main")
    monkeypatch.setenv("GITHUB_SHA", first)
    assert read_commit(clone, "main").branch is None
    monkeypatch.setenv("GITHUB_SHA", repository.git("rev-parse", "HEAD", cwd=clone))
    assert read_commit(clone, "main").branch == "main"
    monkeypatch.setenv("GITHUB_REF", "refs/pull/7/merge")
    assert "this is refs/pull/7/merge" in why_not_from(read_commit(clone, "main"), "main").message


def test_without_a_repository_only_ci_names_a_commit(repository, tmp_path, monkeypatch):
    assert read_commit(tmp_path) is None
    monkeypatch.setenv("CI_COMMIT_SHA", "a" * 40)
    monkeypatch.setenv("CI_COMMIT_BRANCH", "main")
    assert str(read_commit(tmp_path)) == "main at aaaaaaa"


def test_a_working_copy_in_a_subfolder_has_its_own_uncommitted_files_and_history(repository):
    first = repository.commit({"qa/a [1].feature": "1", "other.feature": "1"})
    repository.commit({"qa/a [1].feature": "2"})
    repository.commit({"qa/a [1].feature": None, "qa/b.feature": "1"})
    for path in ("qa/b.feature", "qa/né.feature", "qa/notes.txt", "other.feature"):
        (repository.folder / path).write_text("changed")
    assert read_commit(repository.folder / "qa").uncommitted == ["b.feature", "né.feature"]
    assert hashes_since(repository.folder / "qa", first, "a [1].feature") == [content_hash(b"2")]


def test_an_old_or_diverged_commit_is_refused_in_shallow_and_full_clones(repository):
    shallow = []
    for number in range(4):
        repository.commit({"a.feature": str(number)})
        shallow.append(read_commit(repository.clone()))
    repository.git("reset", "--hard", "HEAD~2")
    repository.git("commit", "--allow-empty", "--message", "Later, but elsewhere")

    def refusal(commit, deployed):
        found = why_not_after(commit, deployed.sha, deployed.ancestors, deployed.committed_at)
        return found and found.message

    assert [refusal(commit, shallow[0]) for commit in shallow] == [None] * 4
    assert "is behind" in refusal(shallow[2], shallow[3])
    assert "is older than" in refusal(shallow[0], shallow[3])
    assert "does not contain" in refusal(read_commit(repository.folder), shallow[3])
