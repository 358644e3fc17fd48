import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import read, works
from tests.local_server import event
from tests.readers.samples import (
    GOOD,
)


@pytest.mark.parametrize(
    ("content", "decision", "kind"),
    [
        ({"venue": "ICLR 2024 spotlight"}, "spotlight", "inproceedings"),
        (
            {
                "venue": "Submitted to ICLR 2024",
                "venueid": "ICLR.cc/2024/Conference/Rejected_Submission",
            },
            "reject",
            "misc",
        ),
        ({"venue": "ICLR 2024", "decision": "Accept (Oral)"}, "oral", "inproceedings"),
    ],
)
def test_the_decision_is_found(content, decision, kind):
    (work,) = works(json.dumps({"id": "abcdefgh", "content": {"title": "Heels", **content}}))
    assert work.venue == "ICLR"
    assert work.year == 2024
    assert work.decision == decision
    assert work.type == kind


def test_a_list_of_authors_given_twice_counts_once():
    (work,) = works(json.dumps({"title": "Heels", "authors": ["Ada Byron", "Imre Toth"] * 2}))
    assert len(work.authors) == 2


def test_a_conference_site_without_abstracts():
    oral = event(2, "Toes", paper_url="https://openreview.net/forum?id=2025-Oral--12-abcdef12")
    found = works(json.dumps({"results": [event(1, "Heels"), oral]}))
    assert [(work.title, work.openreview) for work in found] == [
        ("Heels", "forum00001"),
        ("Toes", None),
    ]


_KEYS = "title author authors issued content custom link id venue keywords details bibtex".split()


@settings(max_examples=300)
@given(
    st.dictionaries(
        st.sampled_from(_KEYS),
        st.recursive(
            st.none() | st.integers() | st.floats() | st.text(max_size=5),
            lambda inner: (
                st.lists(inner, max_size=2)
                | st.dictionaries(st.sampled_from([*_KEYS, "family", "value"]), inner, max_size=2)
            ),
            max_leaves=4,
        ),
    )
)
def test_a_json_record_of_any_shape_is_read_or_named(record):
    parsed = read(f"{GOOD}\n{json.dumps(record)}")
    assert len(parsed.drafts) + len(parsed.problems) >= 2


@pytest.mark.parametrize("venue", ["ICLR 2022 Submitted", "Submitted to ICLR 2022"])
def test_a_paper_that_the_first_api_only_calls_submitted_was_rejected(venue):
    content = {"title": "Heels", "venue": venue, "venueid": "ICLR.cc/2022/Conference"}
    (work,) = works(json.dumps({"id": "abcdefgh", "content": content}))
    assert work.venue == "ICLR"
    assert work.year == 2022
    assert work.decision == "reject"
    assert work.type == "misc"


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({"sourceurl": "https://openreview.net/group?id=ICML.cc/2025/Conference"},
         ("ICML", 2025, "inproceedings", "poster")),
        ({"sourceurl": "https://openreview.net/group?id=TMLR"}, ("TMLR", None, "article", None)),
        ({"sourceurl": "JMLR-2025"}, ("JMLR", None, "article", None)),
        ({"sourceurl": "https://openreview.net/group?id=ICML.cc/2025/BlogPosts"},
         ("ICML Blog Posts", 2025, "misc", None)),
        ({"decision": "Accept (spotlight)", "eventtype": "Oral"},
         ("ICML", 2025, "inproceedings", "oral")),
        ({"decision": "Accept (spotlight)"}, ("ICML", 2025, "inproceedings", "spotlight")),
    ],
)  # fmt: skip
def test_the_events_of_a_conference_site(more, expected):
    first = event(1, "Heels", virtualsite_url="https://icml.cc/virtual/2025/poster/1", **more)
    parsed = read(json.dumps({"results": [first]}), "site.json")
    work = parsed.drafts[0].work
    assert (work.venue, work.year, work.type, work.decision) == expected
