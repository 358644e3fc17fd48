"""Undoes gzip and xz."""

import gzip
import io
import lzma
import zlib

from readlist.readers import limits

_CHUNK = 4 << 20


def unpacked(data: bytes) -> bytes:
    """Other data comes back as it is. Raises ValueError with the cause."""
    if data.startswith(b"\x1f\x8b"):
        return _read_all(gzip.GzipFile(fileobj=io.BytesIO(data)), "gzip")
    if data.startswith(b"\xfd7zXZ\x00"):
        return _read_all(lzma.LZMAFile(io.BytesIO(data)), "xz")
    return data


def _read_all(packed: io.BufferedIOBase, kind: str) -> bytes:
    whole = io.BytesIO()
    try:
        with packed:
            while chunk := packed.read(_CHUNK):
                if whole.tell() + len(chunk) > limits.BYTES:
                    raise ValueError(f"unpacked, it is {limits.TOO_LARGE}")
                whole.write(chunk)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise ValueError(f"this {kind} file is damaged or cut off") from error
    return whole.getvalue()
