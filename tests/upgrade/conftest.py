"""An installation as release 1 left it. `release_1/make.py` says what it holds."""

import json
import tarfile
from pathlib import Path

import httpx
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, func, select

from tests.support.repos import Repo, git
from tests.upgrade.world import world
from webapp.models.schema import MIGRATIONS
from webapp.platforms import all_platforms

STORED = Path(__file__).parent / "release_1"


class ReleaseOne:
    archive = STORED / "backup.tar.gz"

    def __init__(self, repos, services, lists):
        self.repos, self.services, self.lists = repos, services, lists


@pytest.fixture
def release_one(home, tmp_path, monkeypatch):
    """Its repositories and platforms, and an empty data folder."""
    monkeypatch.delenv("BLOG_MANAGER_PASSWORD")
    (home / "blog-manager.db").unlink(missing_ok=True)
    for platform in all_platforms().values():
        monkeypatch.setattr(platform, "limits", ())  # Keeping to them would only make the test wait.
    stored = json.loads((STORED / "world.json").read_text())
    repos = {name: Repo(tmp_path, name) for name in ("pots", "pans")}
    for name, repo in repos.items():
        git(repo.origin, "fetch", "-q", STORED / f"{name}.bundle", "refs/heads/*:refs/heads/*")
    with world(tmp_path) as services, httpx.Client() as http:
        for name, calls in stored["calls"].items():
            for call in calls:
                url = services[name].url + call["path"]
                http.request(call["method"], url, headers=call["headers"], content=call["body"]).raise_for_status()
        yield ReleaseOne(repos, services, stored["lists"])


@pytest.fixture
def data_folder(release_one, home, database_url):
    """Its data in place, not migrated yet."""
    with tarfile.open(release_one.archive) as archive:
        archive.extractall(home, filter="data")
    if database_url:
        _copy_to_postgres(home / "blog-manager.db", database_url)
        (home / "blog-manager.db").unlink()
    return release_one


def _copy_to_postgres(file, url):
    """Build release 1's tables there, and fill them with the same rows."""
    source, target = create_engine(f"sqlite:///{file}"), create_engine(url)
    with source.connect() as reader, target.begin() as writer:
        writer.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        config = Config(attributes={"connection": writer})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
        old, new = MetaData(), MetaData()
        new.reflect(writer, only=lambda name, _: not name.startswith(("search_", "alembic_")))
        old.reflect(reader, only=list(new.tables))
        for table in new.sorted_tables:
            for row in reader.execute(old.tables[table.name].select()).mappings():
                writer.execute(table.insert().values({name: value for name, value in row.items() if value is not None}))
            if "id" in table.c:
                sequence = func.pg_get_serial_sequence(table.name, "id")
                writer.execute(select(func.setval(sequence, func.max(table.c.id))))
    source.dispose()
    target.dispose()
