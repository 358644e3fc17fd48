"""The names that the citation formats use for types and fields, for readers and exporters."""

import re
from functools import lru_cache
from typing import NamedTuple

ARCHIVE_VERSION = 1
"""The version of our own JSON. It rises only when an older release could not read the file."""

NAME_LISTS = frozenset({"editor", "translator", "bookauthor"})
"""These extra fields hold names joined by " and "."""

# These extra fields describe the entry, and are not exported as BibTeX fields.
ENTRY_TYPE = "entrytype"
"""The BibLaTeX type of a `misc` work, such as "online"."""
TEX_MACROS = "tex-macros"
"""The names of the unresolved macros that stand in the work's text."""
TEX_STRINGS = "tex-strings"
"""Each undefined @string, written as field=name."""
NOT_FIELDS = (ENTRY_TYPE, TEX_MACROS, TEX_STRINGS)


class EntryType(NamedTuple):
    bibtex: str
    ris: str
    csl: str
    venue_field: str = "howpublished"
    """The BibTeX field that holds the venue."""
    synonyms: str = ""
    is_misc: bool = False
    """Whether only BibLaTeX has this type, so that a `Work` stores it as `misc`."""
    genre: str = ""
    """What RIS and CSL call a work of this type that has no `type` field."""

    @property
    def work_type(self) -> str:
        return "misc" if self.is_misc else self.bibtex

    @property
    def needed(self) -> list[list[str]]:
        """Return the BibTeX fields that an entry must have, each with its alternatives."""
        return [names.split("|") for names in _EXPECTED.get(self.bibtex, ("title",))[0].split()]

    @property
    def expected(self) -> list[str]:
        """Return the BibTeX fields that an entry needs or usually has."""
        usual = _EXPECTED.get(self.bibtex, ("", "author year"))[1].split()
        return [*(names[0] for names in self.needed), *usual]

    @property
    def is_from_institution(self) -> bool:
        """Tell whether the venue is an institution, which RIS and CSL call the publisher."""
        return self.venue_field in ("school", "institution")


# Where types share a name in RIS or CSL, an import takes the first.
_ROWS = (
    EntryType("article", "JOUR", "article-journal", "journal", """journalarticle review ejour jfull
        mgzn news articlemagazine articlenewspaper magazinearticle newspaperarticle journal letter
        editorial editorialmaterial researcharticle reviewarticle originalarticle shortsurvey inpr
        articleinpress electronicarticle erratum journalarticles ieeejournals ieeemagazines"""),
    EntryType("inproceedings", "CPAPER", "paper-conference", "booktitle", """conference conf
        conferencepaper proceedingsarticle proceedingspaper conferenceproceedings ieeeconferences
        conferenceandworkshoppapers"""),
    EntryType("book", "BOOK", "book", synonyms="""collection mvbook mvcollection monograph
        editedbook ebook edbook electronicbook reference mvreference proceedings"""),
    EntryType("incollection", "CHAP", "chapter", "booktitle", """booksection bookchapter echap
        inreference encyc entryencyclopedia encyclopediaarticle referenceworkentry"""),
    EntryType("inbook", "CHAP", "chapter", "booktitle", "bookinbook"),
    EntryType("phdthesis", "THES", "thesis", "school", "dissertation", genre="PhD thesis"),
    EntryType("mastersthesis", "THES", "thesis", "school", "masterthesis", genre="Master’s thesis"),
    EntryType("techreport", "RPRT", "report", "institution", "technicalreport workingpaper govdoc"),
    EntryType("manual", "BOOK", "book"),
    EntryType("unpublished", "MANSCPT", "manuscript", synonyms="unpb unpd unpublishedwork"),
    EntryType("booklet", "PAMP", "pamphlet"),
    EntryType("misc", "GEN", "document", synonyms="preprint postedcontent generic"),
    EntryType("online", "ELEC", "webpage", synonyms="electronic www web blog blogpost postweblog",
        is_misc=True),
    EntryType("software", "COMP", "software", synonyms="computerprogram", is_misc=True),
    EntryType("dataset", "DATA", "dataset", is_misc=True),
    EntryType("patent", "PAT", "patent", is_misc=True),
)  # fmt: skip
ENTRY_TYPES = {row.bibtex: row for row in _ROWS}

