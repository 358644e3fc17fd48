"""From a dump of conference abstracts to a reading list. Only what `__all__` names is public."""

import os
from typing import TYPE_CHECKING

from readlist.model.errors import ReadlistError

if TYPE_CHECKING:
    from readlist.library.api import Library
    from readlist.model.paper import Paper

__all__ = ["Library", "Paper", "ReadlistError"]

# onnxruntime and huggingface_hub report their use by default, and read these only as they load.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")


def __getattr__(name: str) -> object:
    # Every command imports this package, and should pay only for what it uses.
    from importlib import import_module

    homes = {"Library": "readlist.library.api", "Paper": "readlist.model.paper"}
    if name not in homes:
        raise AttributeError(f"module 'readlist' has no attribute {name!r}")
    return getattr(import_module(homes[name]), name)
