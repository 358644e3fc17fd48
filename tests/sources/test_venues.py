import pytest

from readlist.sources import crossref
from readlist.sources.catalogue import CATALOGUE
from tests.local_server import Answer, event, site_path
from tests.sources.test_fetching import BELLS, SOCKS, VOLUME, facts, note

XML = "/acl-org/acl-anthology/master/data/xml/{}.xml"


def volume(name, booktitle, title):
    return f"""<volume id="{name}"><meta><booktitle>{booktitle}</booktitle><year>2024</year></meta>
    <frontmatter><url>front</url></frontmatter>
    <paper id="1"><title>{title}</title><author><first>Ada</first><last>Byron</last></author>
    <abstract>We pair <tex-math>n</tex-math> of {name}.</abstract><url>2024.{name}.1</url></paper>
    </volume>"""


def test_acl_comes_with_abstracts_in_one_request(web, run, empty):
    volumes = volume("long", "ACL 2024", SOCKS) + volume("demos", "Demonstrations", BELLS)
    web.answers = {XML.format("2024.acl"): f"<collection>{volumes}</collection>"}
    run("fetch", "ACL 2024")
    assert [fact[:4] for fact in facts(empty)] == [(SOCKS, "We pair n of long.", "ACL", 2024)]
    assert len(web.requests) == 1


@pytest.mark.parametrize(
    ("collection", "number", "name"),
    [("2024.tacl", "1", "2024.tacl-1.7"), ("Q18", "1", "Q18-1007"), ("W18", "2", "W18-0207")],
)
def test_the_anthologys_present_schema(web, run, empty, collection, number, name):
    web.answers[XML.format(collection)] = f"""<collection id="{collection}">
    <volume id="{number}" type="journal"><meta><year>2024</year><journal-volume>12</journal-volume>
    <booktitle>Transactions of the Association for Computational Linguistics, Volume 12</booktitle>
    </meta><paper id="7"><title>{SOCKS}</title><pdf hash="0a1b2c3d"/><issue>3</issue>
    <abstract>It works well.<par/>Second, see <a href="https://github.com/a/b">our <b>code</b></a>.
    </abstract></paper></volume></collection>"""
    run("fetch", f"acl:{collection}-{number}")
    (paper,) = empty.search()
    assert paper.url == f"https://aclanthology.org/{name}/"
    assert paper.pdf_url == f"https://aclanthology.org/{name}.pdf"
    assert paper.abstract == "It works well.\n\nSecond, see our code (https://github.com/a/b)."
    assert paper.code_url == "https://github.com/a/b"
    assert paper.type == "article"
    assert paper.venue == "TACL"
    assert "volume = {12}" in empty.export("")


def tracks(web, answers):
    """OpenReview lists each track under its own id, and nothing under any other."""
    web.answers["/notes"] = lambda request: answers.get(
        request.query["content.venueid"], {"notes": [], "count": 0}
    )


def track(number, venue):
    paper = note(number)
    paper["content"]["venue"] = {"value": venue}
    return {"notes": [paper], "count": 1}


@pytest.mark.parametrize(
    ("name", "side_tracks"),
    [
        ("NeurIPS 2023", ["Track/Datasets_and_Benchmarks"]),
        ("NeurIPS 2024", ["Datasets_and_Benchmarks_Track"]),
        ("NeurIPS 2025", ["Datasets_and_Benchmarks_Track", "Position_Paper_Track"]),
        ("NeurIPS 2026", ["Evaluations_and_Datasets_Track", "Position_Paper_Track"]),
        ("ICML 2026", ["Position_Paper_Track"]),
    ],
)
def test_every_track_is_fetched(web, run, empty, no_pace, name, side_tracks):
    venue, year = name.split()
    answers = {
        f"{venue}.cc/{year}/{part}": track(number, f"{name} {part.replace('_', ' ')} spotlight")
        for number, part in enumerate(["Conference", *side_tracks])
    }
    tracks(web, answers)
    assert run("fetch", name).err == f"Fetched {name} from OpenReview.\n"
    expected = [(venue, int(year), "spotlight")] * len(answers)
    assert [paper[2:] for paper in facts(empty)] == expected


