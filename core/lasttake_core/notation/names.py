"""Players' names, as sites and programs write them."""

import re

from lasttake_core.notation.limits import MAX_NAME_CHARACTERS

# A rating, perhaps with the experience behind it: "Hare,1783", "Hare (1783.5/120)".
_FIGURE = r"[1-9][0-9]{2,3}(?:[.,][0-9]{1,2})?(?: ?/ ?[0-9]{1,6})?"
_RATING = re.compile(rf"(?<=\S) ?(?:, ?{_FIGURE}|\({_FIGURE}\)|\[{_FIGURE}\])\Z")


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
