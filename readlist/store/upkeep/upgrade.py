"""Brings a library to the newest format, in one transaction, after a backup."""

from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config

from readlist.model.errors import ReadlistError
from readlist.model.resources import bundled
from readlist.store.connection import REVISIONS, Database
from readlist.store.upkeep import copies
from readlist.store.writing.engine import engine_for


def upgrade(
    database: Database, target: str = "head", scripts: Path | None = None, *, back_up: bool = True
) -> None:
    # With foreign keys on, rebuilding a table would act on the rows that point to it.
    database.rows("PRAGMA foreign_keys = OFF")
    try:
        with engine_for(database).connect() as connection, database.transaction():
            # Another process may have done the work while we waited for the lock.
            revision = database.revision()
            if revision == REVISIONS[-1]:
                return
            if revision is not None and back_up:
                backup = copies.named(database.path, f"before-upgrade-from-{revision}")
                with closing(database.another()) as reader:
                    copies.copy(reader, backup)
            config = Config(attributes={"connection": connection})
            location = str(scripts or bundled("migrations"))
            config.set_main_option("script_location", location.replace("%", "%%"))
            # An open transaction of ours keeps Alembic from committing by itself.
            connection.begin()
            command.upgrade(config, target)
            if database.rows("PRAGMA foreign_key_check"):
                raise ReadlistError(f"{database.path}: the upgrade failed, so nothing was changed.")
    finally:
        database.rows("PRAGMA foreign_keys = ON")
