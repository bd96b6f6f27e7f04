"""`wayline backup` and `wayline restore`. The test of evidence on S3 tries them on a bucket."""

import base64
import hashlib
import json
import os
import re
import shutil
import subprocess
import tarfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest

from tests.fixtures.command_line import WAYLINE, CommandLine
from tests.fixtures.deployment import Deployment, new_database
from tests.fixtures.monitors import PlayedRunner, monitor_file
from tests.fixtures.outages import frozen, own_postgres
from tests.full_project import contents
from tests.releases import RELEASES
from wayline.service.backup import evidence, tables
from wayline.service.backup.connection import driver, transaction
from wayline.service.backup.folder import drafting
from wayline.service.backup.restore import check, restore
from wayline.service.backup.take import take
from wayline.service.client.operations.monitors import RUN
from wayline.service.core.errors import BadInput, Broken, NotFound, Refused
from wayline.service.db.base import Base
from wayline.service.stack import postgres as embedded

MANUAL = (Path(__file__).parents[2] / "docs" / "backup.md").read_text()
PUSH_AGAIN, GIVE_UP = re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)
OTHER_KEY = base64.b64encode(bytes(32)).decode()


def quietly(*_):
    pass


def back_up(url, place, *, with_key=True, allow_missing=False, progress=quietly):
    return take(url, place, progress, with_key=with_key, allow_missing=allow_missing)


def put_back(url, folder, *, with_key=True):
    restore(url, folder, check(folder, quietly), quietly, with_key=with_key)


