"""Each folder of `tests/cases/pages` is a small site, a script, and the result that the script must give."""

import base64
import json
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases" / "pages"


def demanding(login, page):
    header = f"Basic {base64.b64encode(login.encode()).decode()}"
    refusal = (401, {"WWW-Authenticate": 'Basic realm="staging"'}, "Who are you?")
    return lambda request: page if request.headers.get("authorization") == header else refusal


@pytest.mark.parametrize("case", sorted(folder.name for folder in CASES.iterdir()))
async def test_a_case_gives_its_result(case, either_path, visit, web, monkeypatch):
    folder = CASES / case
    expected = json.loads((folder / "expect.json").read_text())
    for file in folder.rglob("*.html"):
        path = f"/{file.relative_to(folder).as_posix()}".removesuffix("index.html")
        page = file.read_text("utf-8")
        web.pages[path] = demanding(expected["basicAuth"], page) if path.startswith("/private/") else page
    for name, value in expected.get("secrets", {}).items():
        monkeypatch.setenv(f"WAYLINE_SECRET_{name}", value)
        monkeypatch.setenv(f"WAYLINE_SECRET_{name}_HOSTS", "127.0.0.1")
    outcome = await visit((folder / "monitor-script.js").read_text("utf-8"))
    assert outcome.result == expected["result"], (expected["why"], outcome.error)
    assert expected.get("message", "") in (outcome.error.message if outcome.error else "")
