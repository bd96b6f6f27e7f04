"""What a mirror does with a file that the service wrote."""

import pytest

from wayline.service.core.project.file_path import content_hash
from wayline.service.core.project.reconcile import Change, Standing, reconcile


def _file(letters):
    return None if letters is None else "".join(f"{letter}\n" for letter in letters).encode()


@pytest.mark.parametrize(
    ("base", "versions", "tree", "history", "standing", "result"),
    [
        pytest.param(None, ["abcde"], None, [], "kept", "abcde", id="a promotion that git has not had"),
        pytest.param(None, ["abcde"], "abcde", [], "in_git", "abcde", id="committed"),
        pytest.param(None, ["abcde"], "abXde", [], "in_git", "abXde", id="committed with an edit"),
        pytest.param(None, ["abcde"], None, ["abcde"], "in_git", None, id="committed and deleted between mirrors"),
        pytest.param(None, ["abcde"], "vwxyz", [], "conflict", "abcde", id="another file in its place"),
        pytest.param(None, ["abc"], "abvwxyz", [], "conflict", "abc", id="a longer file that shares some lines"),
        pytest.param(None, ["a   b"], "x   y", [], "conflict", "a   b", id="a file that shares its blank lines"),
        pytest.param(None, ["abcde", "abcdE"], "abcde", [], "kept", "abcdE", id="git has the first of two"),
        pytest.param(None, ["abcde", "abcdE"], "Xbcde", [], "merged", "XbcdE", id="git edited the first of two"),
        pytest.param(None, ["abcde", "abcdE"], None, ["abcde"], "conflict", "abcdE", id="git deleted the first of two"),
        pytest.param("abcde", ["abcdE"], "abcde", [], "kept", "abcdE", id="an unrelated merge"),
        pytest.param("abcde", ["abcdE"], "Xbcde", [], "merged", "XbcdE", id="git changed other lines"),
        pytest.param("abcde", ["abcdE"], "XbcdE", [], "in_git", "XbcdE", id="git has it, and more"),
        pytest.param("abcde", ["abcdE"], "abcdX", [], "conflict", "abcdE", id="git changed the same line"),
        pytest.param("abcde", ["abcdE"], "abcdX", ["abcdE"], "in_git", "abcdX", id="git had it, then changed it"),
        pytest.param("abcde", ["abcdE"], None, [], "conflict", "abcdE", id="git deleted the old file"),
        pytest.param("abc", ["abcPQR"], "abcPQX", [], "conflict", "abcPQR", id="both added much the same"),
        pytest.param("abcde", [None], "abcde", [], "kept", None, id="a removal that git has not had"),
        pytest.param("abcde", [None], None, [], "in_git", None, id="a removal that git has"),
    ],
)
def test_the_services_change_survives_until_git_has_had_it(base, versions, tree, history, standing, result):
    change = Change(_file(base), [_file(version) for version in versions], _file(versions[-1]))
    done = reconcile(change, _file(tree), [content_hash(_file(letters)) for letters in history])
    assert (done.standing, done.change.current) == (Standing(standing), _file(result))
    again = reconcile(done.change, _file(tree))
    assert again.change.current == done.change.current


def test_a_file_of_unknown_origin_is_never_taken_for_pulled_and_edited():
    assert reconcile(Change(None, [], _file("abcdE")), _file("abcde")).standing == Standing.CONFLICT


@pytest.mark.parametrize(("tree", "standing"), [("abcdX", Standing.CONFLICT), ("abcdeVWXYZ", Standing.IN_GIT)])
def test_a_list_was_pulled_only_if_the_tree_has_all_of_it(tree, standing):
    change = Change(None, [_file("abcde")], _file("abcde"))
    assert reconcile(change, _file(tree), is_list=True).standing == standing
