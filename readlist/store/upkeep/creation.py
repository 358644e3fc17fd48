"""Makes a new library straight from the models, which is quicker than through every migration."""

from sqlmodel import SQLModel

from readlist.store import tables  # noqa: F401 (it fills SQLModel.metadata)
from readlist.store.connection import APPLICATION_ID, REVISIONS, Database
from readlist.store.writing.engine import engine_for


def create(database: Database) -> None:
    # Abstracts pack badly into the default 4 KB pages.
    database.rows("PRAGMA page_size = 16384")
    with engine_for(database).connect() as connection, database.transaction():
        # Another process may have done the work while we waited for the lock.
        if database.revision() is None:
            SQLModel.metadata.create_all(connection, checkfirst=False)
            database.rows(f"PRAGMA application_id = {APPLICATION_ID}")
            database.rows("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
            database.rows("INSERT INTO alembic_version VALUES (?)", [REVISIONS[-1]])
