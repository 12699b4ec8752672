"""Text files that hold positions: a program's export of one, or a list of IDs."""

import re

from lasttake_core.notation.errors import NoPositionError, NotAMatchError, TooLargeError
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.limits import MAX_PASTE_CHARACTERS, MAX_POSITIONS
from lasttake_core.notation.paste import read_posed

_XGID_LINE = re.compile(r"^.{0,200}?XGID[=:].*", re.MULTILINE | re.IGNORECASE)
_DIAGRAM = re.compile(r"GNU Backgammon {1,4}Position ID")


def positions_in(text: str) -> tuple[Posed, ...]:
    """Each XGID, or else the one position in any other form. Empty where there is none."""
    if len(text) > MAX_PASTE_CHARACTERS:
        return ()
    lines = _XGID_LINE.findall(text)
    if len(lines) > MAX_POSITIONS:
        raise TooLargeError(f"The file has more than {MAX_POSITIONS:,} positions.")
    if not lines and len(_DIAGRAM.findall(text)) > 1:
        raise NotAMatchError(
            "The file is GNU Backgammon's printout of a game or a match. Save it as .sgf instead."
        )
    try:
        return tuple(dict.fromkeys(map(read_posed, lines if len(lines) > 1 else [text])))
    except NoPositionError:
        return ()
