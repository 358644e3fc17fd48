from hypothesis import given
from hypothesis import strategies as st

from readlist.readers.bibtex.blocks import split_blocks

TEXT = """% @misc{off, title = {Commented out}}\r
@preamble{"\\def\\x{y}"} @String{sl = "Sock Letters"}\r
@comment{jabref-meta: {a}}\r
@article{a,\r\n  title = {A}, crossref = {vol}\r\n}\r
@book{broken, title = {Never closed\r
@book{vol, title = {V}}"""


def test_each_block_has_its_kind_key_and_parent():
    blocks = [block for block in split_blocks(TEXT) if block.text.strip()]
    assert [(block.kind, block.key, "".join(block.parents)) for block in blocks] == [
        ("text", "", ""), ("preamble", "", ""), ("string", "", ""), ("comment", "", ""),
        ("entry", "a", "vol"), ("entry", "broken", ""), ("entry", "vol", ""),
    ]  # fmt: skip
    assert blocks[4].text == "@article{a,\r\n  title = {A}, crossref = {vol}\r\n}"


@given(st.lists(st.sampled_from([*TEXT.split(" "), *' \n{}()"@,=#%\\', " @a{b,"]), max_size=30))
def test_the_blocks_concatenate_to_the_text(parts):
    text = "".join(parts)
    assert "".join(block.text for block in split_blocks(text)) == text
