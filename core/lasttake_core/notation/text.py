"""Text and players' names as editors, sites and programs leave them, made plain again."""

import re

from lasttake_core.notation.errors import MAX_NAME_CHARACTERS

_INVISIBLE = re.compile("[\0\x1a\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+")
_LOOKALIKES = (
    (re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]"), " "),
    (re.compile("[\u2010-\u2012\u2212]"), "-"),
    (re.compile("\uff1a"), ":"),
)
# A rating, perhaps with the experience behind it: "Hare,1783", "Hare (1783.5/120)".
_FIGURE = r"[1-9][0-9]{2,3}(?:[.,][0-9]{1,2})?(?: ?/ ?[0-9]{1,6})?"
_RATING = re.compile(rf"(?<=\S) ?(?:, ?{_FIGURE}|\({_FIGURE}\)|\[{_FIGURE}\])\Z")


def plain(text: str) -> str:
    """Without invisible characters, and with ordinary spaces, hyphens and colons."""
    text = _INVISIBLE.sub("", text)
    for lookalike, ordinary in _LOOKALIKES:
        text = lookalike.sub(ordinary, text)
    return text


def without_rating(name: str) -> str:
    return _RATING.sub("", name)


def players_from(names: tuple[str, str]) -> tuple[str, str]:
    """Numbers are kept where they are all that tells the two apart."""
    first, second = _tidy(names[0]) or "Player 1", _tidy(names[1]) or "Player 2"
    bare = without_rating(first), without_rating(second)
    return (first, second) if bare[0] == bare[1] else bare


def _tidy(name: str) -> str:
    # XG keeps an emoji as two surrogates, which no text file or database would accept.
    name = name.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    name = " ".join(name.split())[:MAX_NAME_CHARACTERS]
    return "".join(filter(str.isprintable, name)).strip()
