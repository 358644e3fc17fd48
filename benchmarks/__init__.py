"""Measurements on public data, which `READLIST_TEST_DATA` points to."""
