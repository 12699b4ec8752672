"""Lessons and crib sheets: Markdown files, with figures and examples computed here."""

import re
import tomllib
from collections.abc import Container
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.card import Card
from lasttake_core.cards.pictures import Picture, Table
from lasttake_core.cards.skill import Deck, Figures, Skill
from lasttake_core.decks.shared.examples import any_card
from lasttake_resources import resource

CRIB = "crib"
_ON_A_TRACK = re.compile(r"<!-- (\S+) -->\n(.*?)<!-- end -->\n", re.DOTALL)
_FIGURE = re.compile(r"\{\{(.+)\}\}")


class Lesson(Struct, frozen=True):
    title: str
    # Markdown paragraphs and pictures, in order.
    blocks: tuple[str | Picture, ...]
    example: Card | None = None


def lesson_for(deck: Deck, skill: Skill) -> Lesson:
    example = deck.examples.get(skill.name, any_card)(skill)
    return replace(read_lesson(deck, skill.lesson.partition("/")[2]), example=example)


def rule_line(skill_id: str) -> str:
    """What a skill teaches, in one line. A fact and a saved position have none."""
    deck, _, name = skill_id.partition(".")
    return _rule_lines().get(deck, {}).get(name, "")


@cache
def _rule_lines() -> dict[str, dict[str, str]]:
    return tomllib.loads(resource("lessons", "rules.toml").read_text(encoding="utf-8"))


def read_lesson(deck: Deck, name: str, tracks_off: Container[str] = ()) -> Lesson:
    """A lesson file, without an example, and without its parts on these tracks."""
    text = resource("lessons", deck.id, f"{name}.md").read_text(encoding="utf-8")
    text = _ON_A_TRACK.sub(lambda part: "" if part[1] in tracks_off else part[2], text)
    return parse_lesson(text, deck.figures)


def parse_lesson(text: str, figures: Figures) -> Lesson:
    title, *paragraphs = re.split(r"\n\s*\n", text.strip())
    return Lesson(title.lstrip("# "), tuple(_block(each, figures) for each in paragraphs))


def _block(paragraph: str, figures: Figures) -> str | Picture:
    if figure := _FIGURE.fullmatch(paragraph):
        return figures[figure[1]]()
    if not paragraph.startswith("|"):
        return paragraph
    header, _rule, *rows = (
        tuple(cell.strip() for cell in line.strip()[1:-1].split("|"))
        for line in paragraph.splitlines()
    )
    return Table(header, tuple(rows))
