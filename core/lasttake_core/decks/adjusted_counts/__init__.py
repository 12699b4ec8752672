"""Keith, Isight, Thorp and 8-9-12: a track for each, so that a learner can pick one."""

from collections.abc import Iterator
from functools import partial

from lasttake_core.cards.answers import ChoiceAnswer
from lasttake_core.cards.skill import Deck, Kind, Maker, Skill, Track
from lasttake_core.cube import CubeAction
from lasttake_core.decks.adjusted_counts import penalties, verdicts, which_method
from lasttake_core.decks.adjusted_counts.losses import losses_table
from lasttake_core.decks.adjusted_counts.methods import ISIGHT, KEITH, THORP, Method
from lasttake_core.decks.adjusted_counts.slips import AdjustedSlip
from lasttake_core.decks.shared.examples import card_answered, card_choosing, card_where, card_with
from lasttake_core.formulas import adjusted, isight, thorp
from lasttake_core.formulas.adjusted import PenaltyKind
from lasttake_core.formulas.wastage_level import Level

_DECK_ID = "adjusted-counts"
_FIRST = f"{_DECK_ID}.too-much-wastage"

_PENALTY_TITLES = {
    PenaltyKind.ACE_POINT: adjusted.point_name(1),
    PenaltyKind.TWO_POINT: adjusted.point_name(2),
    PenaltyKind.THREE_POINT: adjusted.point_name(3),
    PenaltyKind.GAPS: adjusted.GAPS,
    PenaltyKind.EXTRA_CHECKERS: isight.EXTRA_CHECKERS,
    PenaltyKind.EXTRA_CROSSOVERS: isight.EXTRA_CROSSOVERS,
    PenaltyKind.CHECKERS: thorp.CHECKERS_LEFT,
    PenaltyKind.HOME_POINTS: thorp.HOME_POINTS,
}

# A skill's name, its title, its maker, its target time and its lesson.
_Rung = tuple[str, str, Maker, float, str]


def _ladder(track: Track, *rungs: _Rung) -> Iterator[Skill]:
    """A method's skills, each resting on the one before. The last is the whole verdict."""
    below = _FIRST
    for name, title, make, seconds, lesson in rungs:
        last = name == rungs[-1][0]
        skill = Skill(
            f"{_DECK_ID}.{track.id}-{name}",
            f"{track.title}: {title}",
            make,
            seconds,
            Kind.CHOICE if last else Kind.PROCEDURE,
            (below,),
            whole_task=last,
            track=track,
            shared_lesson=f"{track.id}-{lesson}",
        )
        below = skill.id
        yield skill


def _penalty(method: Method, kind: PenaltyKind, seconds: float = 5, lesson: str = "") -> _Rung:
    make = partial(penalties.one_penalty, method, kind)
    return kind, _PENALTY_TITLES[kind], make, seconds, lesson or kind


def _stacks(method: Method) -> Iterator[_Rung]:
    kinds = PenaltyKind.ACE_POINT, PenaltyKind.TWO_POINT, PenaltyKind.THREE_POINT
    return (_penalty(method, kind, 4, "stacks") for kind in kinds)


def _count(method: Method, seconds: float) -> _Rung:
    return "count", "one side's count", partial(penalties.whole_count, method), seconds, "count"


def _action(make: Maker, seconds: float) -> _Rung:
    return "action", "the cube action", make, seconds, "action"


DECK = Deck(
    id=_DECK_ID,
    title="Adjusted counts",
    summary="For longer races with wastage: Isight, Keith, Thorp and 8-9-12. One is enough.",
    skills=(
        Skill(
            _FIRST,
            "Too much wastage for Trice?",
            verdicts.too_much_wastage,
            8,
            Kind.CHOICE,
            ("trice.low-points",),
        ),
        Skill(
            f"{_DECK_ID}.which-method",
            "Which method when?",
            which_method.card,
            8,
            Kind.CHOICE,
            (_FIRST,),
        ),
        *_ladder(
            Track("isight", "Isight"),
            *_stacks(ISIGHT),
            _penalty(ISIGHT, PenaltyKind.GAPS),
            _penalty(ISIGHT, PenaltyKind.EXTRA_CHECKERS, 6),
            _penalty(ISIGHT, PenaltyKind.EXTRA_CROSSOVERS, 9),
            _count(ISIGHT, 16),
            ("chance", "the winning chance", verdicts.isight_chance, 10, "chance"),
            _action(partial(verdicts.cube_action, ISIGHT), 35),
        ),
        *_ladder(
            Track("keith", "Keith", on_by_default=False),
            *_stacks(KEITH),
            _penalty(KEITH, PenaltyKind.GAPS, 4),
            _count(KEITH, 10),
            ("seventh", "the seventh", penalties.keith_seventh, 5, "seventh"),
            _action(partial(verdicts.cube_action, KEITH), 25),
        ),
        *_ladder(
            Track("thorp", "Thorp", on_by_default=False),
            _penalty(THORP, PenaltyKind.CHECKERS, 6, "terms"),
            _penalty(THORP, PenaltyKind.ACE_POINT, 4, "terms"),
            _penalty(THORP, PenaltyKind.HOME_POINTS, 4, "terms"),
            _count(THORP, 12),
            ("tenth", "the tenth", penalties.thorp_tenth, 6, "tenth"),
            _action(partial(verdicts.cube_action, THORP), 30),
        ),
        *_ladder(
            Track("8-9-12", "8-9-12", on_by_default=False),
            ("percent", "the lead in percent", verdicts.lead_percentage, 9, "percent"),
            _action(verdicts.eight_nine_twelve_action, 12),
        ),
    ),
    figures={"chart": which_method.chart, "losses": losses_table},
    examples={
        "too-much-wastage": card_where(
            lambda card: (
                card.marks
                and isinstance(card.answer, ChoiceAnswer)
                and Level.HEAVY in card.answer.right
            )
        ),
        "isight-ace-point": card_answered(4),
        "isight-gaps": card_with(AdjustedSlip.CHARGED_SHARED_GAP),
        "isight-extra-checkers": card_answered(3),
        "isight-extra-crossovers": card_answered(3),
        "isight-count": card_where(lambda card: len(card.steps) > 3),
        "isight-chance": card_answered(72),
        "isight-action": card_with(AdjustedSlip.IGNORED_PENALTIES),
        "keith-ace-point": card_answered(6),
        "keith-gaps": card_answered(1),
        "keith-action": card_with(AdjustedSlip.IGNORED_PENALTIES),
        "thorp-action": card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
        "8-9-12-action": card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
    },
)
