"""Lessons and crib sheets: Markdown files, whose figures are computed by their deck."""

import re
import tomllib
from collections.abc import Callable, Container, Mapping
from functools import cache
from typing import Any

from msgspec import Struct

from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Picture, Table
from lasttake_resources import resource

# What a deck's lessons can call up with `{{name}}`.
LessonFigures = Mapping[str, Callable[[], Picture]]

_FILE = re.compile(r"(?:\+\+\+\n(?P<front>.*?)\+\+\+\n+)?# (?P<title>.*?)\n(?P<body>.*)", re.DOTALL)
_ON_A_TRACK = re.compile(r"<!-- (\S+) -->\n(.*?)<!-- end -->\n", re.DOTALL)
_FIGURE = re.compile(r"\{\{(.+)\}\}")


class Lesson(Struct, frozen=True):
    title: str
    # Markdown paragraphs and pictures, in order.
    blocks: tuple[str | Picture, ...]
    example: Card | None = None


def lesson_text(lesson_id: str) -> str:
    """The id is `deck/name`."""
    return resource("lessons", *f"{lesson_id}.md".split("/")).read_text(encoding="utf-8")


@cache
def front_matter(lesson_id: str) -> dict[str, Any]:
    """The TOML between the lesson's `+++` lines. Its `title` is by default the heading."""
    parts = _parts(lesson_text(lesson_id))
    return {"title": parts["title"], **tomllib.loads(parts["front"] or "")}


def parse_lesson(text: str, figures: LessonFigures, tracks_off: Container[str] = ()) -> Lesson:
    """Without an example, and without its parts on these tracks."""
    parts = _parts(text)
    body = _ON_A_TRACK.sub(lambda part: "" if part[1] in tracks_off else part[2], parts["body"])
    paragraphs = re.split(r"\n\s*\n", body.strip())
    return Lesson(parts["title"], tuple(_block(each, figures) for each in paragraphs))


def _parts(text: str) -> re.Match[str]:
    parts = _FILE.fullmatch(text)
    assert parts, "A lesson begins with a # heading."
    return parts


def _block(paragraph: str, figures: LessonFigures) -> str | Picture:
    if figure := _FIGURE.fullmatch(paragraph):
        return figures[figure[1]]()
    if not paragraph.startswith("|"):
        return paragraph
    header, _rule, *rows = (
        tuple(cell.strip() for cell in line.strip()[1:-1].split("|"))
        for line in paragraph.splitlines()
    )
    return Table(header, tuple(rows))
