import stat

import psycopg
import pytest
from arq import create_pool
from arq.connections import RedisSettings

from wayline.service.core.errors import Broken
from wayline.service.stack import parts
from wayline.service.stack import postgres as embedded_postgres


def ask(url, query):
    with psycopg.connect(url) as connection:
        return connection.execute(query).fetchone()[0]


def test_postgres_knows_the_case_of_letters_beyond_ascii(postgres):
    assert ask(postgres.url, "select lower('ÉЖ')") == "éж"


def test_postgres_listens_on_no_network(postgres):
    assert ask(postgres.url, "show listen_addresses") == ""


async def test_arq_reaches_valkey_by_its_url(redis):
    pool = await create_pool(RedisSettings.from_dsn(redis.url))
    assert await pool.config_get("port") == {"port": "0"}
    await pool.aclose()


def test_data_outlives_a_restart_in_a_private_home_with_a_long_and_odd_path(tmp_path):
    home = tmp_path / "my home, 100% é's" / ("long" * 30)
    url = embedded_postgres.url(home)
    with parts.running(embedded_postgres.part(home, durable=False), home), psycopg.connect(url) as connection:
        connection.execute("create table kept as select 7")
    with parts.running(embedded_postgres.part(home, durable=False), home):
        assert ask(url, "select * from kept") == 7
        assert embedded_postgres.data_major(home) == int(ask(url, "show server_version_num")) // 10_000
    assert stat.S_IMODE((home / "servers").stat().st_mode) == 0o700


def test_data_is_never_opened_by_another_major_version(tmp_path):
    (tmp_path / "servers/postgres").mkdir(parents=True)
    (tmp_path / "servers/postgres/PG_VERSION").write_text("99\n")
    with pytest.raises(Broken, match="no PostgreSQL 99 here"):
        embedded_postgres.part(tmp_path)
