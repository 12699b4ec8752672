"""How much the readers accept. Each limit is far above real use."""

from lasttake_core.notation.errors import TooLargeError

MEGABYTE = 1_000_000
MAX_PASTE_CHARACTERS = MEGABYTE
MAX_FILE_BYTES = 50 * MEGABYTE
MAX_GAMES = MAX_POSITIONS = 10_000
MAX_ENTRIES_A_GAME = 10_000
MAX_NAME_CHARACTERS = 100

# The most that a GNU BG Match ID can hold, so that whatever is read can also be written.
MAX_CUBE_EXPONENT = 15
MAX_MATCH_LENGTH = 2**15 - 1


def check_game_size(entries: int) -> None:
    if entries > MAX_ENTRIES_A_GAME:
        raise TooLargeError(f"A game in the file has more than {MAX_ENTRIES_A_GAME:,} moves.")
