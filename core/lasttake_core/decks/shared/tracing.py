"""Traces each step and slip of a card to the skill that it exercises."""

import dataclasses
from functools import partial
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import Deck, Skill
from lasttake_core.decks.shared.slips import SlipId
from lasttake_core.decks.shared.viewpoint import seen_by
from lasttake_core.formulas.adjusted import PenaltyKind
from lasttake_core.step import Step, Steps

# The steps of each skill, wherever they appear. `{track}` is the method of the card. A step that
# is not listed exercises the skill of its own card.
STEPS_BY_SKILL = {
    # Too small to be anyone's skill.
    "": ("race.lead", "race.swapped-lead", "race.other-chance"),
    "trice.last-take": ("trice.tenth", "trice.last-take"),
    "trice.nine-rule": ("trice.nine-rule",),
    "trice.short-race": ("trice.less-five", "trice.seventh", "trice.short-last-take"),
    "trice.doubling-point": ("trice.doubling-point",),
    "trice.redoubling-point": ("trice.redoubling-point",),
    "trice.low-points": ("trice.low-point-penalty", "trice.adjusted-count"),
    "rules-20-10.even-race": ("rules-20-10.even-count", "rules-20-10.even-race"),
    "rules-20-10.close-race": ("rules-20-10.close-race", "rules-20-10.swapped-close-race"),
    "rules-20-10.around": ("rules-20-10.excess", "rules-20-10.around"),
    "rules-20-10.twenty": ("rules-20-10.twenty",),
    "rules-20-10.ten": ("rules-20-10.ten", "rules-20-10.beyond"),
    "rules-20-10.swap": (
        "rules-20-10.after-a-roll",
        "rules-20-10.swapped-excess",
        "rules-20-10.swap-back",
    ),
    "high-fives.weighted-sum": ("high-fives.weighted-sum",),
    "high-fives.rough-count": ("high-fives.rough-count",),
    "high-fives.quadrant": ("high-fives.offsets", "high-fives.adjustment"),
    "high-fives.cancel-inside": ("high-fives.cancel-inside",),
    "high-fives.cancel-across": ("high-fives.cancel-across",),
    "high-fives.count": ("high-fives.count",),
    "high-fives.either-side": ("high-fives.opponents-count",),
    "high-fives.lead": ("high-fives.lead",),
    "rb-table.d": ("rb.d",),
    "rb-table.r": ("rb.numerator", "rb.denominator", "rb.r"),
    "rb-table.read": ("rb.look-up", "rb.rollers-look-up"),
    "rb-table.underdog": ("rb.underdog",),
    **{f"adjusted-counts.{{track}}-{kind}": (f"penalty.{kind}",) for kind in PenaltyKind},
    "adjusted-counts.{track}-count": (
        "adjusted.count",
        "adjusted.rollers-count",
        "adjusted.opponents-count",
    ),
    "adjusted-counts.isight-chance": ("isight.lead", "isight.chance"),
    "adjusted-counts.keith-seventh": ("keith.seventh",),
    "adjusted-counts.thorp-tenth": ("thorp.tenth",),
    "adjusted-counts.8-9-12-percent": ("8-9-12.percent",),
    "endings.two-checkers": ("endings.throws", "endings.misses", "endings.reply"),
    "endings.two-rolls": ("endings.product",),
    "endings.recube": ("endings.worth", "endings.risk"),
    "endings.n-rolls": ("endings.rolls",),
    "endings.misses": ("endings.costly",),
    "pips-and-rolls.stacks": ("pips-and-rolls.stacks",),
    "pips-and-rolls.gaps": ("pips-and-rolls.gaps",),
    "pips-and-rolls.by-pips": (
        "pips-and-rolls.by-pips",
        "pips-and-rolls.rollers-pips",
        "pips-and-rolls.opponents-pips",
    ),
    "pips-and-rolls.count": (
        "pips-and-rolls.by-rolls",
        "pips-and-rolls.count",
        "pips-and-rolls.rollers-rolls",
        "pips-and-rolls.opponents-rolls",
    ),
    "pips-and-rolls.chance": (
        "pips-and-rolls.lead",
        "pips-and-rolls.fifth",
        "pips-and-rolls.chance",
    ),
    "over-the-board.count": ("direct.count",),
    "over-the-board.chance": ("over-the-board.chance",),
    "match-score.take-point": (
        "take-point.pass",
        "take-point.win",
        "take-point.loss",
        "take-point.dead-cube",
    ),
    "match-score.doubling-point": ("match-score.first-double",),
    "match-score.automatic-recube": ("automatic-recube.win", "automatic-recube.loss"),
    "epc.smooth": ("epc.smooth",),
    "epc.flat": ("epc.flat",),
    "epc.rolls": ("epc.roll-count", "epc.rolls"),
    "epc.straggler": ("epc.checker-count", "epc.straggler-point", "epc.straggler"),
    "epc.estimate": ("epc.general",),
    "contact-wastage.blocked-throws": ("blocked.doubles", "blocked.other-rolls", "blocked.throws"),
    "contact-wastage.blots": ("blots.doubles", "blots.other-rolls", "blots.throws"),
    "contact-wastage.shots": ("shots.doubles", "shots.other-rolls", "shots.throws"),
    "contact-wastage.block": ("block.doubles", "block.other-rolls", "block.in-36", "block.average"),
    "contact-wastage.epc": ("wastage.total", "wastage.epc"),
}
_SKILL_OF = {step: skill for skill, steps in STEPS_BY_SKILL.items() for step in steps}


def traced(deck: Deck) -> Deck:
    """The deck, with cards that speak to the learner, and name each step's and slip's skill."""
    skills = (replace(skill, make=partial(_traced_card, skill)) for skill in deck.skills)
    return replace(deck, skills=tuple(skills))


def _traced_card(skill: Skill, rng: Random, request: Request) -> Card:
    card = skill.make(rng, request)
    steps = tuple(
        dataclasses.replace(seen_by(card.view.you, step), skill=_step_skill(step, skill))
        for step in card.steps
    )
    slips = tuple(replace(slip, skill=_slip_skill(slip, skill, steps)) for slip in card.slips)
    return replace(card, steps=steps, slips=slips)


def _step_skill(step: Step, own: Skill) -> str:
    """A maker names the skill itself where that depends on the card, as a fact's does."""
    return step.skill or _on_track(_SKILL_OF.get(step.id, own.id), own)


def _slip_skill(slip: Slip, own: Skill, steps: Steps) -> str:
    """Of several skills in which the mistake can be made, the one that this card exercises."""
    assert isinstance(slip.id, SlipId)
    skills = [_on_track(skill, own) for skill in slip.id.skills]
    if len(skills) > 1:
        skills = [step.skill for step in steps if step.skill in skills]
    return skills[0] if skills else own.id


def _on_track(skill_id: str, own: Skill) -> str:
    return skill_id.format(track=own.track.id) if own.track else skill_id
