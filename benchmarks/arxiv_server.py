"""Answers as arXiv's API, RSS and OAI-PMH are documented to. The tests use it too."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from html import escape
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

_NO_RECORDS = '<error code="noRecordsMatch"/>'


@dataclass
class Preprint:
    id: str
    submitted: datetime
    title: str
    abstract: str
    categories: tuple[str, ...] = ("cs.LG",)
    authors: tuple[str, ...] = ("Ada Byron",)
    version: int = 1
    comment: str = ""
    announced: datetime | None = None
    """When this version was announced, if that was long after the first was submitted."""

    def as_item(self) -> str:
        kind = "new" if self.version == 1 else "replace"
        return (
            f"<item><title>{escape(self.title)}</title><guid>oai:arXiv.org:{self.id}</guid>"
            f"<description>arXiv:{self.id}v{self.version} Announce Type: {kind}\n"
            f"Abstract: {escape(self.abstract)}</description></item>"
        )

    def as_entry(self) -> str:
        authors = "".join(f"<author><name>{escape(name)}</name></author>" for name in self.authors)
        return (
            f"<entry><id>http://arxiv.org/abs/{self.id}v{self.version}</id>"
            f"<published>{self.submitted:%Y-%m-%dT%H:%M:%SZ}</published>"
            f"<title>{escape(self.title)}</title><summary>{escape(self.abstract)}</summary>"
            f"{authors}<arxiv:comment>{self.comment}</arxiv:comment></entry>"
        )


@dataclass
class Arxiv:
    papers: list[Preprint] = field(default_factory=list)
    longest_page: int = 2000

    def answer(self, query: dict[str, str]) -> str:
        search, start = query.get("search_query", ""), int(query.get("start", 0))
        found = self.papers
        if "id_list" in query:
            found = [paper for paper in found if paper.id in query["id_list"].split(",")]
        if category := re.search(r"cat:([\w.-]+)", search):
            found = [paper for paper in found if category[1] in paper.categories]
        if days := re.search(r"submittedDate:\[(\d+) TO (\d+)\]", search):
            found = [
                paper for paper in found if days[1] <= f"{paper.submitted:%Y%m%d%H%M}" <= days[2]
            ]
        if phrase := re.search(r'(?:ti|abs):"(.*)"', search):
            found = [paper for paper in found if phrase[1] in f"{paper.title} {paper.abstract}"]
        page = found[start:][: min(int(query["max_results"]), self.longest_page)]
        return (
            '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"'
            ' xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
            f"<opensearch:totalResults>{len(found)}</opensearch:totalResults>"
            f"{''.join(paper.as_entry() for paper in page)}</feed>"
        )

    def daily(self, category: str) -> str:
        """Return the RSS feed, which has only the last day's announcement."""
        papers = self._announced(category, datetime.now(UTC) - timedelta(days=1))
        return f"<rss><channel>{''.join(paper.as_item() for paper in papers)}</channel></rss>"

    def harvest(self, query: dict[str, str]) -> str:
        """Answer OAI-PMH's ListIdentifiers."""
        token = query.get("resumptionToken") or f"{query['set']}&{query['from']}&0"
        category, day, start = token.split("&")
        since, end = datetime.fromisoformat(f"{day}T00:00Z"), int(start) + self.longest_page
        papers = self._announced(category.partition(":")[2].replace(":", "."), since)
        parts = [
            f"<header><identifier>oai:arXiv.org:{paper.id}</identifier></header>"
            for paper in papers[int(start) : end]
        ]
        if end < len(papers):
            parts.append(f"<resumptionToken>{category}&amp;{day}&amp;{end}</resumptionToken>")
        return f"<OAI-PMH>{''.join(parts) or _NO_RECORDS}</OAI-PMH>"

    def _announced(self, category: str, since: datetime) -> list[Preprint]:
        papers = (paper for paper in self.papers if category in paper.categories)
        return [paper for paper in papers if (paper.announced or paper.submitted) >= since]

    def reply(self, path: str, query: dict[str, str]) -> str:
        if path.startswith("/rss/"):
            return self.daily(path.removeprefix("/rss/"))
        return self.harvest(query) if path == "/oai" else self.answer(query)

    def serve(self) -> str:
        """Answer on loopback until the program ends, and return the address."""
        reply = self.reply

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.send_response_only(200)
                self.end_headers()
                address = urlsplit(self.path)
                self.wfile.write(reply(address.path, dict(parse_qsl(address.query))).encode())

        server = HTTPServer(("127.0.0.1", 0), Handler)
        Thread(target=server.serve_forever, daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"
