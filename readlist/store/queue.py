"""Says in SQL which papers are in the reading queue, and in what order. The highest rank is first.

Keeping a paper gives it the present moment as its rank, and a star lifts it above all moments.
"""

from readlist.store.connection import Database

STAR = 4 * 10**15
# A paper that has no rank of its own takes the time of its last decision.
_LAST_DECIDED = """(SELECT max(strftime('%s', at) * 1000000 + id % 1000000) FROM triage
    WHERE paper_id = paper.id)"""
RANK = f"coalesce(queue, {_LAST_DECIDED}, 1) + {STAR} * (starred AND coalesce(queue, 0) < {STAR})"


def is_queued(row: str = "paper") -> str:
    """Return the condition that `Entry.queued` also states."""
    return f"({row}.status = 'keep' AND coalesce({row}.queue != 0, NOT {row}.read))"


def ranks(database: Database) -> dict[int, int]:
    """Return the rank of each queued paper, from the head down."""
    sql = f"SELECT id, {RANK} FROM paper WHERE {is_queued()} ORDER BY 2 DESC, id"
    return dict(database.rows(sql))