# The fields that BibTeX needs for each type, where a|b is either, and those that it usually has.
_EXPECTED = {
    "article": ("author title journal year", "volume number pages"),
    "inproceedings": ("author title booktitle year", "pages publisher"),
    "book": ("author|editor title publisher year", "edition address"),
    "incollection": ("author title booktitle publisher year", "editor pages"),
    "inbook": ("author|editor title chapter|pages publisher year", ""),
    "phdthesis": ("author title school year", ""),
    "mastersthesis": ("author title school year", ""),
    "techreport": ("author title institution year", "number"),
    "unpublished": ("author title note", ""),
}
KNOWN_FIELDS = frozenset(
    """addendum address afterword annotator articleno bookauthor booksubtitle booktitle chapter
    collaboration comment commentator copyright date day edition editor eid eprintclass eventdate
    eventtitle foreword holder howpublished institution introduction isbn ismn isrn issn issue
    issuetitle journal label langid language library location mainsubtitle maintitle month mrnumber
    note number numpages organization origdate origlanguage origlocation origpublisher origtitle
    pages pagetotal pagination part pmcid pmid primaryclass publisher pubstate reprinttitle school
    series shortauthor shorthand shortjournal shorttitle sortkey sortname sorttitle sortyear
    subtitle titleaddon translator urldate version volume volumes""".split()
)
"""The fields of BibTeX, BibLaTeX and common styles that a work holds as extra ones."""
UNKNOWN_THESIS = "Thesis"
"""The `type` field of a thesis whose degree the file did not state."""


class FieldNames(NamedTuple):
    ris: str
    csl: str
    biblatex: str = ""
    """Another extra field that stands in for this one when it is missing."""


EXTRA_NAMES = {
    "volume": FieldNames("VL", "volume"),
    "number": FieldNames("IS", "issue", "issue"),
    "pages": FieldNames("SP", "page"),
    "publisher": FieldNames("PB", "publisher", "organization"),
    "address": FieldNames("CY", "publisher-place", "location"),
    "series": FieldNames("T3", "collection-title"),
    "edition": FieldNames("ET", "edition"),
    "issn": FieldNames("SN", "ISSN"),
    "isbn": FieldNames("SN", "ISBN"),
    "type": FieldNames("M3", "genre"),
    "chapter": FieldNames("SE", "chapter-number"),
    "language": FieldNames("LA", "language"),
    "shorttitle": FieldNames("ST", "title-short"),
    "eid": FieldNames("C7", ""),
    "eventtitle": FieldNames("", "event-title"),
    "version": FieldNames("", "version"),
    "pmid": FieldNames("", "PMID"),
}
_OVERRIDES = {
    "techreport": {"number": FieldNames("SN", "number")},
    "patent": {"number": FieldNames("SN", "number")},
    **{
        name: {"number": FieldNames("IS", "collection-number")}
        for name in ("book", "incollection", "inbook")
    },
}


@lru_cache
def extra_names(bibtex_type: str) -> dict[str, FieldNames]:
    """Return the RIS and CSL names of the extra fields. That of `number` depends on the type."""
    return EXTRA_NAMES | _OVERRIDES.get(bibtex_type, {})


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower()))


_BY_NAME = {
    _letters(name): row
    for row in reversed(_ROWS)
    for name in (row.bibtex, row.ris, row.csl, *row.synonyms.split())
}


@lru_cache(maxsize=256)
def type_named(name: str) -> EntryType | None:
    """Return the type for any tool's name of one. Of "Article; Early Access", the first counts."""
    return next(filter(None, map(_BY_NAME.get, map(_letters, re.split("[;,]", name)))), None)


def is_verbatim(name: str) -> bool:
    """Tell whether a BibTeX field holds a path or an address, and so no TeX."""
    is_address = "url" in name and not re.search("date|year|month|day|accessed|checked", name)
    return is_address or name in ("file", "eprint", "doi", "pdf", "code", "video", "software")
