"""Builds a Zotero data folder, with the tables and columns that an import reads."""

import json
import sqlite3
from pathlib import Path

_SCHEMA = """
version(schema, version); libraries(libraryID INTEGER PRIMARY KEY, type);
groups(groupID, libraryID, name); itemTypes(itemTypeID INTEGER PRIMARY KEY, typeName UNIQUE);
fields(fieldID INTEGER PRIMARY KEY, fieldName UNIQUE);
baseFieldMappingsCombined(itemTypeID, baseFieldID, fieldID, PRIMARY KEY (itemTypeID, fieldID));
items(itemID INTEGER PRIMARY KEY, itemTypeID, dateAdded, libraryID, key);
itemDataValues(valueID INTEGER PRIMARY KEY, value);
itemData(itemID, fieldID, valueID, PRIMARY KEY (itemID, fieldID));
creators(creatorID INTEGER PRIMARY KEY, firstName, lastName, fieldMode);
creatorTypes(creatorTypeID INTEGER PRIMARY KEY, creatorType UNIQUE);
itemTypeCreatorTypes(itemTypeID, creatorTypeID, primaryField);
itemCreators(itemID, creatorID, creatorTypeID, orderIndex);
tags(tagID INTEGER PRIMARY KEY, name UNIQUE); itemTags(itemID, tagID, type);
collections(collectionID INTEGER PRIMARY KEY, collectionName, parentCollectionID, libraryID);
collectionItems(collectionID, itemID); deletedCollections(collectionID);
deletedItems(itemID INTEGER PRIMARY KEY); itemNotes(itemID, parentItemID, note);
itemAttachments(itemID, parentItemID, path, contentType);
itemAnnotations(itemID, parentItemID, text, comment, color, sortIndex, position)"""
USER, GROUP, FEED = 1, 2, 3


class Zotero:
    """Stays open, with an exclusive lock and its work in the log, as a running Zotero does."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True)
        self._connection = sqlite3.connect(folder / "zotero.sqlite", isolation_level=None)
        self.run = self._connection.execute
        for pragma in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = OFF"):
            self.run(f"PRAGMA {pragma}")
        for table in _SCHEMA.split(";"):
            self.run(f"CREATE TABLE {table}")
        self.add("version", "userdata", 123)
        for library, kind in ((USER, "user"), (GROUP, "group"), (FEED, "feed")):
            self.add("libraries", library, kind)
        self.add("groups", 77, GROUP, "Lab")

    def close(self) -> None:
        self._connection.close()

    def add(self, table: str, *values: object) -> int:
        sql = f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(values))})"
        return self.run(sql, values).lastrowid or 0

    def _named(self, table: str, name: str) -> int:
        column = self.run(f"PRAGMA table_info({table})").fetchall()[1][1]
        row = self.run(f"SELECT rowid FROM {table} WHERE {column} = ?", [name]).fetchone()
        return int(row[0]) if row else self.add(table, None, name)

    def item(self, kind: str = "journalArticle", library: int = USER, **fields: object) -> int:
        number = (self.run("SELECT max(itemID) FROM items").fetchone()[0] or 0) + 1
        added = "2019-03-04 05:06:07"
        self.add("items", number, self._named("itemTypes", kind), added, library, f"K{number:07}")
        self.set(number, **fields)
        return int(number)

    def set(self, item: int, **fields: object) -> None:
        for name, value in fields.items():
            stored = self.add("itemDataValues", None, value)
            self.add("itemData", item, self._named("fields", name), stored)

    def general_name(self, kind: str, field: str, base: str) -> None:
        ids = (
            self._named("itemTypes", kind),
            *(self._named("fields", name) for name in (base, field)),
        )
        self.add("baseFieldMappingsCombined", *ids)

    def creator(self, item: int, family: str, given: str = "", role: str = "author") -> None:
        creator = self.add("creators", None, given, family, not given)
        self.add("itemCreators", item, creator, self._named("creatorTypes", role), creator)

    def tag(self, item: int, name: str, *, is_automatic: bool = False) -> None:
        self.add("itemTags", item, self._named("tags", name), is_automatic)

    def collection(
        self, name: str, *items: int, parent: int | None = None, library: int = USER
    ) -> int:
        collection = self.add("collections", None, name, parent, library)
        for item in items:
            self.add("collectionItems", collection, item)
        return collection

    def note(self, parent: int | None, html: str) -> int:
        self.add("itemNotes", note := self.item("note"), parent, html)
        return note

    def attach(self, parent: int | None, name: str, content: bytes | None = None) -> int:
        attachment = self.item("attachment", title=name)
        kind = "application/pdf" if name.endswith(".pdf") else "text/html"
        path = name if ":" in name else f"storage:{name}"
        self.add("itemAttachments", attachment, parent, path, kind)
        if content:
            (folder := self.folder / "storage" / f"K{attachment:07}").mkdir(parents=True)
            (folder / name).write_bytes(content)
        return attachment

    def annotate(self, attachment: int, page: int, text: str, comment: str = "") -> int:
        annotation, position = self.item("annotation"), json.dumps({"pageIndex": page - 1})
        row = (annotation, attachment, text, comment, "#ffd400", f"{page:05}", position)
        self.add("itemAnnotations", *row)
        return annotation
