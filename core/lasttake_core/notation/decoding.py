"""A file's bytes as text."""

from charset_normalizer import from_bytes

# A few names are too little evidence to choose among every encoding there is.
_ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp1251", "cp932"),
]
# The players are named at the top. The moves below would only drown them out.
_HEADING_BYTES = 384
# Moves look like noise and like no language: neither may rule an encoding in or out.
_MOST_NOISE, _LEAST_LIKENESS = 1.0, 0.6


def decode(data: bytes) -> str | None:
    """None where the bytes are not text."""
    best = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=_HEADING_BYTES,
        threshold=_MOST_NOISE,
        language_threshold=_LEAST_LIKENESS,
    ).best()
    return None if best is None else str(best)
