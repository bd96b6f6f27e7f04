from tests.fixtures.terminal import terminal
from wayline.tui.screens.runs.evidence import EvidencePane
from wayline.tui.widgets.tail import LogLines


async def test_r_runs_a_journey_whose_steps_stream_in_and_whose_failure_has_evidence(
    shop_project, demo_shop, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    demo_shop.plant()
    async with terminal(shop_project) as tui:
        await tui.sees("Buy a product · Customer")
        await tui.press("r")
        await tui.sees("running", "I sign in with my password")
        await tui.sees("✗ failed", "I am charged $16.90")
        await tui.press("]")
        await tui.until(lambda: any("✗ And I am charged $16.90" in it for it in tui.view.query_one(LogLines).lines))
        await tui.press("]")
        await tui.until(lambda: any(pane.picture.image for pane in tui.view.query(EvidencePane)))
        await tui.sees("heading")
        await tui.press("o")
        await tui.sees("Saved 2 files")
        await tui.press("escape")
        await tui.until(lambda: tui.view.scope == "journeys")
    assert sorted(file.suffix for file in tmp_path.glob("wayline-evidence/*/*")) == [".png", ".txt"]
