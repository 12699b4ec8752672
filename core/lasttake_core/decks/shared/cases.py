"""Ways to sort a skill's cards into cases, and to tell which cards define the skill."""

from bisect import bisect_right
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from lasttake_core.cards.answers import ChoiceAnswer, NumberAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.skill import Cases
from lasttake_core.position import Position, Side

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
