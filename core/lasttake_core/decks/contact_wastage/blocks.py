"""Cards on block wastage: one roll, all the rolls, and their average."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from lasttake_core.backgammon.moves import HOME, ROLLS, Roll, legal_plays
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import PointMark, Tone
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.pictures import DiceGrid, dice_grid, split_bar
from lasttake_core.cards.request import Reach, Request
from lasttake_core.cards.skill import skill
from lasttake_core.decks.contact_wastage import boards
from lasttake_core.decks.contact_wastage.boards import ON_THE_SEVEN
from lasttake_core.decks.contact_wastage.counting import (
    BY_AVERAGE,
    BY_THROWS,
    Counted,
    throw_slips,
    throw_steps,
)
from lasttake_core.decks.contact_wastage.kinds import which_kind
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.shared.cases import by_size, by_test, defined_by, figure, roller_side
from lasttake_core.decks.shared.examples import card_made
from lasttake_core.formulas.working import Step
from lasttake_core.position import BAR, Player, Position, Situation, pip_count, rearmost
from lasttake_core.sampling import game_position, position_where
from lasttake_core.wastage import wastage
from lasttake_core.wastage.figures import blocked_pips
from lasttake_core.wording import number

SHORTEST_PRIME = 4
MOST_BLOCKED_ROLLS = 11  # more is a long sum, and no better practice


def losses(position: Position) -> dict[Roll, int]:
    return {roll: pips for roll, pips in blocked_pips(position) if pips}


def loss_grid(position: Position) -> DiceGrid:
    return dice_grid(losses(position), "Pips blocked on each throw")


@skill(
    "contact-wastage.blocked-pips",
    seconds=8,
    requires=[which_kind],
    reach=Reach((4, 25)),
    cases=defined_by(by_size(figure, "none", {"blocked": 1}), figure),
    slips=[WastageSlip.LOST_WHOLE_ROLL, WastageSlip.DOUBLE_AS_TWO_DICE],
    example=card_made(lambda _: one_roll_card(ON_THE_SEVEN, Roll(3, 3))),
)
def one_roll(rng: Random, request: Request) -> Card:
    position = _few_checkers(rng, request)
    # Some rolls play in full, or "nothing is lost" would never be the answer.
    roll = rng.choice(ROLLS if rng.random() < 0.25 else list(losses(position)))
    return one_roll_card(position, roll)


def one_roll_card(position: Position, roll: Roll) -> Card:
    play = legal_plays(position, roll)[0]
    played = roll.pips - play.blocked
    unused = roll.pips - (position.pips[0] - pip_count(play.mover))
    slips = [
        Slip(
            WastageSlip.COUNTED_BEAR_OFF_WASTAGE,
            unused,
            "Pips to spare in taking a checker off are bear-off wastage, not block wastage.",
        ),
        Slip(WastageSlip.LOST_WHOLE_ROLL, roll.pips, f"You can still play {play}."),
    ]
    if play.blocked and roll.is_double:
        explanation = f"{roll} is four {roll.high}s, or {roll.pips} pips."
        slips.append(
            Slip(WastageSlip.DOUBLE_AS_TWO_DICE, _as_two_dice(roll, play.blocked), explanation)
        )
    if play.blocked:
        slips.append(
            Slip(WastageSlip.GAVE_PIPS_PLAYED, played, f"{played} can be played. Give the rest.")
        )
    card = Card(
        question="How many pips of this roll are blocked?",
        quantity="blocked_pips",
        answer=NumberAnswer(play.blocked),
        steps=(
            Step("Pips rolled", roll.pips, " + ".join(map(str, roll.dice)), id="roll.pips"),
            Step("Pips on the dice that are not blocked", played, str(play), id="roll.played"),
            Step("Pips blocked", play.blocked, f"{roll.pips} − {played}", id="roll.blocked"),
        ),
        slips=tuple(slips),
        givens=(Given("You roll", str(roll)),),
    )
    return _on_the_board(position, card)


@skill(
    "contact-wastage.blocked-throws",
    seconds=25,
    requires=[one_roll],
    reach=Reach((4, 25)),
    cases=BY_THROWS,
    steps=["blocked.doubles", "blocked.other-rolls", "blocked.throws"],
    example=card_made(lambda _: throws_card(ON_THE_SEVEN)),
)
def blocked_throws(rng: Random, request: Request) -> Card:
    return throws_card(_few_checkers(rng, request))


def throws_card(position: Position) -> Card:
    lost = losses(position)
    whole = [roll for roll, pips in lost.items() if pips == roll.pips]
    partly = f"These are blocked in part: {boards.listed(lost.keys() - whole)}."
    card = Card(
        question="How many of your 36 throws are blocked, wholly or in part?",
        quantity="blocked_throws",
        answer=NumberAnswer(boards.throws(lost)),
        steps=throw_steps(lost, Counted.BLOCKED),
        slips=(
            *throw_slips(lost),
            Slip(WastageSlip.MISSED_PARTLY_BLOCKED, boards.throws(whole), partly),
        ),
    )
    return _on_the_board(position, card)


@skill(
    "contact-wastage.block",
    seconds=40,
    requires=[blocked_throws],
    reach=Reach((4, 25)),
    cases=BY_AVERAGE,
    steps=["block.doubles", "block.other-rolls", "block.in-36", "block.average"],
    example=card_made(lambda _: average_card(ON_THE_SEVEN)),
)
def few_checkers(rng: Random, request: Request) -> Card:
    return average_card(_few_checkers(rng, request))


@skill(
    "contact-wastage.primes",
    seconds=60,
    whole_task=True,
    requires=[few_checkers],
    reach=Reach((60, 160)),
    cases=by_test({"on-the-bar": lambda card: roller_side(card)[-1]}, "on-the-board"),
)
def against_a_prime(rng: Random, request: Request) -> Card:
    # Left to chance, nearly every card would be about entering from the bar.
    on_bar = not request.boundary and rng.random() < 0.4

    def is_primed(position: Position) -> bool:
        return (
            bool(position.roller[BAR - 1]) == on_bar and _longest_prime(position) >= SHORTEST_PRIME
        )

    return average_card(_blocked_position(rng, game_position, is_primed))


def _few_checkers(rng: Random, request: Request) -> Position:
    """At the boundary the roller is bearing off, where the two kinds of lost pips meet."""
    # Few positions from play have a block in them, so a larger share of those would repeat.
    source = (
        boards.anchor_ending if request.boundary or rng.random() < 0.75 else boards.played_position
    )
    return _blocked_position(rng, source, _blocks)


def _blocked_position(
    rng: Random, source: Callable[[Random], Position], suits: Callable[[Position], object]
) -> Position:
    # Most blocks stop only a double or two, and that would be every other card.
    fewest = rng.choice((1, 2, 3, 3, 4))
    return position_where(
        rng,
        source,
        lambda position: suits(position) and fewest <= len(losses(position)) <= MOST_BLOCKED_ROLLS,
    )


def _blocks(position: Position) -> list[int]:
    """The opponent's points that the roller has yet to pass, in the roller's numbers."""
    ahead = range(1, rearmost(position.roller))
    return [point for point in ahead if position.opponent[BAR - 1 - point] > 1]


def _longest_prime(position: Position) -> int:
    blocks = set(_blocks(position))
    length = 0
    while blocks:
        blocks = {point for point in blocks if point + 1 in blocks}
        length += 1
    return length


def _as_two_dice(roll: Roll, blocked: int) -> int:
    return max(blocked - 2 * roll.high, 0) if roll.is_double else blocked


def average_card(position: Position) -> Card:
    lost = losses(position)
    doubles = {roll: lost[roll] for roll in reversed(lost) if roll.is_double}
    others = {roll: lost[roll] for roll in reversed(lost) if not roll.is_double}
    once, twice = sum(doubles.values()), sum(others.values())
    in_36 = once + 2 * twice
    answer = boards.average_answer(in_36 / 36)
    card = Card(
        question="What is your immediate block wastage, the pips blocked on an average roll?",
        quantity="immediate_block",
        answer=answer,
        steps=(
            Step("Pips lost by the doubles", once, _sum_of(doubles), id="block.doubles"),
            Step(
                "Pips lost by the other rolls, once each",
                twice,
                _sum_of(others),
                id="block.other-rolls",
            ),
            Step("Pips lost in 36 throws", in_36, f"{once} + 2 × {twice}", id="block.in-36"),
            Step(
                "Immediate block wastage",
                answer.value,
                f"{in_36} ÷ 36",
                " pips",
                0.01,
                2,
                id="block.average",
            ),
        ),
        slips=(
            Slip(
                WastageSlip.COUNTED_EACH_ROLL_ONCE,
                (once + twice) / 36,
                f"Rolls that are not doubles come up two ways: their {twice} pips count twice.",
            ),
            Slip(
                WastageSlip.DOUBLE_AS_TWO_DICE,
                sum(roll.weight * _as_two_dice(roll, pips) for roll, pips in lost.items()) / 36,
                "A double is four moves, and each one that cannot be played is lost.",
            ),
            Slip(
                WastageSlip.LOST_WHOLE_ROLL,
                sum(roll.weight * roll.pips for roll in lost) / 36,
                "A roll that is blocked in part loses only the dice that cannot be played.",
            ),
            Slip(
                WastageSlip.FORGOT_DOUBLES, 2 * twice / 36, f"The doubles lose {once} pips as well."
            ),
            Slip(WastageSlip.FORGOT_TO_DIVIDE, in_36, f"{in_36} is the loss over all 36 throws."),
            Slip(
                WastageSlip.THROWS_NOT_PIPS,
                boards.throws(lost) / 36,
                f"{boards.throws(lost)} throws are blocked. Add up the pips that they lose.",
            ),
        ),
    )
    return _on_the_board(position, card)


def _sum_of(lost: dict[Roll, int]) -> str:
    return " + ".join(f"{pips} ({roll})" for roll, pips in lost.items())


def _on_the_board(position: Position, card: Card) -> Card:
    total = wastage(position).total
    back = rearmost(position.roller)
    blocks = _blocks(position)
    near = [point for point in blocks if point <= HOME or back - point <= 2 * HOME] or blocks
    return replace(
        card,
        situation=Situation(position),
        view=boards.view_of(position),
        pictures=(loss_grid(position), *([split_bar(total)] if total else [])),
        marks=tuple(PointMark(Player.OPPONENT, BAR - point, tone=Tone.PENALTY) for point in near),
        remarks=(f"Over the rest of the game, blocks cost you {number(total.block, 2)} pips.",)
        if total
        else (),
    )
