"""Turns a file into drafts and located problems. Readers know no database."""
