"""Cards on one penalty of an adjusted count, and on one side's whole count."""

import math
from collections.abc import Iterator
from random import Random

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.board_view import Mark
from lasttake_core.cards.card import Card, Given, Slip
from lasttake_core.cards.value import Player
from lasttake_core.decks.adjusted_counts import marks
from lasttake_core.decks.adjusted_counts.methods import ISIGHT, KEITH, THORP, Method, race_where
from lasttake_core.decks.shared.counted_race import counts_given
from lasttake_core.formulas import adjusted, isight, keith, thorp
from lasttake_core.formulas.adjusted import Penalty
from lasttake_core.position import CHECKERS, Position, Situation, pip_count
from lasttake_core.step import Step, Steps
from lasttake_core.text.numbers import number

_ONE_EACH = "Charged one pip each"
_THE_WHOLE = "Charged the whole, not the difference"
_WRONG_SIDE = "Charged the wrong side"


def one_penalty(method: Method, name: str, rng: Random, boundary: bool) -> Card:
    """The size is drawn first, as in games the answer would nearly always be 0 or 1."""
    size = rng.randint(0, 1) if boundary else rng.choice((1, 1, 2, 2, 2))

    def suits(race: Position) -> bool:
        penalty = _named(method, name, race)
        if name in (thorp.CHECKERS_LEFT, thorp.HOME_POINTS):
            return not boundary or sum(race.roller) < CHECKERS
        return min(penalty.count, 2) == size and (size > 0 or _is_tempting(penalty, race))

    race = race_where(rng, suits)
    penalty = _named(method, name, race)
    steps, slips = _working(method, penalty, race)
    verb = "come off" if penalty.each < 0 else "are added"
    return Card(
        question=f"By {method.title}, how many pips {verb} for your {name}?",
        quantity="penalty",
        answer=NumberAnswer(abs(penalty.pips), also=(penalty.pips,) if penalty.each < 0 else ()),
        steps=(*steps, _total_step(penalty)),
        slips=slips,
        situation=Situation(race),
        marks=tuple(_marks(penalty, race)),
    )


def whole_count(method: Method, rng: Random, boundary: bool) -> Card:
    """At a boundary, three kinds of penalty at once."""

    def charged(race: Position) -> tuple[Penalty, ...]:
        return tuple(each for each in method.penalties(race.roller, race.opponent) if each.pips)

    fewest = 3 if boundary else rng.randint(1, 2)
    race = race_where(rng, lambda race: len(charged(race)) >= fewest)
    penalties, pips = charged(race), pip_count(race.roller)
    total = adjusted.count_step(f"Your {method.name} count", race.roller, penalties)
    right = int(total.value)
    raised = method.raised_step(right).value if method.raised_step else right
    share = "" if method is ISIGHT else ", before anything is added for the roll"
    return Card(
        question=f"What is your {method.name} count{share}?",
        quantity="adjusted_count",
        answer=NumberAnswer(right),
        steps=(*map(_total_step, penalties), total),
        slips=(
            Slip(pips, "Ignored the penalties", f"{total}."),
            *(
                Slip(right - each.pips, f"Missed a penalty: {each.name}", f"{_total_step(each)}.")
                for each in penalties
            ),
            Slip(right - pips, "Gave the penalty alone", f"Add the penalty to your {pips} pips."),
            Slip(raised, "Raised the count too soon", f"That step comes after the count, {right}."),
        ),
        situation=Situation(race),
        givens=counts_given(*race.pips),
        marks=tuple(marks.of_side(Player.ROLLER, race.roller, penalties)),
    )


