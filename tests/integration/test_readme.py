import re
import shlex
import subprocess
from pathlib import Path

from tests.fixtures.pseudo_terminal import on_a_terminal

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text()


def block(language):
    return re.search(rf"```{language}\n(.*?)```", README, re.DOTALL)[1]


def test_its_commands_take_an_empty_folder_to_a_monitor_of_djangos_admin(cli, django_admin):
    cli.settings["WAYLINE_PORT"] = "0"
    cli.write("features/groups.feature", block("gherkin"))
    lines = block("sh").replace("http://127.0.0.1:8000", django_admin.origin).splitlines()
    try:
        for _, *arguments in (shlex.split(line, comments=True) for line in lines):
            if arguments:
                cli(*arguments)
            else:
                on_a_terminal(cli, quit_at="Create and find a group")
    finally:
        stopped_late = cli.json("down")["stopped"]
    assert not stopped_late
    assert [file.name for file in cli.cwd.glob("monitors/*.toml")] == ["create-and-find-a-group.toml"]
    assert len(list(cli.cwd.glob("user-journey-tests/features/*.feature"))) == 1


def test_its_make_targets_exist():
    targets = set(re.findall(r"(?:^    |`)make (\w+)", README, re.MULTILINE))
    assert {"demo", "test"} <= targets
    subprocess.run(["make", "--dry-run", *targets], cwd=ROOT, check=True, capture_output=True)


def test_every_link_in_the_manual_leads_to_a_page_and_heading():
    def anchors(page):
        titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}

    broken = [
        f"{page.name}: {path}#{anchor}"
        for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
        if not (target := page.parent / (path or page.name)).exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []
