"""Reads the optional settings file. A mistake in it is reported and ignored."""

from dataclasses import dataclass, field
from pathlib import Path

from readlist.desktop.files import write_atomically
from readlist.model.errors import ReadlistError, cause

_TEXTS = ("theme", "rows", "pdf_folder", "pdf_viewer", "citation_style")
NAMES = (*_TEXTS, "update_at_start", "keys")
CITATION_STYLES = ("apa", "chicago", "ieee", "mla")


@dataclass
class Settings:
    path: Path
    theme: str = "dark"
    rows: str = "whole"
    pdf_folder: str = ""
    pdf_viewer: str = ""
    citation_style: str = CITATION_STYLES[0]
    update_at_start: bool = False
    keys: dict[str, list[str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def warn(self, about: str) -> None:
        self.warnings.append(f"{self.path}: {about}.")


def load(path: Path) -> Settings:
    settings = Settings(path)
    try:
        text = path.read_text(encoding="utf-8-sig")
        import tomllib

        values = tomllib.loads(text)
    except FileNotFoundError:
        return settings
    except (OSError, ValueError) as error:
        settings.warn(f"ignored: {cause(error) if isinstance(error, OSError) else error}")
        return settings
    for name in values.keys() - set(NAMES):
        settings.warn(f"there is no setting “{name}”")
    for name in values.keys() & _TEXTS:
        setattr(settings, name, str(values[name]))
    settings.update_at_start = values.get("update_at_start") is True
    if not isinstance(values.get("update_at_start", False), bool):
        settings.warn("“update_at_start” must be true or false, without quotes")
    # An earlier release saved "two lines" in this file, for what is now "whole".
    if settings.rows not in ("whole", "two lines", "compact"):
        settings.warn("“rows” must be “whole” or “compact”")
    settings.citation_style = settings.citation_style.lower()
    if settings.citation_style not in CITATION_STYLES:
        settings.warn(f"“citation_style” must be one of {', '.join(CITATION_STYLES)}")
        settings.citation_style = CITATION_STYLES[0]
    keys = values.get("keys", {})
    if not isinstance(keys, dict):
        settings.warn("“keys” must be a table, begun with [keys]")
        return settings
    for action, chosen in keys.items():
        listed = chosen if isinstance(chosen, list) else [chosen]
        if all(isinstance(key, str) and key for key in listed):
            settings.keys[action] = listed
        else:
            settings.warn(f"the key for “{action}” must be a string or a list of strings")
    return settings


def save(path: Path, name: str, value: str) -> None:
    """Store one setting, keeping the rest of the file and its comments."""
    import tomlkit

    try:
        document = tomlkit.parse(path.read_text(encoding="utf-8-sig") if path.exists() else "")
        document[name] = value
        path.parent.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise ReadlistError(f"{path}: the setting was not saved: {error}.") from error
    write_atomically(path, tomlkit.dumps(document))
