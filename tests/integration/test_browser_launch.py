import pytest

from wayline.workers.browser.chromium import Browser
from wayline.workers.browser.failure import Failure


@pytest.mark.parametrize(
    ("headed", "setting", "value", "says"),
    [
        (False, "BROWSER", "{folder}/absent", "which is not a program"),
        (False, "BROWSER", "{folder}/chromium", "check WAYLINE_BROWSER"),
        (False, "BROWSER_ARGS", "--lang='en", "WAYLINE_BROWSER_ARGS cannot be read"),
        (True, "BROWSER", "{folder}/chromium", "needs a display"),
        (True, "BROWSER", "{folder}/chromium-headless-shell", "needs a full Chromium"),
        (True, "BROWSER", "", "needs a full Chromium"),
        (False, "BROWSER", "", "wayline doctor --fix"),
    ],
)
async def test_a_failed_launch_gives_the_remedy_for_its_cause(tmp_path, monkeypatch, headed, setting, value, says):
    for name in ("chromium", "chromium-headless-shell"):
        (tmp_path / name).write_text("#!/bin/sh\necho 'Missing X server or $DISPLAY' >&2; exit 1\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv(f"WAYLINE_{setting}", value.format(folder=tmp_path))
    if not value:
        monkeypatch.setattr("wayline.workers.browser.chromium.find_browser", lambda _: None)
        monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    async with Browser(headed=headed) as browser:
        with pytest.raises(Failure, match=says) as raised:
            await browser.start()
    assert ("doctor" in raised.value.message) == ("doctor" in says)
