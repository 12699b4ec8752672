"""The cases of each skill, and its defining cards. Where no test is given, every card is one."""

from msgspec.structs import replace

from lasttake_core.cards.answers import NumberAnswer
from lasttake_core.cards.card import Card
from lasttake_core.cards.response import NumberResponse
from lasttake_core.cards.skill import Cases, Deck, Kind
from lasttake_core.cards.value import Player
from lasttake_core.cube import AS_DOUBLER, AS_TAKER, EVERY_ACTION, WHOLE_ACTION, Doubling
from lasttake_core.decks.adjusted_counts.slips import AdjustedSlip
from lasttake_core.decks.adjusted_counts.which_method import Tool
from lasttake_core.decks.checker_play import topics
from lasttake_core.decks.contact_wastage import kinds, totals
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.endings.slips import EndingSlip
from lasttake_core.decks.epc.slips import EpcSlip
from lasttake_core.decks.match_score.slips import ScoreSlip
from lasttake_core.decks.pips_and_rolls.slips import CountSlip
from lasttake_core.decks.rules_20_10.cards import OPTION_IDS
from lasttake_core.decks.shared.cases import (
    board,
    by_option,
    by_size,
    by_test,
    chosen,
    defined_by,
    figure,
    has_slip,
    has_step,
    roller_pips,
    roller_side,
)
from lasttake_core.decks.trice import failures
from lasttake_core.decks.trice.slips import TriceSlip
from lasttake_core.formulas import epc, rules_20_10, trice
from lasttake_core.formulas.wastage_level import Level
from lasttake_core.moves import HOME
from lasttake_core.position import CHECKERS, rearmost


def _lead(card: Card) -> int:
    return board(card).pips[1] - roller_pips(card)


def _past(card: Card) -> int:
    return rules_20_10.excess(*board(card).pips)


def _is_at_take_edge(card: Card) -> bool:
    return _past(card) in (0, 1)


def _is_at_doubling_edge(card: Card) -> bool:
    """The first double, or the last count at which the double is wrong."""
    assert card.situation
    beyond = _past(card) + trice.doubling_margin(redouble=card.situation.cube > 1)
    return beyond in (0, -2 if trice.is_long(roller_pips(card)) else -1)


def _is_nine(card: Card) -> bool:
    return roller_pips(card) in trice.NINE_RULE_COUNTS


def _is_short(card: Card) -> bool:
    return not trice.is_long(roller_pips(card))


def _is_bounded(card: Card) -> bool:
    return isinstance(card.answer, NumberAnswer) and bool(card.answer.bound)


def _is_unlike_money(card: Card) -> bool:
    return isinstance(card.answer, NumberAnswer) and not card.answer.accepts(NumberResponse(25))


def _is_opponents(card: Card) -> bool:
    return card.view.numbered_for is Player.OPPONENT


def _is_outside(card: Card) -> bool:
    counted = board(card).opponent if _is_opponents(card) else roller_side(card)
    return rearmost(counted) > HOME


def _shape(card: Card) -> epc.Shape:
    return epc.shape_of(roller_side(card))


def _score_gap(card: Card) -> int:
    """Positive when the taker trails."""
    assert card.situation
    assert card.situation.score
    doubler, taker = card.situation.score.away
    return taker - doubler


def _is_double(card: Card) -> bool:
    return card.roll is not None and card.roll.is_double


def _checkers(card: Card) -> int:
    return sum(roller_side(card))


_LONG_LENGTH = by_size(roller_pips, "under-80", {"80-to-99": 80, "from-100": 100})
_LENGTH = by_size(roller_pips, "to-30", {"31-to-60": 31, "from-61": 61})
_TAKE, _DOUBLE, _ACTION = (by_option(*each) for each in (AS_TAKER, AS_DOUBLER, WHOLE_ACTION))
_SIGN = by_size(figure, "minus", {"plus-or-none": 0})
_SPREAD = defined_by(
    by_test(
        {
            "on-the-bar": lambda card: roller_side(card)[-1],
            "contact": lambda card: board(card).has_contact,
        },
        "race",
    ),
    _is_outside,
)
_PENALTY = defined_by(by_size(figure, "none", {"charged": 1}), figure)
_ADJUSTED_ACTION = defined_by(_ACTION, has_slip(AdjustedSlip.IGNORED_PENALTIES))
_SCORE = by_size(_score_gap, "leading", {"level": 0, "trailing": 1})
_THROWS = by_size(figure, "under-12", {"from-12": 12})
_AVERAGE = by_size(figure, "under-a-pip", {"a-pip-or-more": 1})
_SIZE = by_size(roller_pips, "under-40", {"from-40": 40})
_FULL_SET = by_size(_checkers, "some-off", {"none-off": CHECKERS})

