"""Locates Zotero's data folder and its linked files."""

import json
import re
from contextlib import suppress
from pathlib import Path

from readlist.desktop.files import expanded

DATABASE = "zotero.sqlite"
_PROFILES = (
    "~/.zotero/zotero",
    "~/Library/Application Support/Zotero/Profiles",
    "~/AppData/Roaming/Zotero/Zotero/Profiles",
)


def preference(name: str) -> str | None:
    """Return a preference of the first profile that has it."""
    setting = re.compile(rf'user_pref\("extensions\.zotero\.{name}", *(".*")\);')
    for folder in _PROFILES:
        for file in sorted(expanded(folder).glob("*/prefs.js")):
            with suppress(OSError, ValueError):
                if found := setting.search(file.read_text("utf-8")):
                    return str(json.loads(found[1]))
    return None


def data_folder() -> Path | None:
    folders = (expanded(name) for name in (preference("dataDir"), "~/Zotero") if name)
    return next((folder for folder in folders if (folder / DATABASE).is_file()), None)
