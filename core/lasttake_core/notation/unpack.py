"""What the binary formats share: bounded decompression, and one error for any damage."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from lasttake_core.notation.errors import (
    MAX_FILE_BYTES,
    MEGABYTE,
    DamagedMatchError,
    NotationError,
    TooLargeError,
)

_ZLIB_OR_GZIP = zlib.MAX_WBITS + 32
_COMPRESSED = (b"\x78", b"\x1f\x8b")


def unpack(payload: bytes) -> tuple[bytes, bool]:
    """The payload, decompressed if need be, and whether all of it was there."""
    if not payload.startswith(_COMPRESSED):
        return payload, True
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    content = stream.decompress(payload, MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise TooLargeError(f"The file unpacks to more than {MAX_FILE_BYTES // MEGABYTE} MB.")
    return content, stream.eof


@contextmanager
def reporting_damage(program: str) -> Iterator[None]:
    """gammonview checks nothing, so damage can surface as any exception at all."""
    try:
        yield
    except NotationError:
        raise
    except Exception as error:
        raise DamagedMatchError(
            f"The {program} file is damaged or cut off. Save or download it again."
        ) from error
