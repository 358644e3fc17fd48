"""The venues that we know by name. Any other is kept as it was given."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from readlist.text.words import words


class Venue(NamedTuple):
    short: str
    full: str
    aliases: tuple[str, ...] = ()
    """Other short names, and phrases that only this venue's name has."""
    type: str = "inproceedings"


VENUES = (
    Venue("3DV", "International Conference on 3D Vision"),
    Venue("AAAI", "AAAI Conference on Artificial Intelligence"),
    Venue("ACL", "Annual Meeting of the Association for Computational Linguistics"),
    Venue("ACML", "Asian Conference on Machine Learning"),
    Venue(
        "AISTATS",
        "International Conference on Artificial Intelligence and Statistics",
        ("Workshop on Artificial Intelligence and Statistics",),
    ),
    Venue("ALT", "International Conference on Algorithmic Learning Theory"),
    Venue("AutoML", "International Conference on Automated Machine Learning"),
    Venue("BMVC", "British Machine Vision Conference"),
    Venue("CHI", "CHI Conference on Human Factors in Computing Systems"),
    Venue("COLING", "International Conference on Computational Linguistics"),
    Venue("COLM", "Conference on Language Modeling"),
    Venue("COLT", "Conference on Learning Theory"),
    Venue("CoNLL", "Conference on Computational Natural Language Learning"),
    Venue("CoRL", "Conference on Robot Learning"),
    Venue(
        "CVPR",
        "Conference on Computer Vision and Pattern Recognition",
        ("Computer Vision and Pattern Recognition",),
    ),
    Venue(
        "EACL",
        "Conference of the European Chapter of the Association for Computational Linguistics",
    ),
    Venue("ECCV", "European Conference on Computer Vision"),
    Venue("EMNLP", "Conference on Empirical Methods in Natural Language Processing"),
    Venue("ICASSP", "International Conference on Acoustics, Speech and Signal Processing"),
    Venue("ICCV", "International Conference on Computer Vision"),
    Venue("ICLR", "International Conference on Learning Representations"),
    Venue("ICML", "International Conference on Machine Learning"),
    Venue("ICRA", "International Conference on Robotics and Automation"),
    Venue("IJCAI", "International Joint Conference on Artificial Intelligence"),
    Venue("IROS", "International Conference on Intelligent Robots and Systems"),
    Venue("JMLR", "Journal of Machine Learning Research", (), "article"),
    Venue(
        "KDD",
        "SIGKDD Conference on Knowledge Discovery and Data Mining",
        ("SIGKDD International Conference on Knowledge Discovery and Data Mining",),
    ),
    Venue("MICCAI", "Medical Image Computing and Computer Assisted Intervention"),
    Venue(
        "NAACL",
        "Conference of the North American Chapter of the Association for Computational Linguistics",
        (
            "NAACL-HLT",
            "Conference of the Nations of the Americas Chapter of the Association for "
            "Computational Linguistics",
        ),
    ),
    Venue(
        "NeurIPS",
        "Advances in Neural Information Processing Systems",
        ("NIPS", "Neural Information Processing Systems"),
    ),
    Venue("RSS", "Robotics: Science and Systems"),
    Venue("SIGIR", "SIGIR Conference on Research and Development in Information Retrieval"),
    Venue("TACL", "Transactions of the Association for Computational Linguistics", (), "article"),
    Venue("TMLR", "Transactions on Machine Learning Research", (), "article"),
    Venue("TPAMI", "IEEE Transactions on Pattern Analysis and Machine Intelligence", (), "article"),
    Venue(
        "UAI",
        "Conference on Uncertainty in Artificial Intelligence",
        ("Uncertainty in Artificial Intelligence",),
    ),
    Venue("WACV", "Winter Conference on Applications of Computer Vision"),
)

ARXIV = "arXiv"
_ARXIV = re.compile(r"(?i)arxiv\b|corr(?:$|,? abs/)")
_SIDE_EVENT = re.compile(r"(?i)workshop|findings|demonstration|student|companion|tutorial")
YEAR = re.compile(r"(?<!\d)(?:19[5-9]\d|20\d\d)(?!\d)")
# What a proceedings title may hold besides the venue's name. Anything else makes it another
# venue: "…on Machine Learning and Applications", "CVPR Workshops", "Findings of ACL".
_PADDING = re.compile(
    r"\d+(?:st|nd|rd|th)?|[ivx]+|proceedings|proc|of|the|on|in|annual|conference|international|ieee"
    r"|cvf|rsj|acm|volume|vol|long|short|papers|human|language|technologies|track|main|cc"
    r"|(?:twen|thir|for|fif|six)t(?:y|ieth)|first|second|third|\w{3,8}th"
)


@cache
def _names() -> list[tuple[str, Venue]]:
    named = (
        (name, venue) for venue in VENUES for name in (*venue.aliases, venue.short, venue.full)
    )
    folded = [(" ".join(words(name)), venue) for name, venue in named]
    return sorted(folded, key=lambda pair: -len(pair[0]))


def mentioned(text: str) -> tuple[Venue, list[str]] | None:
    """The known venue that a text names, and the text's other words."""
    folded = f" {' '.join(words(YEAR.sub(' ', text)))} "
    found = next((venue for name, venue in _names() if f" {name} " in folded), None)
    if found is None:
        return None
    for name, venue in _names():
        if venue is found:
            folded = folded.replace(f" {name} ", " ")
    return found, folded.split()


@lru_cache(maxsize=4096)
def known(name: str) -> Venue | None:
    """The known venue that `name` is a name of."""
    if _SIDE_EVENT.search(name):
        return None
    # After the name come the town and the dates, or a conference that it was held with.
    head = re.split(r", | and the \d+th ", name)[0]
    for text in (name, head, *re.findall(r"\((\w+)[ '’\d]*\)$", name)):
        found = mentioned(text)
        if found and all(_PADDING.fullmatch(word) for word in found[1]):
            return found[0]
    return None


def short_name(name: str) -> str:
    if _ARXIV.match(name):
        return ARXIV
    venue = known(name)
    return venue.short if venue else name


def full_name_to_keep(name: str, short: str | None) -> str | None:
    """Not "ICML 2025", which would make a poorer citation than the name that we know."""
    venue = known(name)
    is_telling = short and short != ARXIV and len(name) > len(short) + 12
    return name if is_telling and not (venue and name == venue.full) else None


def usual_type(name: str | None) -> str:
    venue = known(name or "")
    return venue.type if venue else "misc"


def is_preprint_server(name: str | None) -> bool:
    return (name or "").casefold() in ("arxiv", "biorxiv", "medrxiv", "chemrxiv", "ssrn")
