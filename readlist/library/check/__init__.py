"""Checks references before a manuscript is submitted. It starts at `run.py`."""
