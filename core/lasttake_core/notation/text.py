"""Text as editors and web pages leave it, made plain again."""

import re

_INVISIBLE = re.compile("[\0\x1a\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+")
_LOOKALIKES = (
    (re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]"), " "),
    (re.compile("[\u2010-\u2012\u2212]"), "-"),
    (re.compile("\uff1a"), ":"),
)


def plain(text: str) -> str:
    """Without invisible characters, and with ordinary spaces, hyphens and colons."""
    text = _INVISIBLE.sub("", text)
    for lookalike, ordinary in _LOOKALIKES:
        text = lookalike.sub(ordinary, text)
    return text