def test_a_track_that_is_empty_or_fails_is_no_plain_success(web, run, empty, no_pace):
    side = "NeurIPS.cc/2024/Datasets_and_Benchmarks_Track"
    answers = {"NeurIPS.cc/2024/Conference": track(1, "NeurIPS 2024"), side: Answer(status=500)}
    tracks(web, answers)
    assert run("fetch", "NeurIPS 2024").code == 1
    assert empty.search() == []
    del answers[side]
    assert f"no accepted papers for {side}" in run("fetch", "NeurIPS 2024").err


def test_only_the_years_that_a_source_has_are_promised_or_asked_for(web, run):
    assert "any year" not in run("fetch").out
    assert "(from 2020)" in run("fetch", "NeurIPS 2017").err
    web.answers = {"/v70/assets/bib/bibliography.bib": VOLUME}
    run("fetch", "NeurIPS 2020")
    assert run("fetch", "ICML 2017").code == 0
    assert [request.path for request in web.requests] == [site_path("neurips-2020"), *web.answers]


def test_findings_keep_their_name(web, run, empty):
    name = "Findings of the Association for Computational Linguistics: EMNLP 2024"
    volumes = volume("acl", "Findings", SOCKS) + volume("emnlp", name, BELLS)
    web.answers = {XML.format("2024.findings"): f"<collection>{volumes}</collection>"}
    run("fetch", "Findings of EMNLP 2024")
    assert [paper.title for paper in empty.search()] == [BELLS]
    assert "Findings" in empty.export("")


def test_aaai_is_paged_from_crossref(web, run, empty, monkeypatch, no_pace):
    def page(request):
        number = 0 if request.query["cursor"] == "*" else 1
        item = {
            "DOI": f"10.1609/aaai.{number}",
            "title": [(SOCKS, BELLS)[number]],
            "abstract": f"<jats:p>Part {number}.</jats:p>",
            "issued": {"date-parts": [[2025]]},
        }
        return {"message": {"total-results": 2, "next-cursor": "next", "items": [item]}}

    monkeypatch.setattr(crossref, "_ROWS", 1)
    web.answers = {"/works": page}
    run("fetch", "AAAI 2025")
    assert [(paper.title, paper.abstract, paper.venue, paper.type) for paper in empty.search()] == [
        (SOCKS, "Part 0.", "AAAI", "inproceedings"),
        (BELLS, "Part 1.", "AAAI", "inproceedings"),
    ]


@pytest.mark.parametrize(
    ("name", "address", "answer"),
    [
        ("CoRL 2024", "/v270/assets/bib/bibliography.bib", VOLUME),
        ("AISTATS 2025", "/v258/assets/bib/bibliography.bib", VOLUME),
        (
            "CVPR 2025",
            site_path("cvpr-2025"),
            {"results": [event(1, SOCKS, abstract="We pair them.")]},
        ),
    ],
)
def test_one_request_gives_a_venue(web, run, empty, name, address, answer):
    web.answers = {address: answer}
    run("fetch", name)
    assert facts(empty)[0][:3] == (SOCKS, "We pair them.", name[:-5])
    assert len(web.requests) == 1


def test_without_a_venue_the_venues_are_listed(web, run):
    result = run("fetch")
    assert [name for name in CATALOGUE if name not in result.out] == web.requests == []


def test_a_rejected_paper_is_not_fetched_as_published(web, run, empty, no_pace):
    notes = [note(1), note(2)]
    notes[1]["content"]["venue"] = {"value": "Submitted to ICLR 2025"}
    web.answers = {"/notes": {"notes": notes, "count": 2}}
    run("fetch", "ICLR 2025")
    assert [paper.title for paper in empty.search()] == ["Heel 1 of Many Socks"]
    assert web.requests[0].query["count"] == "true"


def test_a_journal_paper_and_an_oral_at_a_conference(web, run, empty, no_pace):
    spotlight = {"decision": "Accept (spotlight)", "abstract": "It rains."}
    events = [
        event(1, SOCKS, abstract="We pair them.", sourceurl="TMLR-2025", decision=None),
        event(2, BELLS, **spotlight),
        event(3, BELLS, **spotlight, eventtype="Oral", paper_url=""),
    ]
    web.answers = {site_path("icml-2026"): {"results": events}}
    run("fetch", "ICML 2026")
    socks, bells = empty.search()
    assert socks.type == "article"
    assert socks.venue == "TMLR"
    assert bells.decision == "oral"
