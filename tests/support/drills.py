"""Drills ordered at random, as a player might."""

from lasttake_core.decks.curriculum import DECKS
from lasttake_core.position import Player, Stakes
from lasttake_core.study.drill_order import DrillOrder

AT_A_SCORE = [deck for deck in DECKS if deck.id in ("over-the-board", "match-score")]


def random_order(rng, length=6):
    play = rng.choice(list(Stakes))
    decks = rng.sample(AT_A_SCORE if play is Stakes.MATCH else DECKS, rng.randint(1, 2))
    skills = [skill.id for deck in decks for skill in deck.skills]
    low, yours, theirs = rng.randint(5, 120), rng.randint(1, 9), rng.randint(1, 9)
    return DrillOrder(
        tuple(rng.choice((skills, rng.sample(skills, 2)))),
        stakes=play,
        yours=(yours, yours + rng.choice((0, 0, 3))),
        theirs=(theirs, theirs + rng.choice((0, 0, 3))),
        cube=rng.choice((None, None, 1, 2, 4)),
        pips=rng.choice((None, (low, low + rng.choice((5, 20, 40))))),
        side=rng.choice((None, None, *Player)),
        length=length,
    )
