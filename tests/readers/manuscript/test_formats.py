import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from readlist.readers.manuscript.formats import read_manuscript
from tests.helpers import KILN, TIDE, needs


def manuscript(files):
    """Writes the files, and reads the first as the main one."""
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return read_manuscript(Path(next(iter(files))))


def cited(files):
    found = manuscript(files)
    assert found.unfollowed == []
    return " ".join(sorted(key for key, is_sure in found.keys.items() if is_sure))


@pytest.mark.parametrize(
    "text",
    [
        r"\citep[see also \citealt{a}][p.~2]{b}",
        r"\cite[{see [3] and \cite[p. 1]{a}}]{b}",
        "\\cite{a,% no\n  b}\n% \\cite{no}",
        r"50\% \cite{a} \url{http://x.org/a%20b} \cite{b} \\% \cite{no}",
        r"\verb|%| \cite{a} \verb+\cite{no}+ \begin{minted}{tex}\cite{no}\end{minted} \cite{b}",
        "% \\begin{comment}\n\\cite{a} \\begin{verbatim} \\cite{b}",
        r"\parencites(see)(end)[1]{a}[2][3]{b}",
        r"\volcite[see]{3}[12]{a} \Citeauthor*{b}{no}",
        r"\textcquote[3]{a}{words} \begin{foreigndisplaycquote}{german}[2]{b}",
        r"\citeA<see>[p. 2]{a} \bibentry{b} \setcitestyle{round} \excited{no}",
        r"\cite{[see ]a,*b}",
        r"\newcommand{\see}[2][p. 1]{(see \citealp[#1]{#2})} \see{a} \see[p. 3]{b}",
        r"\newcommand\citewith[2]{\cite[#1]{#2}} \citewith{no}{a,b}",
        r"\newcommand{\needcite}[1]{\textbf{#1}} \needcite{no} \needcite{\cite{a,b}}",
        r"\def\both#1#2{\see{#1}\see{#2}} \def\see#1{\cite{#1}} \both{a}{b}",
        r"\let\c\citep \newcommand{\ct}{\citet} \c[p. 2]{a} \ct*{b}",
        r"\let\old\cite \renewcommand{\cite}[1]{\mbox{\old{#1}}} \cite{a} \old{b}",
        r"\NewDocumentCommand{\see}{s O{x} m}{\cite[#2]{#3}} \see*[no]{a} \see{b}",
        r"\DeclareCiteCommand{\who}{}{\printnames{author}}{}{} \who{a} \who[2]{b}",
        r"\newcommand{\classics}{a,b} \cite{\classics}",
        r"\newcommand{\tool}{Tool~\cite{a,b}} \newcommand{\unused}{\cite{no}} \tool{}",
        r"\title{\see{a}} \newcommand{\see}[1]{\cite{#1}} \see{b}",
        r"\newenvironment{quoted}[1]{\cite{#1}}{\cite{b}} \begin{quoted}{a}\end{quoted}",
        r"\ifdraft\def\see#1{\cite{#1}}\else\def\see#1{}\fi \see{a,b}",
        r"\def\see{\@ifstar\@one\@two}\def\@one#1{\cite{#1}}\def\@two#1{\cite{#1}}\see*{a}\see{b}",
        r"\def\loop{\cite{a}\loop} \loop \renewcommand{\abstractname}{After \cite{b}}",
        r"\citation{a}\bibcite{no}{1}\abx@aux@cite{0}{b}\citation{biblatex-control}",
        r"\input{glyphtounicode}\IfFileExists{x.tex}{\input{x}}{}\InputIfFileExists{y}{}{}\cite{a,b}",
    ],
)
def test_latex_citations(text):
    assert cited({"main.tex": text}) == "a b"


THESIS = {
    "thesis/main.tex": r"""\documentclass{article}\usepackage{natbib,own}
        \newcommand{\parts}{parts}\newcommand{\chap}[1]{\input{\parts/#1}}
        \makeatletter\def\input@path{{extra/}}\makeatother
        \begin{document}\input bare
        \input{../common/outside.tex}\chap{v1.2}\include{last}\input{"two words"}\input{far}
        \end{document}""",
    "thesis/own.sty": r"\newcommand{\see}[1]{\citep[see][]{#1}}\newcommand{\idle}{\cite{no}}",
    "thesis/bare.tex": r"\see{a}",
    "common/outside.tex": r"\citep[and \citealt{b}]{c}",
    "thesis/parts/v1.2.tex": r"\cite{d}",
    "thesis/last.tex": r"\cite{e}",
    "thesis/two words.tex": r"\cite{f}",
    "thesis/extra/far.tex": r"\cite{g}",
}


def test_latex_files_are_followed():
    assert cited(THESIS) == "a b c d e f g"
    assert {path.resolve() for path in manuscript(THESIS).files} == {
        Path(name).resolve() for name in THESIS
    }


@needs("pdflatex")
def test_latex_itself_cites_the_same():
    expected = cited(THESIS)
    command = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "main"]
    subprocess.run(command, cwd="thesis", capture_output=True, check=True)
    assert " ".join(sorted(read_manuscript(Path("thesis/main.aux")).keys)) == expected


