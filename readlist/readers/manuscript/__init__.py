"""Finds the keys that a manuscript cites, in all of its files."""
