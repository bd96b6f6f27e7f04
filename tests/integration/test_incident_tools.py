import json

from tests.fixtures.monitors import PlayedRunner, monitor_file
from wayline.service.client.operations.incidents import INCIDENT_NOTE
from wayline.tui.mcp.incidents import list_incidents, read_incident


async def pages(tool, position, **arguments):
    """The facts of each page. `position` is the argument that takes `next`."""
    found = []
    while not found or found[-1]["next"]:
        (text,) = await tool(**arguments, **({position: found[-1]["next"]} if found else {}))
        assert len(text) < 25_000
        found.append(json.loads(text.partition("<wayline-data>\n")[2].partition("\n")[0]))
    return found


async def test_an_agent_reads_incidents_and_a_long_timeline_a_page_at_a_time(project, monkeypatch):
    for name, value in project.cli.settings.items():
        monkeypatch.setenv(name, value)
    runner = PlayedRunner(project)
    names = [f"shop-{number}" for number in range(21)]
    files = {path: text for name in names for path, text in monitor_file(name).items()}
    project.push(files | {"wayline.toml": '[[alerts]]\nchannel = "none"\nafter = 1'})
    for name in names:
        report = runner.run_of(name, "failed", evidence=None)
        report["result"]["error"]["message"] = '"\x01' * 30_000
        runner.send(report)
    for number in range(14):
        project.mutate(INCIDENT_NOTE, id="shop-0", text=f"Note {number} " + "x" * 19_000)

    listed = await pages(list_incidents, "after")
    assert len(listed) == 2 and [row["monitor"] for page in listed for row in page["rows"]] == names[::-1]
    read = await pages(read_incident, "start", incident="shop-0")
    notes = [moment["text"].split()[1] for page in read for moment in page["timeline"] if moment["kind"] == "NOTE"]
    assert len(read) == 2 and notes == [str(number) for number in range(14)]