_CASES: dict[str, dict[str, Cases]] = {
    "trice": {
        **dict.fromkeys(("last-take", "doubling-point", "redoubling-point"), _LONG_LENGTH),
        "nine-rule": defined_by(
            by_test(
                {"nine": _is_nine, "past-99": lambda card: roller_pips(card) % 10 == 9}, "plain"
            ),
            _is_nine,
        ),
        "take": defined_by(_TAKE, _is_at_take_edge),
        "double": defined_by(_DOUBLE, _is_at_doubling_edge),
        "optional-pips": defined_by(
            by_option(*Doubling), lambda card: chosen(card) == Doubling.OPTIONAL
        ),
        "short-race": defined_by(
            by_size(roller_pips, "under-45", {"45-to-60": 45, "long": 61}),
            has_slip(TriceSlip.USED_LONG_RACE_FORMULA),
        ),
        "cube-action": defined_by(
            by_test(
                {
                    "short": _is_short,
                    "nine": _is_nine,
                    "redouble": lambda card: card.situation and card.situation.cube > 1,
                },
                "plain",
            ),
            lambda card: _is_at_take_edge(card) or _is_at_doubling_edge(card),
        ),
        "low-points": by_size(lambda card: len(card.marks), "one-point", {"several-points": 2}),
        "low-point-action": defined_by(_ACTION, has_slip(TriceSlip.IGNORED_LOW_POINTS)),
        "when-it-fails": Cases(
            (failures.HOLDS, *map(str, failures.Cause)),
            is_defining=lambda card: card.case != failures.HOLDS,
        ),
    },
    "rules-20-10": {
        "even-race": defined_by(
            by_test({"count": has_step("rules-20-10.even-count"), "four-behind": _lead}, "level"),
            lambda card: _lead(card) or has_step("rules-20-10.even-count")(card),
        ),
        "close-race": defined_by(
            by_size(_lead, "behind", {"level-or-ahead": 0}), has_step("rules-20-10.close-race")
        ),
        "around": defined_by(by_size(_past, "short", {"on": 0, "past": 1}), _past),
        "twenty": defined_by(_LONG_LENGTH, has_step("rules-20-10.twenty")),
        "ten": defined_by(by_size(_past, "to-15", {"from-16": 16}), has_step("rules-20-10.ten")),
        "swap": defined_by(
            by_test({"close": has_step("race.lead", "race.swapped-lead")}, "far-behind"),
            has_step("rules-20-10.after-a-roll"),
        ),
        "which-rule": by_option(*OPTION_IDS.values()),
        "estimate": defined_by(
            by_test(
                {
                    "swap": has_step("rules-20-10.after-a-roll"),
                    "around": has_step("rules-20-10.around"),
                    "twenty": has_step("rules-20-10.twenty"),
                    "ten": lambda card: _past(card) > 10,
                },
                "close",
            ),
            lambda card: not _is_bounded(card),
        ),
    },
    "high-fives": {
        **dict.fromkeys(("weighted-sum", "rough-count", "count"), _SPREAD),
        **dict.fromkeys(("quadrant", "cancel-inside", "cancel-across"), _SIGN),
        "either-side": defined_by(
            by_test({"opponents": _is_opponents}, "yours"),
            lambda card: _is_opponents(card) and _is_outside(card),
        ),
        "lead": defined_by(_SIGN, _is_outside),
    },
    "rb-table": {
        "d": by_size(_lead, "behind", {"level-or-ahead": 0}),
        "r": by_size(figure, "under-1", {"1-to-3": 1, "from-3": 3}),
        "read": defined_by(
            by_size(figure, "under-70", {"70-to-84": 70, "from-85": 85}),
            lambda card: not _is_bounded(card),
        ),
        "estimate": by_size(figure, "under-70", {"70-to-84": 70, "from-85": 85}),
        "underdog": defined_by(
            by_size(figure, "under-35", {"from-35": 35}), lambda card: figure(card) < 48
        ),
        "kleinman": by_size(figure, "under-76", {"from-76": 76}),
    },
    "endings": {
        "two-checkers": by_size(figure, "to-18", {"19-to-27": 19, "from-28": 28}),
        **dict.fromkeys(("last-roll", "two-roll-action", "n-rolls", "three-rolls"), _ACTION),
        "two-rolls": defined_by(
            by_size(figure, "under-75", {"from-75": 75}), has_slip(EndingSlip.FORGOT_REPLY)
        ),
        "recube": _TAKE,
        "misses": defined_by(by_test({"odd": lambda card: _checkers(card) % 2}, "even"), figure),
        "take-at-a-score": defined_by(_TAKE, has_slip(ScoreSlip.IGNORED_SCORE)),
        "double-at-a-score": defined_by(_DOUBLE, has_slip(ScoreSlip.IGNORED_SCORE)),
    },
    "pips-and-rolls": {
        "stacks": defined_by(by_size(figure, "to-1", {"from-2": 2}), figure),
        "gaps": _PENALTY,
        "by-pips": by_test({"gaps": has_slip(CountSlip.FORGOT_GAPS)}, "no-gaps"),
        "count": defined_by(
            by_test({"rolls": has_slip(CountSlip.FORGOT_ROLLS)}, "pips"),
            has_slip(CountSlip.FORGOT_ROLLS),
        ),
        "chance": by_size(figure, "under-72", {"from-72": 72}),
        "action": _ACTION,
    },
    "adjusted-counts": {
        "which-method": by_option(*Tool),
        "too-much-wastage": defined_by(by_option(*Level), lambda card: chosen(card) != Level.LOW),
        **{
            f"{method}-{kind}": _PENALTY
            for method in ("isight", "keith")
            for kind in ("ace-point", "2-point", "3-point", "gaps")
        },
        **dict.fromkeys(
            ("isight-extra-checkers", "isight-extra-crossovers", "thorp-ace-point"), _PENALTY
        ),
        "thorp-checkers": _FULL_SET,
        "thorp-home-points": by_size(figure, "to-4", {"from-5": 5}),
        **{
            f"{method}-count": defined_by(
                by_size(lambda card: len(card.steps) - 1, "few-penalties", {"many-penalties": 3}),
                has_slip(AdjustedSlip.IGNORED_PENALTIES),
            )
            for method in ("isight", "keith", "thorp")
        },
        **dict.fromkeys(("isight-action", "keith-action", "thorp-action"), _ADJUSTED_ACTION),
        **dict.fromkeys(("isight-chance", "keith-seventh"), _LENGTH),
        "thorp-tenth": defined_by(
            by_test({"added": has_slip(AdjustedSlip.DID_NOT_RAISE)}, "not-added"),
            has_slip(AdjustedSlip.DID_NOT_RAISE),
        ),
        "8-9-12-percent": defined_by(_LONG_LENGTH, has_slip(AdjustedSlip.GAVE_LEAD_IN_PIPS)),
        "8-9-12-action": _ACTION,
    },
    "over-the-board": {
        **dict.fromkeys(("count", "chance", "whole"), _LENGTH),
        "take": _TAKE,
        "double": _DOUBLE,
        "cube-action": by_option(*EVERY_ACTION),
    },
    "checker-play": {
        **dict.fromkeys(topics.TOPICS, by_test({"double": _is_double}, "two-numbers")),
        "keep-it-on": Cases(
            (topics.TAKE_OFF, topics.KEEP_ON), is_defining=lambda card: card.case == topics.KEEP_ON
        ),
    },
    "match-score": {
        "take-point": defined_by(_SCORE, _is_unlike_money),
        "automatic-recube": defined_by(
            by_test({"automatic": has_step("automatic-recube.win")}, "no-recube"),
            has_slip(ScoreSlip.FORGOT_AUTOMATIC_RECUBE),
        ),
        "recube-value": defined_by(_SCORE, has_slip(ScoreSlip.IGNORED_RECUBE)),
        **dict.fromkeys(
            ("take", "post-crawford"), defined_by(_TAKE, has_slip(ScoreSlip.IGNORED_SCORE))
        ),
        **dict.fromkeys(
            ("pattern", "redouble-pattern", "last-take"),
            defined_by(_SCORE, has_slip(ScoreSlip.IGNORED_SCORE)),
        ),
        **dict.fromkeys(("doubling-point", "neils-numbers"), _SCORE),
        "any-score": defined_by(_SCORE, _is_unlike_money),
        "cube-action": defined_by(_ACTION, has_slip(ScoreSlip.IGNORED_SCORE)),
    },
    "epc": {
        "smooth": _FULL_SET,
        "flat": defined_by(
            by_test({"flat": lambda card: _shape(card) is epc.Shape.FLAT}, "smooth"),
            lambda card: _shape(card) is epc.Shape.FLAT,
        ),
        "rolls": by_test({"odd": lambda card: _checkers(card) % 2}, "even"),
        "straggler": by_size(lambda card: rearmost(roller_side(card)), "near", {"far": 13}),
        "estimate": defined_by(
            by_test({"no-standard-shape": has_step("epc.general")}, "standard-shape"),
            has_step("epc.general"),
        ),
        "pips-against-rolls": defined_by(_ACTION, has_slip(EpcSlip.COMPARED_PLAIN_COUNTS)),
    },
    "contact-wastage": {
        "kinds": defined_by(by_option(*kinds.KINDS), lambda card: chosen(card) != kinds.NONE),
        "blocked-pips": defined_by(by_size(figure, "none", {"blocked": 1}), figure),
        **dict.fromkeys(("blocked-throws", "blots", "shots"), _THROWS),
        **dict.fromkeys(("block", "hit"), _AVERAGE),
        "primes": by_test({"on-the-bar": lambda card: roller_side(card)[-1]}, "on-the-board"),
        "hit-cost": by_size(figure, "under-4", {"from-4": 4}),
        "total": by_option(*totals.SHARES),
        **dict.fromkeys(("epc", "rolls"), _SIZE),
        "tie-breaks": defined_by(
            by_test(
                {
                    "equity": has_slip(WastageSlip.BROKE_NO_TIE),
                    "rolls": has_slip(WastageSlip.CHOSE_LONGER_GAME),
                },
                "epc",
            ),
            lambda card: not has_slip(WastageSlip.BROKE_NO_TIE)(card),
        ),
    },
}


def with_cases(deck: Deck) -> Deck:
    skills = (
        skill if skill.kind is Kind.FACT else replace(skill, cases=_CASES[deck.id][skill.name])
        for skill in deck.skills
    )
    return replace(deck, skills=tuple(skills))
