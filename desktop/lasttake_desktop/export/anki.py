"""Generated cards as an Anki package, for study on a phone."""

import hashlib
import itertools
import json
import operator
import re
import sqlite3
import tempfile
import time
import zlib
from collections.abc import Container, Iterable, Sequence
from contextlib import closing
from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import genanki

from lasttake_core.cards.answers import Answer, NumberAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import DiceGrid, Picture, Ruler, Scale, SplitBar, Table
from lasttake_core.cards.prepare import prepare
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Deck
from lasttake_core.collection import Collection
from lasttake_core.collection.problem_sets import ProblemSet
from lasttake_core.decks import my_positions
from lasttake_core.decks.catalogue import sample_cards
from lasttake_core.errors import CancelledError
from lasttake_core.feedback.answer_key import answer_key
from lasttake_core.feedback.details import in_full
from lasttake_core.notation.xgid import xgid_of
from lasttake_core.study.drill_order import DrillOrder
from lasttake_core.study.settings import Settings
from lasttake_core.wording import number
from lasttake_core.work import Call, Cancelled, OnProgress, ignore_progress, never
from lasttake_desktop.drawing.board.painter import board_png
from lasttake_desktop.drawing.board.scene import card_scene
from lasttake_desktop.widgets.rich_text import working_html

_BOARD_WIDTH = 800
# In seconds since 1970: before any export, and so before any edit to one.
_NOTE_TYPE_MADE = 1_000_000_000
_STYLE = """
.card { font-family: sans-serif; font-size: 18px; text-align: center; }
img { max-width: 100%; max-height: 60vh; }
table { margin: 0.8em auto; min-width: 14em; border-collapse: collapse; font-size: 14px; }
td, th { padding: 3px 5px; border-bottom: 1px solid #8884; }
small, caption { opacity: 0.7; font-size: 14px; }
.wide { overflow-x: auto; }
.lit { font-weight: bold; background: #0a84; }
.answer { font-size: 28px; font-weight: bold; }
"""


def _stable_id(name: str) -> int:
    """Anki finds a note type by its id. It finds a deck by its name, though each needs an id."""
    return 2**30 + zlib.crc32(name.encode()) % 2**30


class _NoteType(genanki.Model):  # type: ignore[misc]
    def to_json(self, timestamp: float, deck_id: int) -> object:
        """Anki lets a newer note type replace the player's own edits, so ours never looks new."""
        return super().to_json(_NOTE_TYPE_MADE, deck_id)


_MODEL = _NoteType(
    _stable_id("Last Take card"),
    "Last Take card",
    fields=[{"name": name} for name in ("Question", "Board", "Answer", "Working", "Marked board")],
    templates=[
        {
            "name": "Race",
            "qfmt": "{{Board}}{{Question}}",
            "afmt": '{{Marked board}}{{Question}}<hr id="answer">'
            '<div class="answer">{{Answer}}</div>{{Working}}',
        }
    ],
    css=_STYLE,
)


class Batch(NamedTuple):
    """The cards of one Anki deck."""

    id: str
    title: str
    summary: str
    cards: Iterable[Card]
    size: int
    # A set's cards keep their order, and are apart from the same positions in other decks.
    is_set: bool = False


def from_deck(deck: Deck, count: int, seed: int | None = None, call: Call = operator.call) -> Batch:
    """Saved positions are all there, each once and as it was."""
    if deck.id == my_positions.ID and deck.skills:
        request = Request(case=my_positions.AS_IT_WAS)
        cards = (call(partial(prepare, skill, 0, request)) for skill in deck.skills)
        return Batch(deck.id, deck.title, "Your own races, as they were.", cards, len(deck.skills))
    return Batch(
        deck.id, deck.title, deck.summary, sample_cards(deck, count, seed, call=call), count
    )


def from_drill(
    collection: Collection,
    name: str,
    order: DrillOrder,
    count: int,
    cancelled: Cancelled = never,
    call: Call = operator.call,
) -> Batch:
    cards = collection.practice.worksheet(order, count, cancelled, call)()
    return Batch(f"drill {name}", name, "A drill.", cards, len(cards))


def from_set(
    collection: Collection,
    chosen: ProblemSet,
    cancelled: Cancelled = never,
    call: Call = operator.call,
) -> Batch:
    cards = collection.sets.cards(chosen, cancelled, call)()
    return Batch(f"set {chosen.id}", chosen.name, "A problem set.", cards, len(cards), is_set=True)


def export_anki(
    collection: Collection,
    batches: Sequence[Batch],
    path: Path,
    on_progress: OnProgress = ignore_progress,
    cancelled: Cancelled = never,
) -> int:
    """Returns the number of notes. Needs a QGuiApplication, to draw the boards."""
    settings, met, made = collection.settings, collection.skills_in_use, itertools.count(1)
    total = sum(batch.size for batch in batches)

    def note_of(card: Card) -> genanki.Note:
        if cancelled():
            raise CancelledError
        on_progress(next(made) / (total + 1))
        return _note(card, settings, met, media)

    with collection.exporting(path) as draft, tempfile.TemporaryDirectory() as scratch:
        media, exported = Path(scratch), []
        for batch in batches:
            # In Anki two colons would make a deck within a deck.
            name, summary = f"Last Take::{re.sub(':+', ':', batch.title)}", escape(batch.summary)
            anki_deck = genanki.Deck(_stable_id(batch.id), name, summary)
            # A fact gives the same card each time.
            notes = {note.guid: note for note in map(note_of, batch.cards)}.values()
            for place, note in enumerate(notes):
                if batch.is_set:
                    note.guid, note.due = genanki.guid_for(batch.id, note.guid), place
                anki_deck.add_note(note)
            exported.append(anki_deck)
        _write_package(exported, media, draft)
    return sum(len(deck.notes) for deck in exported)