def files_in(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def query(url, text):
    with psycopg.connect(url) as db:
        return db.execute(text).fetchall()


def is_empty(url):
    return not query(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'")


@pytest.fixture(scope="module")
def released(postgres, tmp_path_factory):
    """What the first release stored, not yet migrated, and a backup of it. Tests change neither."""
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(RELEASES[0] / "stored.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    url = new_database(postgres.url)
    command = [embedded.require(folder) / "pg_restore", "--no-owner", "--single-transaction", "--dbname", url]
    subprocess.run([*command, folder / "database.dump"], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WAYLINE_HOME", str(folder / "home"))
        back_up(url, folder / "backup")
    return SimpleNamespace(url=url, home=folder / "home", backup=folder / "backup")


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WAYLINE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def source(released, home):
    """The URL of a copy of what the release stored, whose home is this test's."""
    shutil.copytree(released.home, home)
    name = psycopg.conninfo.conninfo_to_dict(released.url)["dbname"]
    copy = f"{name}_{os.urandom(4).hex()}"
    with psycopg.connect(released.url.replace(name, "postgres"), autocommit=True) as db:
        db.execute(f"CREATE DATABASE {copy} TEMPLATE {name}")
    return released.url.replace(name, copy)


def test_a_running_service_is_restored_with_results_tokens_and_evidence(own_deployment, postgres, redis, tmp_path):
    def shell(commands, settings, cwd=tmp_path):
        path = f"{embedded.require(tmp_path)}:{Path(WAYLINE).parent}:{os.defpath}"
        subprocess.run(["sh", "-ec", commands], env={"PATH": path} | settings, cwd=cwd, check=True)

    def downloads(project, run_id):
        return [project.request("GET", it["url"]) for it in project.get(RUN, id=run_id)["evidence"]]

    own_deployment.serve()
    project = own_deployment.new_project(tmp_path / "copy")
    project.push(monitor_file("home"))
    runner = PlayedRunner(project)
    run_id = runner.report("home", "failed")
    taken = CommandLine(tmp_path, own_deployment.settings).json("backup", "the backup")
    assert (taken["path"], taken["evidenceFiles"], taken["hasKey"]) == (str(tmp_path / "the backup"), 2, True)
    project.cli.write("later.feature", "Feature: Later\n")
    project.cli("push")

    with Deployment(tmp_path, postgres.url, redis.url) as new:
        assert CommandLine(tmp_path, new.settings).json("restore", "the backup") == taken
        service = new.serve()
        project, runner.project = replace(project, url=new.url), replace(runner.project, url=new.url)
        assert [it.content for it in downloads(project, run_id)] == [b"picture", b"heading"]
        shell(PUSH_AGAIN, project.cli.settings, project.folder)
        assert set(project.get("{ fileHashes }")) == {"later.feature", "monitors/home.toml"}

        service.terminate()
        service.wait()
        new.serve(WAYLINE_MASTER_KEY=OTHER_KEY)
        assert all("the master key is not the one" in it.text for it in downloads(project, run_id))
        assert "the master key" in project.get(RUN, id=runner.report("home", "failed"))["evidenceError"]
        shell(GIVE_UP, new.settings)
        assert downloads(project, runner.report("home", "failed"))[0].content == b"picture"


def test_an_older_backup_comes_back_as_its_database_would_have_been_migrated(released, source, postgres, home):
    def schema(url):
        command = [embedded.require(home) / "pg_dump", "--schema-only", url]
        return re.sub(r"\\(un)?restrict .*", "", subprocess.check_output(command, text=True))

    with transaction(source) as connection:
        old = {name: tables.columns_of(driver(connection), name) for name in tables.present(driver(connection))}
        tables.upgrade(connection, "heads")
    shutil.rmtree(home)
    put_back(restored := new_database(postgres.url), released.backup)
    with transaction(fresh := new_database(postgres.url)) as connection:
        tables.upgrade(connection, "heads")
    assert schema(restored) == schema(fresh)
    migrated, came_back = contents(source), contents(restored)
    for name, columns in old.items():  # A column that a migration adds may be random, or the time.
        rows = f"SELECT row({', '.join(f't.{column}' for column in columns)})::text FROM {name} t ORDER BY 1"
        assert query(restored, rows) == query(source, rows) != []
    assert {name: len(rows) for name, rows in came_back.items()} == {name: len(rows) for name, rows in migrated.items()}
    assert files_in(home) == files_in(released.home)


def test_rows_and_counters_come_back_whatever_the_servers_defaults(source, postgres, tmp_path, monkeypatch):
    with transaction(source) as connection:
        tables.upgrade(connection, "heads")
        connection.exec_driver_sql("UPDATE evidence SET name = %s", ("é☃\t\r\n\\.\n\\N",))
        connection.exec_driver_sql("CREATE TABLE counted (id bigint GENERATED BY DEFAULT AS IDENTITY)")
    with monkeypatch.context() as patch:
        patch.setenv("PGOPTIONS", "-c DateStyle=SQL,DMY -c extra_float_digits=-10 -c client_encoding=LATIN1")
        taken = back_up(source, tmp_path / "backup")
    assert {table.name for table in taken.tables} == set(Base.metadata.tables)
    put_back(restored := new_database(postgres.url), tmp_path / "backup")  # into the store that is still there
    assert contents(restored) == contents(source)

    with transaction(source) as connection:
        connection.exec_driver_sql("INSERT INTO counted VALUES (41)")
        with drafting(tmp_path / "counted") as draft:
            counted = tables.dump(driver(connection), "counted", draft)
        tables.load(driver(connection), counted, tmp_path / "counted")
    assert query(source, "INSERT INTO counted DEFAULT VALUES RETURNING id") == [(42,)]


def test_evidence_that_waits_in_the_database_comes_back_and_is_not_missing(source, postgres, home, tmp_path):
    with transaction(source) as connection:
        tables.upgrade(connection, "heads")
    file = next((home / "evidence").glob("*/*"))
    sealed = file.read_bytes()
    file.unlink()
    query(source, f"UPDATE evidence SET held = '\\x{sealed.hex()}' WHERE id = '{file.name}' RETURNING 1")
    taken = back_up(source, tmp_path / "backup")
    assert (taken.evidence_files, taken.missing_evidence_files) == (len(files_in(home / "evidence")), 0)
    shutil.rmtree(home)
    put_back(restored := new_database(postgres.url), tmp_path / "backup")
    assert query(restored, "SELECT id::text, held FROM evidence WHERE held IS NOT NULL") == [(file.name, sealed)]


def test_no_migration_has_dropped_a_table_that_an_older_backup_would_need():
    """A backup takes the tables that today's code declares."""
    migrations = "".join(file.read_text() for file in (Path(__file__).parents[2] / "migrations/versions").glob("*.py"))
    assert set(re.findall(r'create_table\(\s*"(\w+)"', migrations)) <= set(Base.metadata.tables)


def test_a_backup_is_private_and_its_checksums_suit_sha256sum(released):
    assert {oct(path.stat().st_mode & 0o777) for path in released.backup.glob("**/")} == {"0o700"}
    assert {oct((released.backup / name).stat().st_mode & 0o777) for name in files_in(released.backup)} == {"0o600"}
    subprocess.run(["sha256sum", "--quiet", "--check", "SHA256SUMS"], cwd=released.backup, check=True)


def test_a_backup_is_of_one_moment_while_rows_change_and_evidence_is_pruned(
    source, postgres, home, tmp_path, monkeypatch
):
    """One file comes after the first pass, and is pruned after the snapshot. Another is pruned once it is copied."""
    [(project, copied)] = query(source, "SELECT project_id, id FROM evidence LIMIT 1")
    add = f"""INSERT INTO evidence (id, project_id, created_at, owner_id, kind, name, media_type, size)
        SELECT gen_random_uuid(), project_id, now(), owner_id, kind, name, media_type, size
        FROM evidence WHERE id = '{copied}' RETURNING id"""
    late = []
    passes = []

    def names_in(db, real=evidence.names_in):
        passes.append(db)
        if len(passes) == 2:
            query(source, "UPDATE projects SET name = name || '-later' RETURNING 1")
            for pruned in (copied, late[0]):
                query(source, f"DELETE FROM evidence WHERE id = '{pruned}' RETURNING 1")
                (home / f"evidence/{project}/{pruned}").unlink()
        yield from real(db)
        while len(late) < 2:
            late.append(query(source, add)[0][0])
            (home / f"evidence/{project}/{late[-1]}").write_text("late")

    before = {found for (found,) in query(source, "SELECT id FROM evidence")}
    monkeypatch.setattr(evidence, "names_in", names_in)
    assert back_up(source, tmp_path / "backup").missing_evidence_files == 0
    shutil.rmtree(home)
    put_back(restored := new_database(postgres.url), tmp_path / "backup")
    assert {found for (found,) in query(restored, "SELECT id FROM evidence")} == before | {late[1]}
    assert set(files_in(home / "evidence")) == {f"{project}/{found}" for found in before | {late[1]}}
    assert not query(restored, "SELECT 1 FROM projects WHERE name LIKE '%-later'")


def test_a_backup_that_would_not_be_whole_is_refused_and_leaves_nothing(source, postgres, home, tmp_path, monkeypatch):
    place = tmp_path / "backups" / "today"

    def interrupt(doing, *_):
        assert not place.exists()
        if doing == "Copying tables":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        back_up(source, place, progress=interrupt)
    with pytest.raises(NotFound, match="holds nothing of Wayline's"):
        back_up(new_database(postgres.url), place)
    with pytest.raises(Broken, match="PostgreSQL cannot be used"):
        back_up(source.replace("/wayline_", "/absent_"), place)
    (home / "master.key").write_text(OTHER_KEY)
    with pytest.raises(Refused, match="no master key here that opens the evidence of the project"):
        back_up(source, place)
    (home / "master.key").unlink()
    with pytest.raises(Refused, match="no master key here"):
        back_up(source, place)
    next((home / "evidence").glob("*/*")).unlink()
    with pytest.raises(Refused, match="store lacks 1 of the files"):
        back_up(source, place, with_key=False)
    assert (list(place.parent.iterdir()), (home / "master.key").exists()) == ([], False)

    assert back_up(source, place, with_key=False, allow_missing=True).missing_evidence_files == 1
    with pytest.raises(Refused, match="exists already"):
        back_up(source, place, with_key=False, allow_missing=True)
    empty = new_database(postgres.url)
    with pytest.raises(Refused, match="the backup has no master key"):
        put_back(empty, place)
    put_back(empty, place, with_key=False)
    query(source, "UPDATE alembic_version SET version_num = '9999' RETURNING 1")
    with pytest.raises(Refused, match="newer Wayline"):
        back_up(source, tmp_path / "newer")


def test_a_postgresql_that_freezes_is_given_up(released, home, monkeypatch):
    def freeze(*_):
        monkeypatch.setenv("WAYLINE_DEADLINE_SECONDS", "1")
        outage.enter_context(frozen(server.id.pid))

    manifest = check(released.backup, quietly)
    monkeypatch.setenv("WAYLINE_DEADLINE_SECONDS", "4")
    with own_postgres(home) as (server, url):
        with ExitStack() as outage, pytest.raises(Broken, match="PostgreSQL has not answered"):
            restore(url, released.backup, manifest, freeze, with_key=True)
        assert is_empty(url)


@pytest.mark.parametrize("name", ["backup.json", "SHA256SUMS", "master.key", "database/runs.tsv.gz", "evidence/*/*"])
def test_a_damaged_backup_is_refused_with_the_files_name(released, tmp_path, name):
    folder = shutil.copytree(released.backup, tmp_path / "backup")
    file = next(folder.glob(name))
    whole = file.read_bytes()
    without_first_line = whole.partition(b"\n")[2]
    for content in (b"", whole[: len(whole) // 2], b"\xff" + whole, without_first_line, None):
        file.unlink()
        if content is not None:
            file.write_bytes(content)
        with pytest.raises(BadInput, match=file.name):
            check(folder, quietly)


@pytest.mark.parametrize("change", [{"revision": "9999"}, {"format": 2, "tables": "of another shape"}])
def test_a_newer_backup_is_refused(released, tmp_path, change):
    folder = shutil.copytree(released.backup, tmp_path / "backup")
    old = (folder / "backup.json").read_bytes()
    new = json.dumps(json.loads(old) | change).encode()
    (folder / "backup.json").write_bytes(new)
    sums = (folder / "SHA256SUMS").read_text().replace(hashlib.sha256(old).hexdigest(), hashlib.sha256(new).hexdigest())
    (folder / "SHA256SUMS").write_text(sums)
    with pytest.raises(Refused, match="written by a newer Wayline"):
        check(folder, quietly)


def test_a_restore_overwrites_no_database_key_or_evidence(released, source, postgres, home):
    with pytest.raises(Refused, match="holds data already"):
        put_back(source, released.backup)
    empty = new_database(postgres.url)
    next((home / "evidence").glob("*/*")).write_text("another")
    before = files_in(home)
    with pytest.raises(Refused, match="store holds another"):
        put_back(empty, released.backup)
    assert files_in(home) == before
    (home / "master.key").write_text(OTHER_KEY)
    with pytest.raises(Refused, match="is not the backup's"):
        put_back(empty, released.backup)
    assert is_empty(empty)


def test_the_embedded_database_is_started_for_the_while(released, cli, tmp_path):
    assert "holds no database" in cli("backup", status=1).stderr
    assert "a folder on this machine" in cli("backup", "s3://backups/today", status=2).stderr
    restored = cli.json("restore", released.backup)
    again = cli.json("backup")
    assert [Path(again["path"])] == list(cli.cwd.glob("wayline-backup-*"))
    assert again["rows"] >= restored["rows"] > 100
    assert files_in(Path(again["path"], "evidence")) == files_in(released.home / "evidence")
    assert not (tmp_path / "home/servers/postgres/postmaster.pid").exists()
