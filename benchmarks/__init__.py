"""Measurements on public data, which `READLIST_TEST_DATA` points to."""

import readlist  # noqa: F401 (it switches telemetry off before a benchmark loads a library)