def _write_package(decks: list[genanki.Deck], scratch: Path, target: Path) -> None:
    """genanki's own writer leaves a copy of every note in the system's temporary folder."""
    images, notes = sorted(scratch.iterdir()), scratch / "collection.anki2"
    _write_notes(decks, notes)
    with ZipFile(target, "w", ZIP_DEFLATED) as package:
        package.write(notes, notes.name)
        package.writestr("media", json.dumps(dict(enumerate(image.name for image in images))))
        for place, image in enumerate(images):
            package.write(image, str(place))


def _write_notes(decks: list[genanki.Deck], path: Path) -> None:
    now = time.time()
    try:
        # Windows cannot delete an open file, and a cursor keeps it open even after its connection.
        with closing(sqlite3.connect(path)) as notes, closing(notes.cursor()) as cursor, notes:
            cursor.execute("PRAGMA synchronous = OFF")
            genanki.Package(decks).write_to_db(cursor, now, itertools.count(int(1000 * now)))
    except sqlite3.OperationalError as error:
        # A full disk, say, is then reported as it is for the pictures.
        raise OSError(str(error)) from error


def _note(card: Card, settings: Settings, met: Container[str], media: Path) -> genanki.Note:
    board, marked = (_board(card, settings, media, revealed=shown) for shown in (False, True))
    answers = (*(part.answer for part in card.lead_in), card.answer)
    answer = "<br>".join(escape(str(each)) for each in answers)
    fields = [_question(card), board, answer, _working(card, met), marked]
    # Anki updates the note that has the same guid, so that owes nothing to how a board is drawn.
    xgid = xgid_of(card.situation, card.dice) if card.situation else ""
    is_saved = card.case == my_positions.AS_IT_WAS
    guid = genanki.guid_for(*([card.skill] if is_saved else [fields[0], xgid, answer]))
    return genanki.Note(_MODEL, fields, tags=[card.skill], guid=guid)


def _question(card: Card) -> str:
    def asked(question: str, answer: Answer) -> str:
        form = (
            answer.tolerance_note if isinstance(answer, NumberAnswer) else " · ".join(answer.listed)
        )
        return f"<p>{escape(question)}<br><small>{escape(form)}</small></p>"

    givens = "<br>".join(f"{escape(g.label)}: <b>{escape(g.value)}</b>" for g in card.givens)
    return "".join(
        (
            f"<p>{givens}</p>" if givens else "",
            *(asked(part.question, part.answer) for part in card.lead_in),
            asked(card.question, card.answer),
            *map(_picture, card.aids),
        )
    )


def _working(card: Card, met: Container[str]) -> str:
    rest, key = in_full(card, met), answer_key(card, met)
    # A decision's pictures have what each answer costs.
    before, after = (key.reason, card.note and f"Note: {card.note}"), (rest.truth, *card.remarks)
    return "".join(
        (
            *(f"<p>{escape(sentence)}</p>" for sentence in before if sentence),
            working_html(key.working, 16, "gray"),
            *(f"<p>{escape(sentence)}</p>" for sentence in after if sentence),
            *map(_picture, rest.pictures),
            f"<p><small>{xgid_of(card.situation, card.dice, card.view.doubled)}</small></p>"
            if card.situation
            else "",
        )
    )


def _board(card: Card, settings: Settings, media: Path, *, revealed: bool) -> str:
    scene = card_scene(card, settings, revealed=revealed)
    if scene is None:
        return ""
    name = f"lasttake-{hashlib.sha256(repr(scene).encode()).hexdigest()[:20]}.png"
    if not (media / name).exists():
        (media / name).write_bytes(board_png(scene, _BOARD_WIDTH))
    return f'<img src="{name}">'


def _picture(picture: Picture) -> str:
    """As a table, which reads well on a narrow screen and in Anki's night mode."""
    table = _as_table(picture)

    def cell(row: int, column: int, text: str) -> str:
        return f"<td{' class=lit' * ((row, column) in table.highlights)}>{escape(text)}</td>"

    header = "".join(f"<th>{escape(text)}</th>" for text in table.header)
    rows = "".join(
        f"<tr>{''.join(cell(row, *each) for each in enumerate(cells))}</tr>"
        for row, cells in enumerate(table.rows)
    )
    caption = f"<caption>{escape(table.title)}</caption>"
    return f"<div class=wide><table>{caption}<tr>{header}</tr>{rows}</table></div>"


def _as_table(picture: Picture) -> Table:
    match picture:
        case Table():
            return picture
        case Ruler():
            return _zones(picture)
        case Scale():
            chances = (f"{stop.chance:g}%" for stop in picture.stops)
            places = zip(*(stop.places for stop in picture.stops), strict=True)
            first, *names = picture.row_labels
            rows = tuple((name, *cells) for name, cells in zip(names, places, strict=True))
            return Table((first, *chances), rows, f"{picture.title}. {picture.mark_label}.")
        case DiceGrid():
            rows = tuple(
                (str(die), *map(picture.text, values))
                for die, values in enumerate(picture.cells, 1)
            )
            return Table(("", *"123456"), rows, picture.title)
        case SplitBar():
            rows = tuple((name, number(value, 2)) for name, value in picture.parts)
            return Table((), rows, picture.title)


def _zones(ruler: Ruler) -> Table:
    zones = {ruler.label_of(action): run for action, run in ruler.zones}
    spans = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in zones.values()]
    lit = tuple((0, place) for place, run in enumerate(zones.values()) if ruler.mark in run)
    return Table(tuple(zones), (tuple(spans),), f"{ruler.pips_label}  ·  {ruler.title}", lit)
