"""Lets a long run of requests go on where it was interrupted."""

import time
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256

from readlist.desktop.files import replacing
from readlist.desktop.paths import cache_folder
from readlist.model.errors import ReadlistError
from readlist.model.progress import Progress
from readlist.sources.services import Service
from readlist.sources.web import Reply, Web

_KEPT_SECONDS = 24 * 3600


class ResumingWeb(Web):
    """Saves each reply, and answers from those that an interrupted run left in the last day."""

    def __init__(self, progress: Progress) -> None:
        super().__init__(progress)
        self._folder = cache_folder() / "replies"
        self._saved: dict[str, bytes] = {}
        with suppress(OSError):
            for path in self._folder.iterdir():
                if 0 <= time.time() - path.stat().st_mtime < _KEPT_SECONDS:
                    self._saved[path.name] = path.read_bytes()

    def get(
        self,
        service: Service,
        path: str,
        query: Mapping[str, str] | None = None,
        accept: str = "*/*",
        posted: object = None,
    ) -> Reply:
        name = sha256(repr((service.base, path, query, posted)).encode()).hexdigest()
        if name in self._saved:
            return Reply(service, service.base + path, self._saved.pop(name))
        reply = super().get(service, path, query, accept, posted)
        with suppress(OSError, ReadlistError):
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(self._folder / name) as file:
                file.write(reply.data)
        return reply

    def finish(self) -> None:
        """Forget the replies, so that the next run asks anew."""
        with suppress(OSError):
            for path in self._folder.iterdir():
                path.unlink()
