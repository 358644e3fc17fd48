"""Turns the rows of Zotero's database into papers with their marks."""
