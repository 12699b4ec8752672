"""One checker closed out: the chance and the cube, by the checkers that its owner has off."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from lasttake_core import engine
from lasttake_core.backgammon.cube import AS_TAKER, WHOLE_ACTION, CubeAction
from lasttake_core.backgammon.moves import HOME
from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import DOUBLED, BoardView, CheckerMark, Mark, QuadrantMark, Tone
from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.pictures import Table
from lasttake_core.cards.request import DOUBLER, TAKER, Reach, Request
from lasttake_core.cards.skill import Kind, NoCardError, skill
from lasttake_core.decks.holding_games.boards import clear_answer, wanted_case
from lasttake_core.decks.holding_games.plan import plan
from lasttake_core.decks.holding_games.slips import HoldingSlip
from lasttake_core.decks.shared.cases import BY_REPLY, by_option, by_size, figure
from lasttake_core.decks.shared.cube_cards import cube_choice, misjudgements
from lasttake_core.decks.shared.examples import card_asked
from lasttake_core.decks.shared.races import owned_cube
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.engine import Glance
from lasttake_core.formulas.working import Step, whose
from lasttake_core.position import BAR, CHECKERS, Owner, Player, Position, Side, Situation, side_on
from lasttake_core.wording import counted

# Stick Rice's rollouts, for up to four checkers off. From five it is Kit Woolsey's guide.
_WITH_FEW_OFF = (98, 96, 94, 90, 85)
_TAKE_AT, _WITH_FIVE_OFF, _A_CHECKER = 5, 79, 9
_MOST_OFF = 12
_TOLERANCE = 2.0
_CLOSED = (*range(1, HOME + 1), *range(1, HOME + 1))
# The best three spares come first, and the rest are as games leave them.
_SPARES = (
    *((6, 5, 4), (6, 6, 5), (6, 5, 5), (6, 6, 4), (6, 4, 4), (6, 5, 3), (5, 5, 4), (5, 4, 4)),
    *((6, 4, 3), (5, 4, 3), (6, 5, 2), (7, 5, 4), (7, 6, 4), (8, 5, 4), (8, 6, 4), (7, 6, 5)),
)
_REACH = Reach((54, 60), DOUBLER, centred=False, owned=True, with_engine=True)
_DRAWS = 60
# The checkers off at which each answer is asked. With five, the redouble is too close to ask.
_OFF = {
    CubeAction.DOUBLE_PASS: (1, 2, 3, 4, 4),
    CubeAction.NO_DOUBLE_TAKE: (6, 6, 7, 8),
    CubeAction.PASS: (3, 4, 4),
    CubeAction.TAKE: (5, 5, 5, 6),
}
_RULES = {
    WHOLE_ACTION: "With up to four off it is a redouble and a pass, and from six no redouble.",
    AS_TAKER: "It is a pass with up to four off, and a take from five.",
}
# The closer's chances at which each is likely to be clear.
_PLAINLY = {
    CubeAction.DOUBLE_PASS: (0.81, 1),
    CubeAction.NO_DOUBLE_TAKE: (0, 0.69),
    CubeAction.PASS: (0.81, 1),
    CubeAction.TAKE: (0, 0.768),
}
_QUESTIONS = {
    Player.ROLLER: "You have closed out one checker, and own the cube. What is the cube action?",
    Player.OPPONENT: "You are closed out, and are redoubled. Do you take?",
}
_FEW, _MANY = "to-four-off", "from-five-off"


def chance(off: int) -> int:
    """The closer's, in percent."""
    return _WITH_FEW_OFF[off] if off < _TAKE_AT else _by_the_guide(off)


def _by_the_guide(off: int) -> int:
    return _WITH_FIVE_OFF - _A_CHECKER * (off - _TAKE_AT)


def chance_table(first: int = 0, last: int = _MOST_OFF, lit: int | None = None) -> Table:
    span = range(first, last + 1)
    row = ("Chance", *(str(chance(off)) for off in span))
    highlights = () if lit is None else ((0, 1 + span.index(lit)),)
    return Table(("Off", *map(str, span)), (row,), highlights=highlights)


