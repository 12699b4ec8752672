"""Cards on one penalty of an adjusted count, and on one side's whole count."""

import math
from collections.abc import Iterator
from random import Random

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import Mark
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.request import Request
from lasttake_core.decks.adjusted_counts.boards import crossovers, of_side, race_where
from lasttake_core.decks.adjusted_counts.slips import MISSED_PENALTY, AdjustedSlip
from lasttake_core.decks.shared.races import counts_given
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import adjusted, isight, keith, thorp
from lasttake_core.formulas.adjusted import AdjustedCount, Penalty, PenaltyKind
from lasttake_core.formulas.working import Step, Steps
from lasttake_core.position import CHECKERS, Player, Position, Situation, pip_count
from lasttake_core.wording import number


def one_penalty(method: AdjustedCount, kind: PenaltyKind, rng: Random, request: Request) -> Card:
    """The size is drawn first, as in games the answer would nearly always be 0 or 1."""
    size = rng.randint(0, 1) if request.boundary else rng.choice((1, 1, 2, 2, 2))

    def suits(race: Position) -> bool:
        penalty = method.penalties(race.roller, race.opponent)[kind]
        if kind in (PenaltyKind.CHECKERS, PenaltyKind.HOME_POINTS):
            return not request.boundary or sum(race.roller) < CHECKERS
        return min(penalty.count, 2) == size and (size > 0 or _is_tempting(kind, penalty, race))

    race = race_where(rng, request, suits)
    penalty = method.penalties(race.roller, race.opponent)[kind]
    steps, slips = _working(method, kind, penalty, race)
    question = "By {}, how many pips are added for your {}?"
    if penalty.each < 0:
        question = "By {}, how many pips come off for your {}?"
    return Card(
        question=question.format(method.name, penalty.name),
        quantity="penalty",
        answer=NumberAnswer(abs(penalty.pips), also=(penalty.pips,) if penalty.each < 0 else ()),
        steps=(*steps, _total_step(kind, penalty)),
        slips=slips,
        situation=Situation(race),
        marks=tuple(_marks(kind, penalty, race)),
    )


def whole_count(method: AdjustedCount, rng: Random, request: Request) -> Card:
    """At a boundary, three kinds of penalty at once."""

    def charged(race: Position) -> dict[PenaltyKind, Penalty]:
        return {
            kind: each
            for kind, each in method.penalties(race.roller, race.opponent).items()
            if each.pips
        }

    fewest = 3 if request.boundary else rng.randint(1, 2)
    race = race_where(rng, request, lambda race: len(charged(race)) >= fewest)
    penalties, pips = charged(race), pip_count(race.roller)
    total = adjusted.count_step(
        f"Your {method.title} count", race.roller, tuple(penalties.values())
    )
    right = int(total.value)
    raised = method.raised_step(right).value if method.raised_step else right
    note = "" if method is isight.METHOD else " Add nothing yet for being on roll."
    return Card(
        question=f"What is your {method.title} count?{note}",
        quantity="adjusted_count",
        answer=NumberAnswer(right),
        steps=(*(_total_step(kind, each) for kind, each in penalties.items()), total),
        slips=(
            Slip(AdjustedSlip.IGNORED_PENALTIES, pips, f"{total}."),
            *(
                Slip(MISSED_PENALTY[kind], right - each.pips, f"{_total_step(kind, each)}.")
                for kind, each in penalties.items()
            ),
            Slip(
                CommonSlip.GAVE_PENALTY_ALONE, right - pips, f"Add the penalty to your {pips} pips."
            ),
            Slip(
                AdjustedSlip.RAISED_TOO_SOON, raised, f"That step comes after the count, {right}."
            ),
        ),
        situation=Situation(race),
        givens=counts_given(*race.pips),
        marks=tuple(of_side(Player.ROLLER, race.roller, penalties)),
    )


