"""Comparing names. Apart from `players`, so that using it loads no reader of match files."""

import unicodedata


def name_key(name: str) -> str:
    """Sites differ in case, spacing and how they encode an accent."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
