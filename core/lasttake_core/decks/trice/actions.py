"""Cards that ask for a cube action by the Trice rule."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.board_view import BoardView
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.cube_choice import by_method
from lasttake_core.cards.cube_play import AS_DOUBLER, AS_TAKER, WHOLE_ACTION, CubePlay
from lasttake_core.cards.ruler import race_ruler
from lasttake_core.cards.value import Player
from lasttake_core.cube import Doubling
from lasttake_core.decks.shared.counted_race import claim, counts_given, long_count, money_race
from lasttake_core.decks.shared.cube_slips import misjudgements
from lasttake_core.decks.trice.points import last_take_slips, short_count
from lasttake_core.formulas import trice
from lasttake_core.position import Owner, Situation
from lasttake_core.step import Step


def as_taker(rng: Random, boundary: bool) -> Card:
    roller = _roller_count(rng, boundary)
    gap = 0 if boundary else rng.choice((0, 1, 1, 2, 3))
    opponent = trice.last_take(roller) + rng.choice((-gap, gap + 1))
    situation = money_race(rng, roller, opponent, owned=rng.random() < 0.3)
    verb = "redoubled" if situation.owner is Owner.ROLLER else "doubled"
    return replace(
        action_card(situation, roller, opponent, AS_TAKER),
        question=f"You are {verb}. By the Trice rule, do you take?",
        view=BoardView(you=Player.OPPONENT, doubled=True),
        givens=counts_given(roller, opponent, Player.OPPONENT),
    )


def as_doubler(rng: Random, boundary: bool) -> Card:
    roller, owned = _roller_count(rng, boundary), rng.random() < 0.5
    gap = 0 if boundary else rng.randint(0, 3)
    # The optional pip is passed over: it has no wrong answer.
    opponent = trice.doubling_point(roller, redouble=owned) + rng.choice((gap, -gap - 2))
    card = action_card(money_race(rng, roller, opponent, owned=owned), roller, opponent, AS_DOUBLER)
    verb = "redouble" if owned else "double"
    return replace(card, question=f"By the Trice rule, do you {verb}?")


def whole_action(rng: Random, boundary: bool) -> Card:
    if boundary and rng.random() < 0.4:
        roller = rng.choice((60, 61))
    else:
        roller = short_count(rng) if rng.random() < 0.25 else _roller_count(rng, boundary)
    owned = rng.random() < 0.4
    opponent = count_for_any_action(rng, roller, boundary, owned=owned)
    situation = money_race(rng, roller, opponent, owned=owned)
    return action_card(situation, roller, opponent, WHOLE_ACTION)


def optional_pips(rng: Random, boundary: bool) -> Card:
    roller, owned = _roller_count(rng, boundary), rng.random() < 0.5
    point = trice.doubling_point(roller, redouble=owned)
    reach = 1 if boundary else rng.randint(1, 2)
    opponent = point - 1 + rng.choice((-reach, 0, reach))
    verb = "redouble" if owned else "double"
    options = {
        Doubling.NO: f"No {verb}",
        Doubling.OPTIONAL: "Optional",
        Doubling.YES: verb.capitalize(),
    }
    right = options[trice.verdict(roller, opponent, redouble=owned).doubling]
    window = f"The {verb} is optional at {point - 1} only, and right from {point}."
    card = action_card(money_race(rng, roller, opponent, owned=owned), roller, opponent, AS_DOUBLER)
    return replace(
        card,
        question=f"By the Trice rule, is a {verb} wrong, optional or right?",
        quantity="doubling_zone",
        answer=ChoiceAnswer(tuple(options.values()), (right,)),
        steps=(*card.steps[:-1], Step("Cube action", right, f"{opponent} against {point}")),
        slips=tuple(Slip(text, "Misplaced the optional pip", window) for text in options.values()),
    )


def count_for_any_action(rng: Random, roller: int, boundary: bool, *, owned: bool) -> int:
    """An opposing count for which no double, take and pass are equally likely."""
    point, limit = trice.doubling_point(roller, redouble=owned), trice.last_take(roller)
    gap = 0 if boundary else rng.randint(0, 3)
    last_hold = point - (2 if trice.is_long(roller) else 1)
    take = rng.choice((point, limit)) if boundary else rng.randint(point - 1, limit)
    return rng.choice((last_hold - gap, take, limit + 1 + gap))


def action_card(
    situation: Situation, roller: int, opponent: int, plays: tuple[CubePlay, ...]
) -> Card:
    """The rule applied to these counts, which may be adjusted ones."""
    owned = situation.owner is Owner.ROLLER
    verdict = trice.verdict(roller, opponent, redouble=owned)
    answer = by_method(plays, verdict)
    steps, reason = verdict.steps[:-1], verdict.steps[-1].working
    if plays == AS_TAKER:
        steps = trice.last_take_steps(roller)
        reason = f"{opponent} is {'within' if verdict.take else 'past'} the last take"
    elif plays == AS_DOUBLER and verdict.doubling is Doubling.YES:
        reason = f"{opponent} has reached {steps[-1].result}"
    optional = verdict.doubling is Doubling.OPTIONAL and plays != AS_TAKER
    return Card(
        question="By the Trice rule, what is the cube action?",
        quantity="cube_action",
        answer=answer,
        steps=(*steps, Step("Cube action", str(answer), reason)),
        slips=tuple(_slips(roller, opponent, plays, answer, owned=owned)),
        situation=situation,
        givens=counts_given(*situation.position.pips),
        pictures=race_ruler(roller, opponent),
        remarks=("This is the optional pip: holding the cube is as right.",) if optional else (),
        claim=claim(roller, opponent, owned=owned),
    )


def _roller_count(rng: Random, boundary: bool) -> int:
    if boundary and rng.random() < 0.5:
        return rng.choice(trice.NINE_RULE_COUNTS)
    return long_count(rng)


def _slips(
    roller: int, opponent: int, plays: tuple[CubePlay, ...], answer: ChoiceAnswer, *, owned: bool
) -> Iterator[Slip]:
    limit, point = trice.last_take(roller), trice.doubling_point(roller, redouble=owned)
    if opponent == limit:
        for play in (CubePlay.PASS, CubePlay.DOUBLE_PASS):
            explanation = f"The last take is still a take: pass from {limit + 1}."
            yield Slip(play.label(redouble=owned), "Passed on the last take", explanation)
    for slip in last_take_slips(roller)[:1]:
        # A last take that is too high acts like an opposing count that is too low.
        misread = trice.verdict(roller, opponent + limit - int(slip.answer), redouble=owned)
        yield replace(slip, answer=str(by_method(plays, misread)))
    window = f"The last take is {limit}."
    if plays != AS_TAKER:
        window = f"{'Redouble' if owned else 'Double'} from {point}; the last take is {limit}."
    yield from misjudgements(answer, window)
