"""Ways to sort a skill's cards into cases, and to tell which cards define the skill."""

from bisect import bisect_right
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from lasttake_core.backgammon.cube import AS_DOUBLER, AS_TAKER, WHOLE_ACTION
from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.skill import Cases
from lasttake_core.formulas import rules_20_10
from lasttake_core.position import CHECKERS, Position, Side

Test = Callable[[Card], object]


def board(card: Card) -> Position:
    assert card.situation
    return card.situation.position


def roller_side(card: Card) -> Side:
    return board(card).roller


def roller_pips(card: Card) -> int:
    return board(card).pips[0]


def figure(card: Card) -> float:
    assert isinstance(card.answer, NumberAnswer)
    return card.answer.value


def chosen(card: Card) -> str:
    assert isinstance(card.answer, ChoiceAnswer)
    return str(card.answer.right[0])


def roller_checkers(card: Card) -> int:
    return sum(roller_side(card))


def lead_of(card: Card) -> int:
    return board(card).pips[1] - roller_pips(card)


def past_last_take(card: Card) -> int:
    return rules_20_10.excess(*board(card).pips)


def is_bounded(card: Card) -> bool:
    return isinstance(card.answer, NumberAnswer) and bool(card.answer.bound)


def has_slip(slip_id: str) -> Test:
    """This mistake would give a wrong answer."""
    return lambda card: any(slip.id == slip_id for slip in card.slips)


def has_step(*step_ids: str) -> Test:
    """Any of these."""
    return lambda card: any(step.id in step_ids for step in card.steps)


def by_option(*options: str) -> Cases:
    return Cases(tuple(map(str, options)), chosen)


def by_test(tests: Mapping[str, Test], otherwise: str) -> Cases:
    """The first case whose test the card passes."""

    def case_of(card: Card) -> str:
        return next((case for case, test in tests.items() if test(card)), otherwise)

    return Cases((*tests, otherwise), case_of)


def by_size(measure: Callable[[Card], float], lowest: str, starts: Mapping[str, float]) -> Cases:
    """`starts` has each further case, with the measure at which it begins."""
    ids, edges = (lowest, *starts), tuple(starts.values())
    return Cases(ids, lambda card: ids[bisect_right(edges, measure(card))])


def defined_by(cases: Cases, test: Test) -> Cases:
    return replace(cases, is_defining=test)


BY_LONG_LENGTH = by_size(roller_pips, "under-80", {"80-to-99": 80, "from-100": 100})
BY_LENGTH = by_size(roller_pips, "to-30", {"31-to-60": 31, "from-61": 61})
BY_REPLY, BY_DOUBLE, BY_ACTION = (by_option(*each) for each in (AS_TAKER, AS_DOUBLER, WHOLE_ACTION))
BY_PENALTY = defined_by(by_size(figure, "none", {"charged": 1}), figure)
BY_CHECKERS_OFF = by_size(roller_checkers, "some-off", {"none-off": CHECKERS})
