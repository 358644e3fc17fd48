"""Runs the revisions on the connection that `readlist.store.upkeep.upgrade` hands over.

From the command line, `alembic -x library=FILE revision --autogenerate` drafts a new revision.
"""

from alembic import context
from sqlalchemy import Connection, create_engine
from sqlmodel import SQLModel

from readlist.store.tables import is_modelled


def run(connection: Connection) -> None:
    context.configure(
        connection=connection,
        target_metadata=SQLModel.metadata,
        include_name=is_modelled,
        render_as_batch=True,
    )
    with context.begin_transaction():
        context.run_migrations()


if (given := context.config.attributes.get("connection")) is not None:
    run(given)
else:
    library = context.get_x_argument(as_dictionary=True)["library"]
    with create_engine(f"sqlite:///{library}").begin() as opened:
        run(opened)
