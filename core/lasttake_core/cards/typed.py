"""Reads a number the way people type one."""

import re
import unicodedata

from msgspec import Struct

from lasttake_core.errors import LastTakeError

LONGEST_ANSWER = 40

_DASHES = dict.fromkeys(map(ord, "−‐‑‒–—﹣"), "-")
_BOUNDS = {
    "under": ("<=", "<", "≤", "under", "below", "less than"),
    "over": (">=", ">", "≥", "over", "above", "more than"),
}
_UNIT = re.compile(r"(%|per ?cent|pips?|rolls?|points?|pts?)\.?$")
_FRACTION = re.compile(r"(?:([0-9]+) +)?([0-9]+) */ *([0-9]+)")
_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")
_SPLIT = re.compile(r"[0-9] [0-9]")
_DECIMAL = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")


class UnreadableAnswerError(LastTakeError, ValueError):
    """What was typed is no answer at all, so it is not marked. The message gives the form."""


class Typed(Struct, frozen=True):
    value: float
    # "under" or "over" for an answer such as "< 4".
    bound: str = ""
    says_percent: bool = False


def read_number(text: str) -> Typed | None:
    """Read `72,5`, `72½`, `72 %`, `−4`, `43/36`, `under 4` and their like."""
    if len(text) > LONGEST_ANSWER or any(map(_is_false_digit, text)):
        return None
    if _THOUSANDS.search(text):
        raise UnreadableAnswerError("That comma could mark thousands. Use a point for decimals.")
    text = _tidied(text)
    if _SPLIT.search(text) and "/" not in text:
        raise UnreadableAnswerError(
            "There is a space inside that number. Use a point for decimals."
        )
    bound = ""
    for name, words in _BOUNDS.items():
        if word := next((word for word in words if text.startswith(word)), None):
            bound, text = name, text.removeprefix(word).strip()
    unit = _UNIT.search(text)
    text = _UNIT.sub("", text).strip().lstrip("=~≈ ")
    sign = -1 if text.startswith("-") else 1
    size = _size(text[1:].strip() if text[:1] in ("+", "-") else text)
    if size is None:
        return None
    return Typed(sign * size, bound, bool(unit and unit[1][:2] in ("%", "pe")))


def _is_false_digit(char: str) -> bool:
    """Tidying would make 72 of 7²."""
    return char.isdigit() and not char.isdecimal()


def _tidied(text: str) -> str:
    # A space keeps the whole part apart once "½" has become "1/2".
    spaced = "".join(
        f" {char}" if unicodedata.decomposition(char).startswith("<fraction>") else char
        for char in text
        if unicodedata.category(char) != "Cf"
    )
    plain = unicodedata.normalize("NFKC", spaced).translate(_DASHES).casefold()
    return " ".join(plain.replace("⁄", "/").replace(",", ".").split())


def _size(text: str) -> float | None:
    if fraction := _FRACTION.fullmatch(text):
        whole, top, bottom = (int(part or 0) for part in fraction.groups())
        return whole + top / bottom if bottom else None
    digits = text.replace(" ", "")
    return float(digits) if _DECIMAL.fullmatch(digits) else None
