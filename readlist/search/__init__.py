"""The query language, and finding papers in spite of typos."""
