"""How much we read. The whole ACL Anthology with abstracts takes well under half of `BYTES`."""

BYTES = 512 << 20
"""Of a file, and again of what it unpacks to."""
FIELD_LENGTH = 200_000
TITLE_LENGTH = 2_000
NESTING = 50

TOO_LARGE = f"larger than the limit of {BYTES >> 20} MB"