def test_import_and_subfiles_move_the_folder():
    files = {
        "main.tex": r"\def\see#1{\cite{#1}}\import{one/}{text}\subfile{two/text}\input{main}",
        "one/text.tex": r"\input{table}\subimport*{deep}{text.tex}",
        "one/table.tex": r"\cite{a}",
        "one/deep/text.tex": r"\cite{b}\inputfrom{two/}{table}",
        "two/text.tex": r"\documentclass[../main]{subfiles}\see{c}\input{table}",
        "two/table.tex": r"\cite{d}",
        "table.tex": r"\cite{no}",
    }
    assert cited(files) == "a b c d"
    assert list(read_manuscript(Path("two/text.tex")).keys) == ["c", "d"]


MARKDOWN = """---
nocite: '@a'
---
As [see @b, p. 2; -@c] and @d:2020/x. say, with @{e.}, *@f* and a ` alone.

Mail x@no.org, `@no`, ``a ` @no``, \\@no, <https://x.org/@no> and [@g](https://x.org/@no).
<!-- @no

``` -->

~~~~
@no
~~~
~~~~

Text.[^1] <!-- never closed @h

[^1]: A note.

    Its second paragraph has @i.
"""


def test_markdown_citations():
    assert cited({"main.md": MARKDOWN}) == "a b c d:2020/x e. f g h i"


@needs("pandoc")
def test_pandoc_itself_cites_the_same():
    tree = subprocess.check_output(["pandoc", "-t", "json"], input=MARKDOWN.encode())
    keys = re.findall(r'"citationId": "(.*?)"', json.dumps(json.loads(tree)))
    assert cited({"main.md": MARKDOWN}) == " ".join(sorted(keys))


def test_quarto_and_r_markdown_files_are_followed():
    files = {
        "book/index.qmd": "@fig-map, @Tbl-one, [@sec:end], @a\n\n{{< include parts/_one.qmd >}}\n",
        "book/_quarto.yml": "book:\n  chapters:\n    - index.qmd\n    - part: sub/two.qmd\n",
        "book/parts/_one.qmd": '```{python}\n#| fig-cap: "From @b"\n@no\n```\n\\citep{c}',
        "book/sub/two.qmd": "{{< include /_top.md >}}\n```{r, child=c('x.Rmd', \"y.Rmd\")}\n```",
        "book/_top.md": "(@good) An example.\n\nSee (@good).\n```{=latex}\n\\cite{d}\n```\n",
        "book/sub/x.Rmd": "@e `{{< include no.qmd >}}`",
        "book/sub/y.Rmd": "@f",
    }
    assert cited(files) == "a b c d e f"


TYPST = {
    "main.typ": """#import "lib.typ": prose
#set document(author: "x@no.org") // @no
#set heading(numbering: "1.")
= Start <start>
"Quoted @a." and @b:2020[p. 7], in @start and @end: #cite(<c>, form: "prose").
/* @no /* nested */ @no */ `@no` \\@no https://x.org/@no ```py @no ```
#figure([], caption: [From "@d" on $[0, 1) "@no"$]) #cite(label("e/1")) #prose(<f>)
#if true [It's @g] else [] and "@h
#include "parts/one.typ"
""",
    "lib.typ": '#let prose(key) = cite(key, form: "prose")',
    "parts/one.typ": '= End <end>\n@i #{ include "two.typ" }',
    "parts/two.typ": '#include "/last.typ"',
    "last.typ": "@j",
}


def test_typst_citations():
    assert cited(TYPST) == "a b:2020 c d e/1 f g h i j"


def test_a_name_that_may_be_no_citation_is_exported_only_if_a_paper_has_it(library, run):
    run("edit", TIDE, "key=sol-2020")
    manuscript({"main.qmd": "@sol-2020 in @fig-map"})
    result = run("export", "--cited", "main.qmd")
    assert "@misc{sol-2020," in result.out
    assert "fig-map" not in result.err
    manuscript({"main.typ": f'#let c(key) = cite(label(key))\n#c("{KILN}") #text("red")'})
    result = run("export", "--cited", "main.typ")
    assert f"@misc{{{KILN}," in result.out
    assert "red" not in result.err


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("main.tex", r"\input{gone}", "gone.tex: there is no such file"),
        ("main.tex", r"\input{image.png}", "image.png: this is an image"),
        ("main.tex", r"\input{pipe}", "pipe.tex: there is no such file"),
        ("main.tex", r"\input{\where/x}", r"\where/x: only TeX can work it out"),
        ("main.tex", r"\foreach\k in {a,b}{\cite{\k}}", r"\cite{\k}: only TeX can work it out"),
        ("main.tex", r"\def\x#1{\cite{a}\x{#1#1}}\x{a}", "the rest: its macros expand past"),
        ("main.qmd", "{{< include gone.qmd >}}", "gone.qmd: there is no such file"),
        ("main.typ", '#include "gone.typ"', "gone.typ: there is no such file"),
        ("main.typ", "It costs $5 @a", "the end: a bracket or $ is open"),
        ("main.typ", "#for name in names { include name }", "an include: its name is computed"),
    ],
)
def test_what_cannot_be_followed_is_named(name, text, message):
    os.mkfifo("pipe.tex")
    (found,) = manuscript({name: f"\n{text}", "image.png": b"\x89PNG\r\n\x1a\n\0\0"}).unfollowed
    assert found.startswith(f"{name}, line 2: cannot follow {message}")


def test_a_missing_file_is_watched():
    assert Path("gone.tex") in manuscript({"main.tex": r"\input{gone}"}).files


def test_a_chain_of_files_ends_at_the_limit():
    files = {f"{number}.tex": rf"\input{{{number + 1}}}" for number in range(60)}
    (message,) = manuscript(files).unfollowed
    assert "the limit is" in message