def keith_seventh(rng: Random, request: Request) -> Card:
    race = race_where(
        rng, request, lambda race: not request.boundary or _count(keith.METHOD, race) % 7 in (0, 6)
    )
    count = _count(keith.METHOD, race)
    rounded_up = count + math.ceil(count / 7)
    return _raised_card(
        keith.METHOD,
        keith.raised_step(count),
        race,
        Slip(CommonSlip.ROUNDED_UP, rounded_up, f"{count} ÷ 7 rounds down to {count // 7}."),
        Slip(
            AdjustedSlip.ADDED_TENTH,
            count + count // 10,
            "Keith adds a seventh; the tenth is Thorp's.",
        ),
    )


def thorp_tenth(rng: Random, request: Request) -> Card:
    limit = thorp.LONGEST_WITHOUT_TENTH
    race = race_where(
        rng,
        request,
        lambda race: not request.boundary or abs(_count(thorp.METHOD, race) - limit) <= 2,
    )
    count = _count(thorp.METHOD, race)
    if count > limit:
        slip = Slip(AdjustedSlip.ROUNDED_TENTH, count + count // 10, "Thorp keeps the fraction.")
    else:
        slip = Slip(AdjustedSlip.TENTH_IN_SHORT_RACE, 1.1 * count, f"Add it only over {limit}.")
    return _raised_card(thorp.METHOD, thorp.raised_step(count), race, slip)


def _raised_card(method: AdjustedCount, step: Step, race: Position, *slips: Slip) -> Card:
    count = _count(method, race)
    penalties = method.penalties(race.roller, race.opponent)
    return Card(
        question=f"You are on roll. What figure does {method.title} compare with the other count?",
        quantity="raised_count",
        answer=NumberAnswer(float(step.value), places=1),
        steps=(step,),
        slips=(Slip(AdjustedSlip.DID_NOT_RAISE, count, f"{step}."), *slips),
        situation=Situation(race),
        givens=(Given(f"Your {method.title} count", str(count)),),
        marks=tuple(of_side(Player.ROLLER, race.roller, penalties)),
    )


def _count(method: AdjustedCount, race: Position) -> int:
    return race.pips[0] + adjusted.total(
        tuple(method.penalties(race.roller, race.opponent).values())
    )


def _is_tempting(kind: PenaltyKind, penalty: Penalty, race: Position) -> bool:
    """Whether there is something to charge by mistake, where the right penalty is nothing."""
    if penalty.stack:
        return race.roller[penalty.stack - 1] == penalty.free
    if kind is PenaltyKind.GAPS:
        return 0 in race.roller[:6]
    if kind is PenaltyKind.EXTRA_CROSSOVERS:
        return isight.crossovers(race.roller) > 0
    return sum(race.roller) < sum(race.opponent)


def _total_step(kind: PenaltyKind, penalty: Penalty) -> Step:
    label = f"Pips {'off ' if penalty.each < 0 else ''}for the {penalty.name}"
    return Step(
        label, abs(penalty.pips), f"{penalty.count} × {abs(penalty.each)}", id=f"penalty.{kind}"
    )


def _marks(kind: PenaltyKind, penalty: Penalty, race: Position) -> Iterator[Mark]:
    if kind is PenaltyKind.EXTRA_CROSSOVERS:
        yield from crossovers(Player.ROLLER, race.roller)
        yield from crossovers(Player.OPPONENT, race.opponent)
    else:
        yield from of_side(Player.ROLLER, race.roller, {kind: penalty})


_Working = tuple[Steps, tuple[Slip, ...]]


def _working(
    method: AdjustedCount, kind: PenaltyKind, penalty: Penalty, race: Position
) -> _Working:
    """The steps that lead to the penalty's count, and the mistakes made on the way."""
    side, other = race.roller, race.opponent
    if penalty.stack:
        return _stack_working(method, penalty, side[penalty.stack - 1])
    match kind:
        case PenaltyKind.GAPS:
            return _gap_working(method, penalty, race)
        case PenaltyKind.EXTRA_CHECKERS:
            return _extra_working("checkers on the board", sum(side), sum(other))
        case PenaltyKind.EXTRA_CROSSOVERS:
            return _extra_working("crossovers", isight.crossovers(side), isight.crossovers(other))
        case PenaltyKind.CHECKERS:
            return (
                Step("Your checkers on the board", penalty.count, id="penalty.checkers-left"),
            ), (
                Slip(CommonSlip.CHARGED_ONE_PIP_EACH, penalty.count, "Each checker costs 2."),
                Slip(
                    CommonSlip.COUNTED_CHECKERS_BORNE_OFF,
                    2 * CHECKERS,
                    "Those in the tray cost nothing.",
                ),
            )
    made = sum(count >= 2 for count in side[:6])
    return (
        Step(
            "Home points that you occupy",
            penalty.count,
            _listed(penalty.points),
            id="penalty.points-held",
        ),
    ), (
        Slip(AdjustedSlip.ONLY_MADE_POINTS, made, "One checker is enough to occupy a point."),
        Slip(
            AdjustedSlip.COUNTED_EMPTY_POINTS, 6 - penalty.count, "Occupied points earn the credit."
        ),
    )


def _stack_working(method: AdjustedCount, penalty: Penalty, checkers: int) -> _Working:
    beyond = f" beyond {penalty.free}" if penalty.free else ""
    rule = f"{method.title} adds {penalty.each} for each checker{beyond} on the {penalty.name}."
    working = f"{checkers} − {penalty.free}" if penalty.free else ""
    return (
        Step("Checkers that are charged", penalty.count, working, id="penalty.charged-checkers"),
    ), (
        Slip(CommonSlip.CHARGED_EVERY_CHECKER, checkers * penalty.each, rule),
        Slip(CommonSlip.CHARGED_ONE_PIP_EACH, penalty.count, rule),
        *(
            Slip(AdjustedSlip.WRONG_NUMBER_FREE, max(checkers - free, 0) * penalty.each, rule)
            for free in (1, 2, 3)
        ),
        Slip(AdjustedSlip.CHARGED_TWO_PIPS_EACH, 2 * penalty.count, rule),
    )


def _gap_working(method: AdjustedCount, penalty: Penalty, race: Position) -> _Working:
    step = Step(
        "Gaps that are charged", penalty.count, _listed(penalty.points), id="penalty.charged-gaps"
    )
    shared = sum(not race.opponent[gap - 1] for gap in adjusted.gaps(race.roller))
    if method is isight.METHOD:
        free = "A gap is free when the opponent's point of that number is empty too."
        mixed_up = Slip(AdjustedSlip.CHARGED_SHARED_GAP, penalty.count + shared, free)
    else:
        charged = "Keith charges a gap whatever the other side has."
        mixed_up = Slip(AdjustedSlip.EXCUSED_SHARED_GAP, penalty.count - shared, charged)
    low = "Only the 4, 5 and 6 points count."
    return (step,), (mixed_up, Slip(AdjustedSlip.CHARGED_LOW_GAP, race.roller[:6].count(0), low))


def _extra_working(things: str, yours: int, theirs: int) -> _Working:
    rule = f"Only the side with more pays: {yours} against {theirs}."
    difference = number(yours - theirs)
    working = f"{yours} − {theirs}" if yours >= theirs else f"{difference} counts as none"
    steps = (
        Step(f"Your {things}", yours, id="penalty.own-total"),
        Step(f"Opponent's {things}", theirs, id="penalty.other-total"),
        Step(
            "How many more you have, if any", max(yours - theirs, 0), working, id="penalty.surplus"
        ),
    )
    return steps, (
        Slip(AdjustedSlip.CHARGED_WRONG_SIDE, max(theirs - yours, 0), rule),
        Slip(AdjustedSlip.CHARGED_WHOLE, yours, rule),
    )


def _listed(points: tuple[int, ...]) -> str:
    return f"on the {', '.join(map(str, points))}" if points else ""
