"""Which runner lacks a secret that its monitors need."""

from tests.fixtures.deployment import eventually
from tests.fixtures.monitors import PlayedRunner, RunnerProcess, monitor_file
from wayline.service.client.operations.runners import RUNNERS


def test_a_push_and_the_list_name_the_runner_whose_value_is_only_for_other_hosts(project):
    PlayedRunner(project, "released")
    PlayedRunner(project, "both").check_in(secrets={"TOKEN": ["staging.test", "127.0.0.1"]})
    secrets = {"WAYLINE_SECRET_TOKEN__STAGING": "tiger-lily", "WAYLINE_SECRET_TOKEN__STAGING_HOSTS": "staging.test"}
    with RunnerProcess(project, "staging", **secrets):
        eventually(lambda: len(project.get(RUNNERS)["nodes"]) == 3)
    ((path, text),) = monitor_file("orders", 'app.secret("TOKEN");').items()
    project.cli.write(path, text)

    planned = project.cli("push", "--dry-run").stdout
    project.cli("push")
    listed = project.cli("runner", "list").stdout

    assert (planned.count("lacks"), listed.count("lacks")) == (1, 1)
    assert "monitors/orders.toml: the runner staging lacks the secret TOKEN" in planned
    assert "staging: lacks the secret TOKEN for orders" in listed
