"""Each method's skills, on a track of its own. The methods share their makers."""

from collections.abc import Sequence
from functools import partial

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.cards.request import DOUBLER, Reach
from lasttake_core.cards.skill import Cases, Example, Kind, Skill, Track
from lasttake_core.decks.adjusted_counts import penalties, verdicts
from lasttake_core.decks.adjusted_counts.slips import MISSED_PENALTY, AdjustedSlip
from lasttake_core.decks.adjusted_counts.which_method import too_much_wastage
from lasttake_core.decks.shared.cases import (
    BY_ACTION,
    BY_CHECKERS_OFF,
    BY_LENGTH,
    BY_LONG_LENGTH,
    BY_PENALTY,
    by_size,
    by_test,
    defined_by,
    figure,
    has_slip,
)
from lasttake_core.decks.shared.examples import card_answered, card_choosing, card_where, card_with
from lasttake_core.decks.shared.races import LONG_RACES
from lasttake_core.decks.shared.slips import CommonSlip
from lasttake_core.formulas import eight_nine_twelve, isight, keith, thorp
from lasttake_core.formulas.adjusted import AdjustedCount, PenaltyKind

_ISIGHT = Track("isight", "Isight")
_KEITH = Track("keith", "Keith", on_by_default=False)
_THORP = Track("thorp", "Thorp", on_by_default=False)
_8_9_12 = Track("8-9-12", "8-9-12", on_by_default=False)
_LENGTHS = (16, 85)
_IGNORED_PENALTIES = has_slip(AdjustedSlip.IGNORED_PENALTIES)
_A_DOUBLE_AND_TAKE = card_choosing(CubeAction.DOUBLE_TAKE, cube=1)


def _penalty(
    method: AdjustedCount,
    kind: PenaltyKind,
    seconds: float,
    after: Skill,
    *,
    lesson: str = "",
    pips: tuple[int, int] = _LENGTHS,
    cases: Cases = BY_PENALTY,
    slips: Sequence[str] = (),
    example: Example | None = None,
) -> Skill:
    return Skill(
        partial(penalties.one_penalty, method, kind),
        f"adjusted-counts.{method.id}-{kind}",
        seconds,
        Reach(pips),
        cases,
        requires=[after],
        steps=[f"penalty.{kind}"],
        slips=[MISSED_PENALTY[kind], *slips],
        example=example,
        track=_track_of(method),
        shared_lesson=lesson,
    )


def _stacks(method: AdjustedCount, example: Example) -> tuple[Skill, Skill, Skill]:
    stack = partial(_penalty, method, seconds=4, lesson=f"{method.id}-stacks")
    ace = stack(PenaltyKind.ACE_POINT, after=too_much_wastage, example=example)
    two = stack(PenaltyKind.TWO_POINT, after=ace)
    return ace, two, stack(PenaltyKind.THREE_POINT, after=two, pips=(20, 70))


def _count(
    method: AdjustedCount, seconds: float, after: Skill, example: Example | None = None
) -> Skill:
    by_penalties = by_size(lambda card: len(card.steps) - 1, "few-penalties", {"many-penalties": 3})
    return Skill(
        partial(penalties.whole_count, method),
        f"adjusted-counts.{method.id}-count",
        seconds,
        Reach(_LENGTHS),
        defined_by(by_penalties, _IGNORED_PENALTIES),
        requires=[after],
        steps=["adjusted.count", "adjusted.rollers-count", "adjusted.opponents-count"],
        slips=[AdjustedSlip.IGNORED_PENALTIES],
        example=example,
        track=_track_of(method),
    )


def _action(method: AdjustedCount, seconds: float, after: Skill, example: Example) -> Skill:
    return Skill(
        partial(verdicts.cube_action, method),
        f"adjusted-counts.{method.id}-action",
        seconds,
        Reach(_LENGTHS, DOUBLER, owned=True),
        defined_by(BY_ACTION, _IGNORED_PENALTIES),
        Kind.CHOICE,
        whole_task=True,
        requires=[after],
        example=example,
        method=method,
        track=_track_of(method),
    )


def _track_of(method: AdjustedCount) -> Track:
    return next(track for track in (_ISIGHT, _KEITH, _THORP) if track.id == method.id)


