"""Cards that tell the three kinds of wastage apart."""

from random import Random

from lasttake_core.backgammon.moves import ROLLS, Play, Roll, legal_plays
from lasttake_core.cards.answers import ChoiceAnswer, Option
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import split_bar
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import Kind, NoCardError, skill
from lasttake_core.decks.contact_wastage import boards
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.shared.cases import by_option, chosen, defined_by
from lasttake_core.formulas.working import Step
from lasttake_core.position import Position, Situation, pip_count
from lasttake_core.wastage import wastage

BEAROFF, BLOCK, HIT, NONE = KINDS = ("bear-off", "block", "hit", "none")
_OPTIONS = (
    Option(BEAROFF, "Bear-off wastage for you"),
    Option(BLOCK, "Block wastage for you"),
    Option(HIT, "Hit wastage for your opponent"),
    Option(NONE, "No wastage"),
)
_MEANINGS = {
    BEAROFF: "Bear-off wastage is pips to spare in taking checkers off. There are none here.",
    BLOCK: "Block wastage is a die that cannot be played while you have checkers left.",
    HIT: "Hit wastage needs a blot to be sent to the bar.",
    NONE: "Compare the pips rolled with the change in each side's count.",
}
_DRAWS = 400


@skill(
    "contact-wastage.kinds",
    seconds=10,
    kind=Kind.CHOICE,
    reach=Reach((4, 25)),
    cases=defined_by(by_option(*KINDS), lambda card: chosen(card) != NONE),
    slips=[WastageSlip.COUNTED_BEAR_OFF_WASTAGE],
)
def which_kind(rng: Random, request: Request) -> Card:
    # The boundary lies between the two kinds that both leave pips of your own roll unused.
    kind = rng.choice((BEAROFF, BLOCK) if request.boundary else KINDS)
    for _ in range(_DRAWS):
        position = rng.choice((boards.played_position, boards.anchor_ending))(rng)
        roll = rng.choice(ROLLS)
        # A forced play is never a bad example.
        play, *others = legal_plays(position, roll)
        lost = [each for each, pips in _losses(position, roll, play).items() if pips]
        if not others and (lost or [NONE]) == [kind]:
            return _card(position, roll, play, kind)
    raise NoCardError("No forced play of that kind turned up.")


def _losses(position: Position, roll: Roll, play: Play) -> dict[str, int]:
    moved = position.pips[0] - pip_count(play.mover)
    return {BEAROFF: roll.pips - moved - play.blocked, BLOCK: play.blocked, HIT: sum(play.hits)}


def _card(position: Position, roll: Roll, play: Play, kind: str) -> Card:
    lost = _losses(position, roll, play)
    total = wastage(position).total
    answer = ChoiceAnswer(_OPTIONS, (kind,))
    return Card(
        question="There is only one way to play this roll. What wastage does it bring?",
        quantity="wastage_kind",
        answer=answer,
        steps=(
            Step("The play", str(play), id="kinds.play"),
            Step("Pips to spare in bearing off", lost[BEAROFF], id="kinds.bear-off"),
            Step("Pips that cannot be played", lost[BLOCK], id="kinds.block"),
            Step("Pips your opponent is sent back", lost[HIT], id="kinds.hit"),
            Step("So", str(answer), id="kinds.kind"),
        ),
        slips=tuple(
            Slip(
                WastageSlip.MISSED_WASTAGE if option == NONE else WastageSlip.MIXED_UP_KINDS,
                option,
                meaning,
            )
            for option, meaning in _MEANINGS.items()
        ),
        situation=Situation(position),
        view=boards.view_of(position),
        givens=(Given("You roll", str(roll)),),
        pictures=(split_bar(total),) if total else (),
    )