def _closed_out(rng: Random, off: int) -> Side:
    """One on the bar, and the rest as a player leaves them who bears off from the back."""
    left = CHECKERS - 1 - off
    highest = min(max(left // 2 - rng.randint(0, 2), 2), HOME - 1)
    points = [point for point in range(highest, 0, -1) for _ in range(2)][:left]
    points += (rng.randint(1, highest) for _ in range(left - len(points)))
    if rng.random() < 0.3:
        points[0] = rng.randint(1, highest + 1)
    return side_on(BAR, *points)


def _situation(
    rng: Random, request: Request, off: int, suits: Callable[[Glance], bool]
) -> Situation:
    for _ in range(_DRAWS):
        position = Position(side_on(*_CLOSED, *rng.choice(_SPARES)), _closed_out(rng, off))
        situation = Situation(position, owned_cube(request), Owner.ROLLER)
        if request.allows_pips(position.pips[0]) and suits(engine.glance(situation)):
            return situation
    raise NoCardError("The guide fits none of these boards.")


def _off_step(situation: Situation, you: Player) -> Step:
    left = sum(situation.position.opponent)
    label = f"{whose(Player.OPPONENT, you)} checkers off"
    return Step(label, CHECKERS - left, id="closed-out.off")


def _marks(off: int) -> tuple[Mark, ...]:
    return (
        CheckerMark(Player.OPPONENT, BAR, tone=Tone.PENALTY),
        QuadrantMark(Player.OPPONENT, 1, f"{off} off"),
    )


def _near_table(off: int) -> Table:
    first = min(max(off - 3, 0), _MOST_OFF - 6)
    return chance_table(first, first + 6, off)


@skill(
    "holding-games.closed-out",
    seconds=10,
    requires=[plan],
    reach=_REACH,
    cases=by_size(figure, _MANY, {_FEW: _WITH_FEW_OFF[-1]}),
    steps=["closed-out.off", "closed-out.chance"],
    example=card_asked(Request(case=_MANY)),
)
def closed_out(rng: Random, request: Request) -> Card:
    """At a boundary, four to six are off."""
    spans = {_FEW: (0, _TAKE_AT - 1), _MANY: (_TAKE_AT, _MOST_OFF)}
    off = rng.randint(*(4, 6) if request.boundary else spans.get(request.case, (0, _MOST_OFF)))
    right = chance(off)
    situation = _situation(rng, request, off, lambda seen: abs(100 * seen.win - right) < _TOLERANCE)
    working = f"{_WITH_FIVE_OFF} − {_A_CHECKER} × {off - _TAKE_AT}" if off > _TAKE_AT else ""
    return Card(
        question="You have closed out one checker. What is your chance of winning?",
        quantity="closed_out_chance",
        answer=NumberAnswer(right, _TOLERANCE, "%", 0, chance_of=Player.ROLLER),
        steps=(
            _off_step(situation, Player.ROLLER),
            Step("Your chance", right, working, "%", _TOLERANCE, 0, id="closed-out.chance"),
        ),
        slips=(
            Slip(CommonSlip.OTHER_PLAYERS_CHANCE, 100 - right, "That is your opponent's chance."),
            *(
                Slip(
                    HoldingSlip.ONE_CHECKER_OUT,
                    chance(other),
                    f"That is the chance with {other} off.",
                )
                for other in (off + 1, max(off - 1, 0))
            ),
            Slip(
                HoldingSlip.USED_THE_GUIDE_TOO_EARLY,
                _by_the_guide(off),
                "The first few checkers are worth much less than that.",
            ),
        ),
        situation=situation,
        pictures=(_near_table(off),),
        marks=_marks(off),
        claim=Claim(right, "closed_out"),
        truth=engine.evaluate(situation),
    )


def _cube_card(rng: Random, request: Request, actions: tuple[CubeAction, ...]) -> Card:
    answers = [each for each in actions if each in _OFF]
    right = CubeAction(wanted_case(rng, request, *answers))
    off, you = rng.choice(_OFF[right]), Player.OPPONENT if actions == AS_TAKER else Player.ROLLER
    lowest, highest = _PLAINLY[right]
    situation = _situation(rng, request, off, lambda seen: lowest <= seen.win <= highest)
    truth = engine.evaluate(situation)
    if clear_answer(actions, truth) is not right:
        raise NoCardError("The decision is too close.")
    answer, counting = cube_choice(actions, (right,), redouble=True), _off_step(situation, you)
    who = "You have" if you is Player.OPPONENT else "Your opponent has"
    reason = f"{who} {counted(off, 'checker')} off. {_RULES[actions]}"
    return Card(
        question=_QUESTIONS[you],
        quantity="cube_action",
        answer=answer,
        steps=(counting, Step("Cube action", str(answer), id="cube.action")),
        reason=reason,
        slips=tuple(misjudgements(answer, reason)),
        situation=situation,
        view=DOUBLED if you is Player.OPPONENT else BoardView(),
        marks=_marks(off),
        claim=Claim(chance_method="closed_out"),
        truth=truth,
    )


@skill(
    "holding-games.closed-out-take",
    seconds=8,
    kind=Kind.CHOICE,
    requires=[closed_out],
    reach=replace(_REACH, sides=TAKER),
    cases=BY_REPLY,
    example=card_asked(Request(case=CubeAction.TAKE)),
)
def closed_out_take(rng: Random, request: Request) -> Card:
    return _cube_card(rng, request, AS_TAKER)


@skill(
    "holding-games.closed-out-cube",
    seconds=8,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[closed_out_take],
    reach=_REACH,
    cases=by_option(CubeAction.NO_DOUBLE_TAKE, CubeAction.DOUBLE_PASS),
    example=card_asked(Request(case=CubeAction.NO_DOUBLE_TAKE)),
)
def closed_out_cube(rng: Random, request: Request) -> Card:
    return _cube_card(rng, request, WHOLE_ACTION)
