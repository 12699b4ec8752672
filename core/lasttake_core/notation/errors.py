"""How much the readers accept, and why a paste or a file could not be read."""

from lasttake_core.errors import LastTakeError

MEGABYTE = 1_000_000
MAX_PASTE_CHARACTERS = MEGABYTE
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_GAMES = MAX_POSITIONS = 10_000
MAX_ENTRIES_A_GAME = 10_000
MAX_NAME_CHARACTERS = 100

# The most that a GNU BG Match ID can hold, so that whatever is read can also be written.
MAX_CUBE_EXPONENT = 15
MAX_MATCH_LENGTH = 2**15 - 1


class NotationError(LastTakeError, ValueError):
    """The only kind of error that the readers raise."""


class TooLargeError(NotationError):
    """A paste or a file is past its limit."""


class NoPositionError(NotationError):
    """The text holds no position ID."""


class MalformedIdError(NotationError):
    """The text holds a position ID that is cut off or garbled."""


class ImpossiblePositionError(NotationError):
    """A well-formed ID describes checkers, a cube or a score that no game could have."""


class UnreadableFileError(NotationError):
    """The path is missing, closed to us, or not an ordinary file."""


class EmptyFileError(NotationError):
    """The file has nothing in it."""


class NotAMatchError(NotationError):
    """The file is in none of the match formats."""


class UnsupportedVariantError(NotationError):
    """The match is of some other game than standard backgammon."""


class DamagedMatchError(NotationError):
    """The file is in a match format, but not one of its games can be read."""


def check_game_size(entries: int) -> None:
    if entries > MAX_ENTRIES_A_GAME:
        raise TooLargeError(f"A game in the file has more than {MAX_ENTRIES_A_GAME:,} moves.")
