"""Cards on the double and the take against an anchor, where the rule and the engine agree."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from msgspec import structs

from lasttake_core import engine
from lasttake_core.backgammon.contact import ANCHORS, MIDPOINT, anchor_of
from lasttake_core.backgammon.cube import AS_DOUBLER, AS_TAKER, HALVES, WHOLE_ACTION, CubeAction
from lasttake_core.backgammon.shapes import pips_to_home
from lasttake_core.backgammon.truth import Truth
from lasttake_core.cards.board_view import DOUBLED, BoardView
from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.request import DOUBLER, TAKER, Request
from lasttake_core.cards.skill import Cases, Kind, skill
from lasttake_core.decks.holding_games.boards import (
    NONE_FOUND,
    clear_answer,
    cube_group,
    reach,
    variations,
    wanted_case,
)
from lasttake_core.decks.holding_games.slips import HoldingSlip
from lasttake_core.decks.holding_games.terms import (
    is_plain,
    rule_marks,
    shortfall,
    wrong_shortfalls,
)
from lasttake_core.decks.shared.cases import (
    BY_ACTION,
    board,
    by_test,
    defined_by,
    has_slip,
    has_step,
)
from lasttake_core.decks.shared.cube_cards import by_method, misjudgements
from lasttake_core.decks.shared.examples import card_asked
from lasttake_core.decks.shared.races import counts_given, cube_for, with_cube
from lasttake_core.formulas import holding, trice
from lasttake_core.formulas.verdict import advised, follows
from lasttake_core.position import Player, Position, Situation, side_of
from lasttake_core.sampling import SamplingError
from lasttake_core.wording import counted, number

Actions = tuple[CubeAction, ...]

BY_ANCHOR = Cases(
    tuple(f"{point}-point" for point in ANCHORS),
    lambda card: f"{anchor_of(board(card).opponent)}-point",
)
BROKEN, SOUND = "broken-board", "sound-board"
# In pips of the shortfall, from an edge of the window.
_AT_THE_EDGE, _WORTH_A_SUM = 3, 10
# A variation whose equity moves by less than this is likely to stay as clear as its original.
_ALIKE = 0.02
_OWNED_SHARE = 0.25
_QUESTIONS = {
    AS_DOUBLER: ("Do you double?", "Do you redouble?"),
    AS_TAKER: ("You are doubled. Do you take?", "You are redoubled. Do you take?"),
    WHOLE_ACTION: ("What is the cube action?",) * 2,
}


def _card(
    rng: Random,
    request: Request,
    actions: Actions,
    whole: CubeAction,
    suits: Callable[[Position], object] = bool,
    cube: int = 1,
) -> Card:
    """On a board where `whole` is the right action. It asks for the half that is in `actions`."""
    owned = cube > 1
    (right,) = (each for each in (whole, *HALVES[whole]) if each in actions)
    nearness = _AT_THE_EDGE if request.boundary else _WORTH_A_SUM

    def fits(position: Position) -> object:
        figure = holding.terms(position).shortfall
        by_rule = holding.WINDOW.action(figure, redouble=owned)
        is_near = holding.WINDOW.distance_to_edge(figure, redouble=owned) <= nearness
        return is_near and follows(whole, by_rule) and is_plain(position) and suits(position)

    for position, original, _ in variations(rng, request, cube_group(whole, redouble=owned), fits):
        now, was = (engine.glance(Situation(each)).double_take for each in (position, original))
        if abs(now - was) < _ALIKE:
            truth = engine.evaluate(situation := with_cube(position, cube))
            if clear_answer(actions, truth) is right:
                return _finished(situation, truth, actions)
    raise SamplingError(NONE_FOUND)


def _finished(situation: Situation, truth: Truth, actions: Actions) -> Card:
    position, owned = situation.position, situation.is_redouble
    you = Player.OPPONENT if actions == AS_TAKER else Player.ROLLER
    verdict = holding.verdict(position, redouble=owned, you=you)
    answer, reason = by_method(actions, verdict), _reason(position, actions, owned=owned)
    return Card(
        question=_QUESTIONS[actions][owned],
        quantity="cube_action",
        answer=answer,
        steps=(*verdict.steps[:-1], replace(verdict.steps[-1], value=str(answer))),
        reason=reason,
        slips=(*_slips(position, actions, owned=owned), *misjudgements(answer, reason)),
        situation=situation,
        view=DOUBLED if you is Player.OPPONENT else BoardView(),
        givens=counts_given(*position.pips, you),
        marks=rule_marks(position),
        claim=Claim(chance_method=holding.METHOD.id),
        truth=truth,
    )


def _reason(position: Position, actions: Actions, *, owned: bool) -> str:
    figure, window = number(holding.terms(position).shortfall), holding.WINDOW
    double = "redouble" if owned else "double"
    doubling = f"You {double} when it is {window.opens_at(redouble=owned)} or less."
    taking = f"It is a take when that is {window.take} or more."
    if actions == AS_TAKER:
        return f"Your opponent's shortfall is {figure}. {taking}"
    return f"Your shortfall is {figure}. {doubling}" + f" {taking}" * (actions == WHOLE_ACTION)


def _slips(position: Position, actions: Actions, *, owned: bool) -> Iterator[Slip]:
    """The action to which each wrong figure leads, and then that of a plain race."""
    for slip in wrong_shortfalls(position):
        by_rule = holding.WINDOW.action(float(slip.answer), redouble=owned)
        if slip.id in (HoldingSlip.FORGOT_BOARD, HoldingSlip.FORGOT_POINTS):
            yield Slip(slip.id, advised(actions, by_rule)[0], slip.explanation)
    yield Slip(
        HoldingSlip.JUDGED_AS_A_RACE,
        advised(actions, trice.verdict(*position.pips, redouble=owned))[0],
        "That is what the Trice rule says, but it knows nothing of shots.",
    )


def _against_an_anchor(rng: Random, request: Request) -> Callable[[Position], bool]:
    """Each anchor comes as often as another."""
    wanted = dict(zip(BY_ANCHOR.ids, ANCHORS, strict=True)).get(request.case) or rng.choice(ANCHORS)
    return lambda position: anchor_of(position.opponent) == wanted


@skill(
    "holding-games.double",
    seconds=25,
    kind=Kind.CHOICE,
    requires=[shortfall],
    reach=reach(*DOUBLER, owned=True),
    cases=BY_ANCHOR,
    example=card_asked(Request(cube=1, case="20-point")),
)
def double(rng: Random, request: Request) -> Card:
    whole = rng.choice((CubeAction.NO_DOUBLE_TAKE, CubeAction.DOUBLE_TAKE))
    cube = cube_for(rng, request, _OWNED_SHARE)
    # There are too few clear redoubles to be choosy about the anchor.
    suits = _against_an_anchor(rng, request) if cube == 1 or request.case else bool
    return _card(rng, request, AS_DOUBLER, whole, suits, cube)


@skill(
    "holding-games.take",
    seconds=25,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[shortfall],
    reach=reach(*TAKER),
    cases=BY_ANCHOR,
    example=card_asked(Request(case="20-point")),
)
def take(rng: Random, request: Request) -> Card:
    whole = rng.choice((CubeAction.DOUBLE_TAKE, CubeAction.DOUBLE_PASS))
    return _card(rng, request, AS_TAKER, whole, _against_an_anchor(rng, request))


def _turns_on_the_board(position: Position) -> bool:
    found = holding.terms(position)
    return found.shortfall < holding.WINDOW.take <= found.shortfall + found.broken_board


@skill(
    "holding-games.timing",
    seconds=25,
    kind=Kind.CHOICE,
    requires=[take],
    reach=reach(*TAKER),
    cases=defined_by(
        by_test({BROKEN: has_step("holding.board")}, SOUND), has_slip(HoldingSlip.FORGOT_BOARD)
    ),
    example=card_asked(Request(defining=True)),
)
def timing(rng: Random, request: Request) -> Card:
    """Each pass would be a take with a sound board. Some takes have a broken one too."""
    if request.defining or (request.case != SOUND and rng.random() < 0.5):
        card = _card(rng, request, AS_TAKER, CubeAction.DOUBLE_PASS, _turns_on_the_board)
    else:
        is_broken = request.case == BROKEN or (not request.case and rng.random() < 0.3)
        card = _card(
            rng,
            request,
            AS_TAKER,
            CubeAction.DOUBLE_TAKE,
            lambda position: bool(holding.terms(position).broken_board) == is_broken,
        )
    return structs.replace(card, remarks=(_timing_in_words(board(card)),))


def _timing_in_words(position: Position) -> str:
    spare = pips_to_home(side_of(*position.opponent[:MIDPOINT]))
    if not spare:
        return "You have no checker left to bring home, so your timing has run out."
    return f"You have {counted(spare, 'pip')} to play before your outside checkers are all home."


@skill(
    "holding-games.action",
    seconds=25,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[double, timing],
    reach=reach(*DOUBLER, owned=True),
    cases=BY_ACTION,
    example=card_asked(Request(cube=1, case=CubeAction.DOUBLE_TAKE)),
    method=holding.METHOD,
)
def action(rng: Random, request: Request) -> Card:
    whole = CubeAction(wanted_case(rng, request, *WHOLE_ACTION))
    return _card(rng, request, WHOLE_ACTION, whole, cube=cube_for(rng, request, _OWNED_SHARE))
