"""Downloads the embedding model from Hugging Face."""

import logging
from typing import Any

from huggingface_hub import hf_hub_download
from huggingface_hub.utils.tqdm import tqdm

from readlist.desktop import model_files
from readlist.model.errors import CancelledError, ModelError
from readlist.model.progress import Progress


def download(progress: Progress) -> None:
    if model_files.is_offline():
        raise ModelError("The embedding model cannot be downloaded while READLIST_OFFLINE is set.")

    total, finished, furthest = model_files.MEGABYTES * 1000, 0, 0

    class Reporter(tqdm):
        """A Xet download has a bar for the bytes received and one for those written."""

        def __init__(self, **options: Any) -> None:
            self._done, self._size = options.get("initial", 0), options.get("total") or 0
            super().__init__(disable=True)  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            nonlocal furthest
            self._done += int(n or 0)
            furthest = max(furthest, finished + min(self._done, self._size or self._done))
            progress("Downloading the model (KB)", min(furthest // 1000, total), total)

    # The client would write its retries to the terminal that the app draws on.
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    for name in model_files.DIGESTS:
        try:
            hf_hub_download(
                model_files.REPOSITORY,
                name,
                revision=model_files.REVISION,
                local_dir=model_files.folder(),
                force_download=(model_files.folder() / name).exists(),
                token=False,
                tqdm_class=Reporter,
            )
        except CancelledError:
            raise
        except Exception as error:  # The client passes on the errors of several libraries.
            reason = str(error.__cause__ or error).partition("\n")[0].rstrip(".")
            raise ModelError(
                f"The embedding model could not be downloaded from huggingface.co: {reason}."
            ) from error
        finished = furthest
