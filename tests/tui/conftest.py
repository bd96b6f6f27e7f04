import pytest


@pytest.fixture
def editor(monkeypatch, tmp_path):
    """Makes `sed` with the given script the user's editor. Gives the folder of unsaved drafts."""
    monkeypatch.setenv("WAYLINE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("VISUAL", raising=False)

    def use(script):
        monkeypatch.setenv("EDITOR", f"sed -i '{script}'")
        return tmp_path / "home" / "drafts"

    return use
