import json
import re
import subprocess
from pathlib import Path

from tests.fixtures.project import LIBRARY

PAGE = Path(__file__).parents[2] / "docs" / "graphql.md"
MAIN = """
import WebSocket from "ws";
const [url, token, after] = process.argv.slice(1);
follow({ url, token, after, webSocketImpl: WebSocket, onEvent: (event) => console.log(JSON.stringify(event)) });
"""


def test_the_documented_dashboard_resumes_after_a_lost_connection_and_misses_nothing(own_deployment, npm, tmp_path):
    service = own_deployment.serve()
    project = own_deployment.new_project(tmp_path / "copy")
    project.push(LIBRARY)
    example = re.search(r"```js\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]
    arguments = [f"ws{project.url.removeprefix('http')}/graphql", project.token, project.get("{ eventCursor }")]
    command = ["node", "--input-type=module", "--eval", example + MAIN, *arguments]
    packages = npm("graphql-ws@6.4.3", "graphql@16.15.0", "ws@8.23.4")
    with subprocess.Popen(command, cwd=packages, stdout=subprocess.PIPE) as dashboard:
        try:
            project.journey("Join", name="before")
            heard = [dashboard.stdout.readline()]
            service.kill()
            service.wait()
            own_deployment.serve()
            for name in ("during", "after"):
                project.journey("Join", name=name)
                heard.append(dashboard.stdout.readline())
        finally:
            dashboard.kill()
    assert [json.loads(line)["summary"].split()[-1] for line in heard] == ["before", "during", "after"]
