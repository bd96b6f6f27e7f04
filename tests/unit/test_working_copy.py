import pytest

from wayline.service.core.errors import BadFiles
from wayline.service.core.project.project_file import read_project_file
from wayline.service.core.project.working_copy import FileKind
from wayline.service.host.disk import list_files


def test_ignored_files_and_node_modules_are_not_read(cli):
    for path in ["a", "build/b", "node_modules/c", "sub/draft", "sub/kept", "sub/tmp-1", "tmp-2", "sub/._kept"]:
        cli.write(f"{path}.feature", "")
    cli.write(".gitignore", "build/\r\ntmp-*\r\n")
    cli.write("sub/.gitignore", "/draft.feature\n!tmp-1.feature\n")
    assert list(list_files(cli.cwd)) == ["a.feature", "sub/kept.feature", "sub/tmp-1.feature"]


def test_what_cannot_be_listed_is_bad_input(cli):
    (cli.cwd / "loop.feature").symlink_to("loop.feature")
    with pytest.raises(BadFiles, match=r"loop\.feature: cannot be read"):
        list_files(cli.cwd)


def test_feature_folders_limit_source_features_only(cli):
    cli.write("wayline.toml", 'features = ["./specs/"]')
    for path in ["specs/a.feature", "specs2/b.feature", "user-journey-tests/features/j.feature", "monitors/m.toml"]:
        cli.write(path, "")
    assert list_files(cli.cwd) == {
        "monitors/m.toml": FileKind.MONITOR,
        "specs/a.feature": FileKind.FEATURE,
        "user-journey-tests/features/j.feature": FileKind.JOURNEY_FEATURE,
        "wayline.toml": FileKind.PROJECT_FILE,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "# baseURL\n[target]\nbaseURL = 'http://a/'\n# baseURL",
            "3: baseURL is not a known key; did you mean baseUrl?",
        ),
        ("\n[target]\nallowHosts = []", "2: baseUrl is missing"),
        ("[target]\n\nbaseUrl = 'ftp://a'", "3: baseUrl is 'ftp://a', but it must be an http or https address"),
        ("features = 'specs'", "1: features should be a valid list"),
        ("[discovery]\ntags = '@a and'", "2: tags is not a tag expression"),
        ("\nproject = shop", "2:11: this is not valid TOML"),
    ],
)
def test_a_fault_in_the_project_file_names_its_line(text, message):
    with pytest.raises(BadFiles) as refusal:
        read_project_file(text.encode())
    assert refusal.value.message.startswith(f"wayline.toml:{message}")
