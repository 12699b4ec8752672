"""Puts the formulas' working, which speaks of the roller, in the words of the learner's side."""

import dataclasses

from lasttake_core.cards.value import Player
from lasttake_core.step import Step

_CHANCE = ("Your chance", "Opponent's chance")
_BY_PIPS = ("Your count by pips", "Opponent's count by pips")
_BY_ROLLS = ("Your count by rolls, the larger", "Opponent's count by rolls, the larger")


def _either(label: str) -> tuple[str, str]:
    return label, label


# By step: its label when you are on roll, and when your opponent is.
_LABELS = {
    "trice.tenth": (
        "A tenth of your count, rounded down",
        "A tenth of your opponent's count, rounded down",
    ),
    "trice.less-five": ("Your count less 5", "Opponent's count less 5"),
    "race.lead": ("Your lead", "Opponent's lead"),
    "race.swapped-lead": ("Opponent's lead then", "Your lead then"),
    "rules-20-10.even-race": _CHANCE,
    "rules-20-10.close-race": _CHANCE,
    "rules-20-10.after-a-roll": (
        "Your count after an average roll",
        "Opponent's count after an average roll",
    ),
    "rb.rollers-look-up": _CHANCE,
    "rb.underdog": _CHANCE,
    "kleinman.chance": _CHANCE,
    "adjusted.rollers-count": ("Your adjusted count", "Opponent's adjusted count"),
    "adjusted.opponents-count": ("Opponent's adjusted count", "Your adjusted count"),
    "adjusted.difference": ("Your figure less your opponent's", "Opponent's figure less yours"),
    "isight.lead": ("Your adjusted lead", "Opponent's adjusted lead"),
    "isight.chance": _CHANCE,
    "endings.misses": ("Your misses", "Opponent's misses"),
    "endings.reply": ("Opponent's throws that finish", "Your throws that finish"),
    "endings.product": ("Games in 1,296 that you lose", "Games in 1,296 that you win"),
    "endings.chance": _CHANCE,
    "endings.worth": _either("Those throws, with the cube"),
    "pips-and-rolls.rollers-pips": _BY_PIPS,
    "pips-and-rolls.opponents-pips": (_BY_PIPS[1], _BY_PIPS[0]),
    "pips-and-rolls.rollers-rolls": _BY_ROLLS,
    "pips-and-rolls.opponents-rolls": (_BY_ROLLS[1], _BY_ROLLS[0]),
    "pips-and-rolls.lead": ("Your lead", "Opponent's lead"),
    "pips-and-rolls.fifth": (
        "A fifth of your count, rounded down",
        "A fifth of your opponent's count, rounded down",
    ),
    "pips-and-rolls.chance": _CHANCE,
    "8-9-12.percent": ("Lead, in percent of your count", "Lead, in percent of their count"),
    # A take point is always worked out by the taker.
    "take-point.pass": _either("Your match chance after a pass"),
    "take-point.win": _either("Your match chance after a take and a win"),
    "take-point.loss": _either("Your match chance after a take and a loss"),
    "automatic-recube.win": _either("Your match chance after a recube and a win"),
    "automatic-recube.loss": _either("Your match chance after a recube and a loss"),
    "recube.their-take-point": _either("Opponent's take point for your redouble"),
}


def seen_by(you: Player, step: Step) -> Step:
    if labels := _LABELS.get(step.id):
        return dataclasses.replace(step, label=labels[you is Player.OPPONENT])
    return step
