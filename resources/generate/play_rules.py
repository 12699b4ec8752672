"""Writes tables/play_rules.json: what each rule and habit of checker play is worth.

The rolls are those from which a skill's cards are picked, but all of them that leave a choice.
"Right" is the share of rolls on which a way loses less than the allowance, for money.
"""

import json
from contextlib import suppress
from random import Random
from statistics import fmean

from lasttake_core.backgammon.truth import PLAY_ALLOWANCE
from lasttake_core.cards.request import ANY
from lasttake_core.cards.skill import NoCardError
from lasttake_core.decks.checker_play.topics import TOPICS, priced_choice
from lasttake_core.position import Situation
from lasttake_core.solver import price_plays
from lasttake_resources import resource

ROLLS = 500


def measure(name, topic):
    rng, losses = Random(name), []
    while len(losses) < ROLLS:
        with suppress(NoCardError):
            race, roll = topic.draw(rng, ANY)
            ranked = price_plays(Situation(race), roll)
            if ranked[-1].loss >= PLAY_ALLOWANCE:
                ways = (topic.rule, *topic.habits)
                losses.append([priced_choice(way, ranked).loss for way in ways])
    ways = [
        (round(fmean(loss < PLAY_ALLOWANCE for loss in own), 3), round(fmean(own), 5))
        for own in zip(*losses, strict=True)
    ]
    return {"rolls": ROLLS, "ways": ways}


def main() -> None:
    lines = (f'"{name}": {json.dumps(measure(name, topic))}' for name, topic in TOPICS.items())
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    resource("tables", "play_rules.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
