from email.message import EmailMessage

import pytest

from readlist import ReadlistError
from tests.helpers import read, works

MAILING = r"""Send any comments regarding submissions directly to submitter.
------------------------------------------------------------------------------
\\
arXiv:2502.00007 (*cross-listing*)
Date: Mon, 3 Feb 2025 19:01:02 GMT   (12kb)

Title: Pairing Socks at a Scale That Needs a Title of More Than One Line in the
  Mailing
Authors: Zo\"e van Dael (1 and 2), Mausam, Sam King, Jr. and Imre
  Toth ((1) Sock Lab, Leeds (2) Wexcombe)
Categories: cs.LG stat.ML
Journal-ref: Sock Letters 3 (2025) 1-9
DOI: 10.5555/sock.3
MSC-class: 68T05
\\
  We pair $n$ socks, and note that
Title: is not a label here.
  A second paragraph.
\\ ( https://arxiv.org/abs/2502.00007 ,  12kb)
%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%--%%
\\
arXiv:math/0611800
replaced with revised version Mon, 3 Feb 2025 21:00:00 GMT   (0kb,I)

Title: Darning
Authors: Noa Peretz, et al. (40 additional authors not shown)
Categories: math.CA
Comments: This paper has been withdrawn by the author
\\ ( https://arxiv.org/abs/math/0611800 ,  0kb)
"""


def message(text, encoding, html=None):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "no-reply@example.org", "cs daily"
    mail.set_content(text, cte=encoding)
    if html:
        mail.add_alternative(html, subtype="html")
    return mail.as_bytes()


@pytest.mark.parametrize(
    "saved",
    [
        MAILING,
        "".join(f"> {line}" for line in MAILING.splitlines(keepends=True)),
        message(MAILING, "quoted-printable"),
        message(MAILING, "base64", html="<p>The same</p>").replace(b"\n", b"\r\n"),
    ],
    ids=["pasted", "forwarded", "eml", "multipart"],
)
def test_a_mailing_however_it_was_saved(saved):
    first, second = works(saved)
    assert first.title.endswith("One Line in the Mailing")
    assert list(map(str, first.authors)) == ["Zoë van Dael", "Mausam", "Sam King Jr.", "Imre Toth"]
    assert first.abstract == (
        "We pair n socks, and note that Title: is not a label here.\n\nA second paragraph."
    )
    assert first.arxiv == "2502.00007"
    assert first.year == 2025
    assert first.doi == "10.5555/sock.3"
    assert first.extra["primaryclass"] == "cs.LG"
    assert first.decision is None
    assert second.arxiv == "math/0611800"
    assert second.year == 2006
    assert second.decision == "withdrawn"
    assert list(map(str, second.authors)) == ["Noa Peretz", "others"]
    assert read(saved).notices[0].message.endswith(": MSC-class")


def test_another_e_mail_is_refused():
    with pytest.raises(ReadlistError, match="save its text or attachment"):
        read(message("Lunch is at noon. We will bring the socks.", "7bit"))
