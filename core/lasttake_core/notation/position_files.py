"""Text files that hold positions: a program's export of one, or a list of IDs in any layout."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from lasttake_core.notation.errors import (
    MAX_PASTE_CHARACTERS,
    MAX_POSITIONS,
    NoPositionError,
    NotAMatchError,
    NotationError,
    TooLargeError,
)
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.gnubg_id import is_likely_match_id
from lasttake_core.notation.paste import read_posed
from lasttake_core.notation.position_lines import FIBS_LINE, SNOWIE_TEXT

_LETTER = r"[^\s,;|\"'`<>()\[\]“”*]"
_WORD = re.compile(
    rf"(?<!{_LETTER})(?:(?P<line>{FIBS_LINE.pattern}|{SNOWIE_TEXT.pattern})"
    rf"|(?i:(?P<label>position|match)[-_ ]?id[ \t*]{{0,8}}[:=][ \t*`]{{0,8}})"
    rf"(?P<labelled>[A-Za-z0-9+/]{{1,40}}+)(?!:[A-Za-z0-9+/])"
    rf"|(?={_LETTER}{{0,400}}?(?:[:%]|AA|--)|{_LETTER}{{13}}[AQgw]){_LETTER}{{6,400}}+)"
)
_WHOLE_ID = re.compile(
    r"(?i:xgid|ogid)(?:[=:]|%3[AD]).|--.*[:%]|:[NWBD?][0-9]|(?:AA.*[:%]|[:%].*AA)"
    r"|[-A-Pa-p]{20}:-?[0-9]|^(?=.*[a-p])[0-9a-p]{2,15}:[0-9a-p]*(?::[NWBD]?)?$"
    r"|^[A-Za-z0-9+/]{14}:|:[A-Za-z0-9+/]{14}$|^-[-A-P]*[A-P]-[-A-Pa-p]*$"
)
_POSITION_ID = re.compile(r"(?![A-Z]?[a-z]+$)[A-Za-z0-9+/]{13}[AQgw]")
_PIECE_OF_AN_ID = re.compile(r"[A-Za-z0-9+/]*AA[A-Za-z0-9+/]*")
_XGID_BOARD = re.compile(r"(?i:xgid)|[-A-Pa-p]{20}:-?[0-9]")
_NEARBY = 100
_PRINTOUT = re.compile(r"^Move number +[0-9]+:", re.MULTILINE)
_MOST_WARNINGS = 20
_CUT_OFF = "The ID is cut off or garbled."


class _Kind(Enum):
    WHOLE = auto()
    # GNU Backgammon's two IDs, where no colon joins them.
    POSITION = auto()
    MATCH = auto()


class _Span(NamedTuple):
    kind: _Kind
    start: int
    end: int
    is_labelled: bool = False


class Listed(NamedTuple):
    positions: tuple[Posed, ...] = ()
    # A sentence for each ID that could not be read.
    warnings: tuple[str, ...] = ()


def positions_in(text: str) -> Listed:
    """Every position, once. A bad ID costs only itself, unless there is no good one."""
    spans = list(islice(_paired(_spans(text)), MAX_POSITIONS + 1))
    if len(spans) > MAX_POSITIONS:
        if not _read(text, spans[:_MOST_WARNINGS])[0]:
            return Listed()
        raise TooLargeError(f"The file has more than {MAX_POSITIONS:,} positions.")
    positions, faults = _read(text, spans)
    if len(positions) > 1 and _PRINTOUT.search(text) and "XGID" not in text:
        raise NotAMatchError(
            "The file is GNU Backgammon's printout of a game or a match. Save it as .sgf instead."
        )
    if not positions and len(text) <= MAX_PASTE_CHARACTERS:
        with suppress(NoPositionError):
            return Listed((read_posed(text),))
    warnings = [
        f"Line {text.count(chr(10), 0, start) + 1}: {fault}"
        for start, fault in faults[:_MOST_WARNINGS]
    ]
    if faults[_MOST_WARNINGS:]:
        warnings.append(f"In all, {len(faults):,} IDs cannot be read.")
    return Listed(tuple(dict.fromkeys(positions)), tuple(warnings))


def _spans(text: str) -> Iterator[_Span]:
    """Whatever looks like an ID, or like what is left of one."""
    for found in _WORD.finditer(text):
        word = found[0].rstrip(".=")
        if found["label"]:
            kind = _Kind.MATCH if found["label"].lower() == "match" else _Kind.POSITION
            yield _Span(kind, *found.span(), is_labelled=True)
        elif found["line"] or _WHOLE_ID.search(word):
            yield _Span(_Kind.WHOLE, *found.span())
        elif _POSITION_ID.fullmatch(word):
            yield _Span(_Kind.POSITION, *found.span())
        elif _PIECE_OF_AN_ID.fullmatch(word):
            kind = _Kind.MATCH if is_likely_match_id(word) else _Kind.POSITION
            yield _Span(kind, *found.span())


def _paired(spans: Iterator[_Span]) -> Iterator[_Span]:
    """A Position ID and the Match ID next to it, in either order, become one span."""
    waiting: _Span | None = None
    for span in spans:
        is_near = waiting and span.start - waiting.end < _NEARBY
        if waiting and is_near and {waiting.kind, span.kind} == {_Kind.POSITION, _Kind.MATCH}:
            span = _Span(_Kind.WHOLE, waiting.start, span.end)
        elif waiting:
            yield waiting
        waiting = span
    if waiting:
        yield waiting


def _read(text: str, spans: list[_Span]) -> tuple[list[Posed], list[tuple[int, str]]]:
    """The positions, and where each fault is with its cause."""
    read: list[tuple[_Span, Posed | NotationError]] = []
    for place, span in enumerate(spans):
        outcome = _outcome(text, spans, place, place)
        # Two faults in a row may be the halves of one ID that mail has wrapped.
        both_fail = read and not (isinstance(outcome, Posed) or isinstance(read[-1][1], Posed))
        if both_fail and isinstance(whole := _outcome(text, spans, place - 1, place), Posed):
            span, outcome = span._replace(start=read.pop()[0].start), whole
        read.append((span, outcome))
    meant = [(span, outcome) for span, outcome in read if _is_meant(text, span, outcome)]
    found = [(span, outcome) for span, outcome in meant if isinstance(outcome, Posed)]
    # Some programs give a position in two formats, of which the XGID says more.
    in_xgids = {posed.situation.position for span, posed in found if _is_xgid(text, span)}
    positions = [
        posed
        for span, posed in found
        if _is_xgid(text, span) or posed.situation.position not in in_xgids
    ]
    faults = [
        (span.start, _CUT_OFF if isinstance(outcome, NoPositionError) else str(outcome))
        for span, outcome in meant
        if not isinstance(outcome, Posed)
    ]
    return positions, faults


def _outcome(text: str, spans: list[_Span], first: int, last: int) -> Posed | NotationError:
    """Reads these spans as one ID. The words around them may be wrapped pieces of it."""
    start, end = spans[first].start, spans[last].end
    if spans[first].kind is _Kind.WHOLE:
        start = max(start - _NEARBY, spans[first - 1].end if first else 0)
        end = min(end + _NEARBY, spans[last + 1].start if spans[last + 1 : last + 2] else len(text))
    try:
        return read_posed(text[start:end])
    except NotationError as error:
        return error


def _is_meant(text: str, span: _Span, outcome: Posed | NotationError) -> bool:
    """A word can look like an ID by chance, but seldom one with a line to itself."""
    if span.is_labelled or (span.kind is _Kind.WHOLE and not isinstance(outcome, NoPositionError)):
        return True
    before = text[max(span.start - _NEARBY, 0) : span.start].rpartition("\n")[2]
    after = text[span.end : span.end + _NEARBY].partition("\n")[0]
    is_alone = not re.search("[A-Za-z]", before + after)
    word = text[span.start : span.end]
    is_whole = isinstance(outcome, Posed) or (span.kind is _Kind.WHOLE and "://" not in word)
    return is_alone or (is_whole and "AA" in word)


def _is_xgid(text: str, span: _Span) -> bool:
    return bool(_XGID_BOARD.search(text, span.start, span.end))