isight_stacks = _stacks(isight.METHOD, card_answered(4))
isight_gaps = _penalty(
    isight.METHOD,
    PenaltyKind.GAPS,
    5,
    isight_stacks[-1],
    example=card_with(AdjustedSlip.CHARGED_SHARED_GAP),
)
isight_checkers = _penalty(
    isight.METHOD,
    PenaltyKind.EXTRA_CHECKERS,
    6,
    isight_gaps,
    pips=(16, 72),
    example=card_answered(3),
)
isight_crossovers = _penalty(
    isight.METHOD,
    PenaltyKind.EXTRA_CROSSOVERS,
    9,
    isight_checkers,
    pips=(40, 100),
    example=card_answered(3),
)
isight_count = _count(
    isight.METHOD, 16, isight_crossovers, card_where(lambda card: len(card.steps) > 3)
)
isight_chance = Skill(
    verdicts.isight_chance,
    "adjusted-counts.isight-chance",
    seconds=10,
    requires=[isight_count],
    reach=Reach(_LENGTHS),
    cases=BY_LENGTH,
    steps=["isight.lead", "isight.chance"],
    slips=[CommonSlip.COUNTED_ONE_POINT_PIP],
    example=card_answered(72),
    track=_ISIGHT,
)
isight_action = _action(isight.METHOD, 35, isight_chance, card_where(_IGNORED_PENALTIES))

keith_stacks = _stacks(keith.METHOD, card_answered(6))
keith_gaps = _penalty(keith.METHOD, PenaltyKind.GAPS, 4, keith_stacks[-1], example=card_answered(1))
keith_count = _count(keith.METHOD, 10, keith_gaps)
keith_seventh = Skill(
    penalties.keith_seventh,
    "adjusted-counts.keith-seventh",
    seconds=5,
    requires=[keith_count],
    reach=Reach(_LENGTHS),
    cases=BY_LENGTH,
    steps=["keith.seventh"],
    slips=[CommonSlip.ROUNDED_UP, AdjustedSlip.DID_NOT_RAISE],
    track=_KEITH,
)
keith_action = _action(keith.METHOD, 25, keith_seventh, card_where(_IGNORED_PENALTIES))

_thorp_term = partial(_penalty, thorp.METHOD, lesson="thorp-terms")
thorp_checkers = _thorp_term(
    PenaltyKind.CHECKERS,
    6,
    too_much_wastage,
    cases=BY_CHECKERS_OFF,
    slips=[CommonSlip.COUNTED_CHECKERS_BORNE_OFF],
)
thorp_ace_point = _thorp_term(PenaltyKind.ACE_POINT, 4, thorp_checkers)
thorp_points = _thorp_term(
    PenaltyKind.HOME_POINTS, 4, thorp_ace_point, cases=by_size(figure, "to-4", {"from-5": 5})
)
thorp_count = _count(thorp.METHOD, 12, thorp_points)
thorp_tenth = Skill(
    penalties.thorp_tenth,
    "adjusted-counts.thorp-tenth",
    seconds=6,
    requires=[thorp_count],
    reach=Reach(_LENGTHS),
    cases=defined_by(
        by_test({"added": has_slip(AdjustedSlip.DID_NOT_RAISE)}, "not-added"),
        has_slip(AdjustedSlip.DID_NOT_RAISE),
    ),
    steps=["thorp.tenth"],
    slips=[AdjustedSlip.DID_NOT_RAISE],
    track=_THORP,
)
thorp_action = _action(thorp.METHOD, 30, thorp_tenth, _A_DOUBLE_AND_TAKE)

lead_percentage = Skill(
    verdicts.lead_percentage,
    "adjusted-counts.8-9-12-percent",
    seconds=9,
    requires=[too_much_wastage],
    reach=Reach(LONG_RACES),
    cases=defined_by(BY_LONG_LENGTH, has_slip(AdjustedSlip.GAVE_LEAD_IN_PIPS)),
    steps=["8-9-12.percent"],
    slips=[AdjustedSlip.DIVIDED_BY_OPPONENT],
    track=_8_9_12,
)
percentage_action = Skill(
    verdicts.eight_nine_twelve_action,
    "adjusted-counts.8-9-12-action",
    seconds=12,
    kind=Kind.CHOICE,
    whole_task=True,
    requires=[lead_percentage],
    reach=Reach(LONG_RACES, DOUBLER, owned=True),
    cases=BY_ACTION,
    example=_A_DOUBLE_AND_TAKE,
    method=eight_nine_twelve.METHOD,
    track=_8_9_12,
)
