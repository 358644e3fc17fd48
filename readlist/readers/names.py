"""What `--format` takes. Apart from the readers, since every command's parser needs it."""

READERS = {
    "bibtex": "bibtex",
    "ris": "ris",
    "nbib": "nbib",
    "endnote": "other_tags endnote",
    "wos": "other_tags wos",
    "json": "json_files",
    "jsonl": "json_files",
    "csl-json": "json_files",
    "atom": "atom",
    "csv": "delimited",
    "tsv": "delimited",
    "xlsx": "workbook",
    "markdown": "markdown",
    "labelled": "labelled",
    "titles": "title_list",
    "dump": "dump",
    "paragraphs": "dump paragraphs",
    "lines": "dump lines",
}
"""A module of this package, which is loaded on use, then any arguments to its `read`."""
