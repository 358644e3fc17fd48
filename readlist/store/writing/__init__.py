"""Changes the tables through SQLModel, so that every change can be undone."""
