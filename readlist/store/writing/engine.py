"""Runs SQLAlchemy over a `Database`'s own connection, so that both share one transaction."""

from weakref import WeakKeyDictionary

from sqlalchemy import Engine
from sqlalchemy.pool import StaticPool
from sqlmodel import create_engine

from readlist.store.connection import Database

# An engine is kept because it caches the statements that it has compiled.
_engines: WeakKeyDictionary[Database, Engine] = WeakKeyDictionary()


def engine_for(database: Database) -> Engine:
    if database not in _engines:
        connection = database.connection
        engine = create_engine("sqlite://", creator=lambda: connection, poolclass=StaticPool)
        # The first connect ends with a rollback, so it must happen outside our transactions.
        engine.connect().close()
        _engines[database] = engine
    return _engines[database]
