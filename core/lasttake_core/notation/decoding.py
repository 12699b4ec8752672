"""A file's bytes as text."""

from charset_normalizer import from_bytes

_GUESSES = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp932": "Shift-JIS (Japanese)",
}
# A few names are too little evidence to choose among every encoding there is.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", *_GUESSES]
# The players are named at the top. The moves below would only drown them out.
_HEADING_BYTES = 384
# Moves look like noise and like no language: neither may rule an encoding in or out.
_MOST_NOISE, _LEAST_LIKENESS = 1.0, 0.6


def decode(data: bytes) -> tuple[str, str] | None:
    """The text, and the name of its encoding if that is a guess. None where it is no text."""
    readings = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=_HEADING_BYTES,
        threshold=_MOST_NOISE,
        language_threshold=_LEAST_LIKENESS,
    )
    # Text that reads as UTF-8 is that, however like some language another reading looks.
    best = min(readings, key=lambda each: each.encoding != "utf_8" or b"\0" in data, default=None)
    return None if best is None else (str(best), _GUESSES.get(best.encoding, ""))
