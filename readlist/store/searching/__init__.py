"""Finds the papers that meet conditions, across the whole library."""
