"""The grammar of the command line."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from lasttake_core import __version__

MOST_CARDS = 100_000
# As in core, which is too slow to import here.
_MOST_AWAY, _MOST_PIPS, _GAMES = 25, 375, 1296
_DEFAULTS = {"handler": "window:open_window", "data_dir": None}
_ALIASES = {"analyse": ("analyze",)}
_BARE_XGID = re.compile(r"-[-A-Za-z]*:-?\d")


def parse(argv: Sequence[str]) -> Namespace:
    if not argv:
        return Namespace(**_DEFAULTS)
    # An XGID without its prefix starts with a dash. A space in front keeps it from being an option.
    return build_parser().parse_args([f" {a}" if _BARE_XGID.match(a) else a for a in argv])


def _whole(lowest: int, highest: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.strip().isdecimal() or not lowest <= int(text) <= highest:
            raise ArgumentTypeError(f"give a whole number from {lowest} to {highest}, not {text!r}")
        return int(text)

    return whole_number


_count = _whole(1, MOST_CARDS)


def _path(text: str) -> Path:
    if not text:
        raise ArgumentTypeError("the path is empty")
    return Path(text).expanduser() if text.startswith("~/") else Path(text)


def _add_card_options(cards: ArgumentParser) -> None:
    add = cards.add_argument
    add("deck", metavar="DECK")
    add("--count", type=_count, default=5, metavar="N", help="how many (5)")
    add("--seed", type=int, metavar="S", help="the same seed gives the same cards")
    add("--skill", default="", metavar="ID", help="of this skill only")
    add(
        "--away",
        type=_whole(1, _MOST_AWAY),
        nargs=2,
        metavar=("ROLLER", "OPPONENT"),
        help="at this score; 1-away is after the Crawford game",
    )
    add("--cube", type=_count, metavar="N", help="before the double; above 1 it is the roller's")
    add(
        "--pips",
        type=_whole(1, _MOST_PIPS),
        nargs=2,
        metavar=("LOW", "HIGH"),
        help="bounds for the roller's count",
    )


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="lasttake",
        description="Learn to judge a backgammon race. With no command, opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"lasttake {__version__}")
    parser.add_argument("--data-dir", type=_path, metavar="DIR", help="keep all progress here")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    parser.set_defaults(**_DEFAULTS)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, handler: str, summary: str, within: Any = commands) -> ArgumentParser:
        added: ArgumentParser = within.add_parser(
            name, aliases=_ALIASES.get(name, ()), help=summary, description=summary
        )
        added.add_argument("--data-dir", type=_path, default=SUPPRESS, help=SUPPRESS)
        added.add_argument("--json", action="store_true", default=SUPPRESS, help="print JSON")
        added.set_defaults(handler=handler)
        return added

    command("decks", "cards:list_decks", "list the decks and their skills")
    _add_card_options(command("cards", "cards:print_cards", "print freshly generated cards"))

    analyse = command("analyse", "analyse:analyse", "every formula's working, and the verdict")
    analyse.add_argument(
        "--by-score", type=_whole(2, _MOST_AWAY), metavar="N", help="at every score up to N-away"
    )
    analyse.add_argument("--by-pip", action="store_true", help="at the opponent's nearby counts")
    wastage = command("wastage", "positions:wastage", "pips lost to blocks, hits and the bear-off")
    wastage.add_argument("--play-out", action="store_true", help="play games to find the totals")
    wastage.add_argument(
        "--games",
        type=_whole(36, MOST_CARDS),
        default=_GAMES,
        metavar="N",
        help=f"how many ({_GAMES})",
    )
    plays = command("plays", "plays:plays", "every legal play of an ID's dice, best first")
    for texts in (analyse, plays, wastage):
        texts.add_argument("texts", nargs="+", metavar="TEXT", help="an XGID, GNU BG ID or OGID")

    matches = command("import", "matches:import_files", "turn your race errors into cards")
    matches.add_argument("files", nargs="+", metavar="FILE", help="a match, a set, or a folder")
    matches.add_argument("--dry-run", action="store_true", help="read, but store nothing")
    matches.add_argument(
        "--player", action="append", default=[], metavar="NAME", help="who you are; remembered"
    )
    matches.add_argument(
        "--with-cube", action="store_true", help="judge the cube even where nobody ever doubles"
    )
    matches.add_argument(
        "--replace", action="store_true", help="a set replaces the imported one of its name"
    )

    stats = command("stats", "data:print_stats", "what the Progress screen shows")
    stats.add_argument("--deck", default="", help="for this deck only")
    stats.add_argument("--days", type=_count, default=0, metavar="N", help="for the last N days")
    command("backup", "data:back_up", "copy your progress to a file").add_argument(
        "path", type=_path, metavar="PATH"
    )
    command("restore", "data:restore", "replace your progress with a backup").add_argument(
        "path", type=_path, metavar="PATH"
    )

    command("merge", "data:merge", "join another computer's progress to yours").add_argument(
        "path", type=_path, metavar="PATH"
    )
    formats = command("export", "", "export answers or cards").add_subparsers(
        metavar="FORMAT", required=True
    )
    csv = command("csv", "data:export_csv", "the review log, for a spreadsheet", formats)
    csv.add_argument("path", type=_path, metavar="PATH")
    csv.add_argument("--decimal-comma", action="store_true", help="write 1,5 and use semicolons")
    anki = command("anki", "window:export_anki", "generated cards, for Anki", formats)
    anki.add_argument("path", type=_path, metavar="PATH")
    anki.add_argument("--deck", action="append", default=[], help="this deck (default: all)")
    anki.add_argument("--drill", action="append", default=[], metavar="NAME", help="a kept drill")
    anki.add_argument("--set", action="append", default=[], metavar="NAME", help="a problem set")
    anki.add_argument("--count", type=_count, default=20, metavar="N", help="cards of each (20)")
    anki.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same cards")
    text = command("set", "data:export_set", "a problem set, for someone to import", formats)
    text.add_argument("name", metavar="NAME")
    text.add_argument("path", type=_path, metavar="PATH")
    for each in (anki, text):
        each.add_argument("--no-notes", action="store_true", help="leave a set's notes out")

    command("self-test", "window:self_test", "answer cards and play a race in the real window")
    return parser