def keith_seventh(rng: Random, boundary: bool) -> Card:
    race = race_where(rng, lambda race: not boundary or _count(KEITH, race) % 7 in (0, 6))
    count = _count(KEITH, race)
    rounded_up = count + math.ceil(count / 7)
    return _raised_card(
        KEITH,
        keith.raised_step(count),
        race,
        Slip(rounded_up, "Rounded up", f"{count} ÷ 7 rounds down to {count // 7}."),
        Slip(count + count // 10, "Added a tenth", "Keith adds a seventh; the tenth is Thorp's."),
    )


def thorp_tenth(rng: Random, boundary: bool) -> Card:
    limit = thorp.LONGEST_WITHOUT_TENTH
    race = race_where(rng, lambda race: not boundary or abs(_count(THORP, race) - limit) <= 2)
    count = _count(THORP, race)
    if count > limit:
        slip = Slip(count + count // 10, "Rounded the tenth", "Thorp keeps the fraction.")
    else:
        slip = Slip(1.1 * count, "Added a tenth in a short race", f"Add it only over {limit}.")
    return _raised_card(THORP, thorp.raised_step(count), race, slip)


def _raised_card(method: Method, step: Step, race: Position, *slips: Slip) -> Card:
    count = _count(method, race)
    penalties = method.penalties(race.roller, race.opponent)
    return Card(
        question=f"You are on roll. What figure does {method.name} compare with the other count?",
        quantity="raised_count",
        answer=NumberAnswer(float(step.value), places=1),
        steps=(step,),
        slips=(Slip(count, "Did not raise the roller's count", f"{step}."), *slips),
        situation=Situation(race),
        givens=(Given(f"Your {method.name} count", str(count)),),
        marks=tuple(marks.of_side(Player.ROLLER, race.roller, penalties)),
    )


def _count(method: Method, race: Position) -> int:
    return race.pips[0] + adjusted.total(method.penalties(race.roller, race.opponent))


def _named(method: Method, name: str, race: Position) -> Penalty:
    return next(each for each in method.penalties(race.roller, race.opponent) if each.name == name)


def _is_tempting(penalty: Penalty, race: Position) -> bool:
    """Whether there is something to charge by mistake, where the right penalty is nothing."""
    if penalty.stack:
        return race.roller[penalty.stack - 1] == penalty.free
    if penalty.name == adjusted.GAPS:
        return 0 in race.roller[:6]
    if penalty.name == isight.EXTRA_CROSSOVERS:
        return isight.crossovers(race.roller) > 0
    return sum(race.roller) < sum(race.opponent)


def _total_step(penalty: Penalty) -> Step:
    label = f"Pips {'off ' if penalty.each < 0 else ''}for the {penalty.name}"
    return Step(label, abs(penalty.pips), f"{penalty.count} × {abs(penalty.each)}")


def _marks(penalty: Penalty, race: Position) -> Iterator[Mark]:
    if penalty.name == isight.EXTRA_CROSSOVERS:
        yield from marks.crossovers(Player.ROLLER, race.roller)
        yield from marks.crossovers(Player.OPPONENT, race.opponent)
    else:
        yield from marks.of_side(Player.ROLLER, race.roller, (penalty,))


_Working = tuple[Steps, tuple[Slip, ...]]


def _working(method: Method, penalty: Penalty, race: Position) -> _Working:
    """The steps that lead to the penalty's count, and the mistakes made on the way."""
    side, other = race.roller, race.opponent
    if penalty.stack:
        return _stack_working(method, penalty, side[penalty.stack - 1])
    match penalty.name:
        case adjusted.GAPS:
            return _gap_working(method, penalty, race)
        case isight.EXTRA_CHECKERS:
            return _extra_working("checkers on the board", sum(side), sum(other))
        case isight.EXTRA_CROSSOVERS:
            return _extra_working("crossovers", isight.crossovers(side), isight.crossovers(other))
        case thorp.CHECKERS_LEFT:
            return (Step("Your checkers on the board", penalty.count),), (
                Slip(penalty.count, _ONE_EACH, "Each checker costs 2."),
                Slip(2 * CHECKERS, "Counted checkers borne off", "Those in the tray cost nothing."),
            )
    made = sum(count >= 2 for count in side[:6])
    return (Step("Home points that you occupy", penalty.count, _listed(penalty.points)),), (
        Slip(made, "Counted only made points", "One checker is enough to occupy a point."),
        Slip(6 - penalty.count, "Counted the empty points", "Occupied points earn the credit."),
    )


def _stack_working(method: Method, penalty: Penalty, checkers: int) -> _Working:
    beyond = f" beyond {penalty.free}" if penalty.free else ""
    rule = f"{method.name} adds {penalty.each} for each checker{beyond} on the {penalty.name}."
    working = f"{checkers} − {penalty.free}" if penalty.free else ""
    return (Step("Checkers that are charged", penalty.count, working),), (
        Slip(checkers * penalty.each, "Charged every checker", rule),
        Slip(penalty.count, _ONE_EACH, rule),
        *(
            Slip(max(checkers - free, 0) * penalty.each, "Left the wrong number free", rule)
            for free in (1, 2, 3)
        ),
        Slip(2 * penalty.count, "Charged two pips each", rule),
    )


def _gap_working(method: Method, penalty: Penalty, race: Position) -> _Working:
    step = Step("Gaps that are charged", penalty.count, _listed(penalty.points))
    shared = sum(not race.opponent[gap - 1] for gap in adjusted.gaps(race.roller))
    if method is ISIGHT:
        free = "A gap is free when the opponent's point of that number is empty too."
        mixed_up = Slip(penalty.count + shared, "Charged a gap that both sides have", free)
    else:
        charged = "Keith charges a gap whatever the other side has."
        mixed_up = Slip(penalty.count - shared, "Excused a gap that both sides have", charged)
    low = "Only the 4, 5 and 6 points count."
    return (step,), (mixed_up, Slip(race.roller[:6].count(0), "Charged a gap on a low point", low))


def _extra_working(things: str, yours: int, theirs: int) -> _Working:
    rule = f"Only the side with more pays: {yours} against {theirs}."
    difference = number(yours - theirs)
    working = f"{yours} − {theirs}" if yours >= theirs else f"{difference} counts as none"
    steps = (
        Step(f"Your {things}", yours),
        Step(f"Opponent's {things}", theirs),
        Step("How many more you have, if any", max(yours - theirs, 0), working),
    )
    return steps, (
        Slip(max(theirs - yours, 0), _WRONG_SIDE, rule),
        Slip(yours, _THE_WHOLE, rule),
    )


def _listed(points: tuple[int, ...]) -> str:
    return f"on the {', '.join(map(str, points))}" if points else ""
