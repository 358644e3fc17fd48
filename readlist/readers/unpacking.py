"""Decompresses gzip and xz."""

import gzip
import io
import lzma
import zlib

from readlist.desktop.files import read_up_to
from readlist.readers import limits


def unpacked(data: bytes) -> bytes:
    """Decompress gzip or xz data, and return other data unchanged. Raise ValueError on a fault."""
    for kind, signature, module in (("gzip", b"\x1f\x8b", gzip), ("xz", b"\xfd7zXZ\x00", lzma)):
        if data.startswith(signature):
            try:
                with module.open(io.BytesIO(data)) as packed:
                    data = read_up_to(packed, limits.BYTES)
            except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
                raise ValueError(f"this {kind} file is damaged or cut off") from error
            if len(data) > limits.BYTES:
                raise ValueError(f"unpacked, it is {limits.TOO_LARGE}")
    return data
