import os

import pytest

from wayline.service.core.errors import BadInput
from wayline.service.host.browser_path import find_browser, installed_browser


def checks(report):
    return {check["name"]: check for check in report["checks"]}


def program(file, source=""):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{source}\n")
    file.chmod(0o755)
    return file


def test_a_machine_with_everything_needs_no_fix(cli, postgres, redis):
    done = cli("doctor", "--fix", "--json")
    found = checks(done.json)
    assert "Installing" not in done.stderr
    assert {found[name]["status"] for name in ("browser", "postgres", "valkey", "home")} == {"ok"}
    assert os.geteuid() != 0 or "sandbox is off" in found["sandbox"]["detail"]


def test_a_missing_browser_is_fixable_and_external_servers_are_asked(cli, postgres, redis, tmp_path):
    bare = {"PATH": str(tmp_path), "WAYLINE_CACHE": str(tmp_path), "WAYLINE_BROWSER": ""}
    found = checks(cli.json("doctor", status=1, WAYLINE_DATABASE_URL=postgres.url, WAYLINE_REDIS_URL=redis.url, **bare))
    assert (found["browser"]["status"], found["browser"]["fixable"]) == ("failed", True)
    assert "answers" in found["postgres"]["detail"]
    assert "answers" in found["valkey"]["detail"]


def test_wrong_settings_are_each_explained_and_not_replaced(cli, tmp_path):
    done = cli(
        "doctor",
        "--fix",
        "--json",
        status=1,
        WAYLINE_BROWSER=str(program(tmp_path / "broken", "echo libnss3 is missing; exit 127")),
        WAYLINE_DATABASE_URL="mysql://me:hunter2@/db",
        WAYLINE_REDIS_URL=f"unix://{tmp_path}/absent.sock",
        WAYLINE_HOME=str(tmp_path / "broken/home"),
    )
    found = checks(done.json)
    assert {check["status"] for check in found.values()} == {"failed"}
    assert "libnss3 is missing" in found["browser"]["detail"]
    assert "is not a folder" in found["home"]["detail"]
    assert "hunter2" not in done.stdout
    assert "Installing" not in done.stderr


def test_the_cheapest_browser_that_can_do_the_job_is_chosen(tmp_path, monkeypatch):
    monkeypatch.delenv("WAYLINE_BROWSER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("WAYLINE_CACHE", str(tmp_path / "cache"))
    full = program(tmp_path / "chromium")
    assert find_browser() == full
    assert program(installed_browser()) == find_browser()
    assert program(tmp_path / "chromium-headless-shell") == find_browser()
    assert find_browser(headed=True) == full
    monkeypatch.setenv("WAYLINE_BROWSER", str(full))
    assert find_browser() == full
    monkeypatch.setenv("WAYLINE_BROWSER", str(tmp_path))
    with pytest.raises(BadInput, match=r"WAYLINE_BROWSER is .* not a program"):
        find_browser()
