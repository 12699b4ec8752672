"""Files that players may try to import, and that cannot be: each is told for what it is."""

from pathlib import PurePath

_UNPACK = "Unpack it, and import the files inside."
_PASTE = "Paste the position's ID instead."
_BY_MARK = {
    b"PK\x03\x04": f"The file is a zip archive. {_UNPACK}",
    b"\x1f\x8b": f"The file is a gzip archive. {_UNPACK}",
    b"7z\xbc\xaf": f"The file is a 7-Zip archive. {_UNPACK}",
    b"Rar!": f"The file is a RAR archive. {_UNPACK}",
    b"%PDF": f"The file is a PDF document. {_PASTE}",
    b"\x89PNG": f"The file is a picture. {_PASTE}",
    b"\xff\xd8\xff": f"The file is a picture. {_PASTE}",
    b"GIF8": f"The file is a picture. {_PASTE}",
    b"SQLite format 3": "The file is a database. To use a backup, choose Restore.",
}
# These have no mark that we know of, so their names are the only clue.
_BY_ENDING = {
    ".pos": "a Jellyfish position",
    ".gam": "a single Jellyfish game",
    ".sgg": "a GamesGrid match",
    ".tmg": "a TrueMoneyGames match",
    ".bkg": "a game of Hans Berliner's BKG",
}
NOT_BACKGAMMON = (
    "The file is not a backgammon match or position. Those are read from .mat, .txt, .sgf, .xg, "
    ".xgp, .bgf, .ogxm and .gvab files, and from zip archives of them."
)


def refusal_by_content(data: bytes) -> str | None:
    return next((words for mark, words in _BY_MARK.items() if data.startswith(mark)), None)


def refusal_by_name(name: str) -> str:
    if kind := _BY_ENDING.get(PurePath(name).suffix.lower()):
        return f"The file is named as {kind}, which is not read. GNU Backgammon can convert it."
    return NOT_BACKGAMMON
