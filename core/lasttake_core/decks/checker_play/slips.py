"""The habits behind a bad play, told from how it differs from the best."""

from collections.abc import Callable, Sequence

from lasttake_core.backgammon import shapes
from lasttake_core.backgammon.moves import HOME
from lasttake_core.backgammon.truth import PricedPlay
from lasttake_core.cards.play_figures import risks_backgammon, risks_gammon
from lasttake_core.decks.shared.slips import SlipId
from lasttake_core.formulas.isight import crossovers
from lasttake_core.position import Side

_TALL_STACK, _LAST_FEW = 4, 3


class PlaySlip(SlipId):
    BURIED = "checker-play.buried", "You buried a checker on a low point"
    STACKED_SIX = "checker-play.stacked-six", "You stacked the 6 point"
    MISSED_CROSSOVER = "checker-play.missed-crossover", "You missed a crossover"
    LEFT_GAP = "checker-play.left-gap", "You left a gap"
    LEFT_CHECKER_ON = "checker-play.left-checker-on", "You left a checker on"
    TOOK_OFF_TOO_SOON = "checker-play.took-off-too-soon", "You took a checker off too soon"
    KEPT_TOGETHER = "checker-play.kept-together", "You kept the last checkers together"
    WASTED_PIPS = "checker-play.wasted-pips", "You wasted pips in the home board"
    STAYED_BACK = "checker-play.stayed-back", "You stayed in the other home board"
    FEW_GOOD_THROWS = "checker-play.few-good-throws", "You left too few good throws"
    WORSE_SHAPE = "checker-play.worse-shape", "You left a worse shape"


# Why the best play beats one with this habit.
WHY_BETTER = {
    PlaySlip.BURIED: "The best play leaves less buried deep in the home board than {}.",
    PlaySlip.STACKED_SIX: "Unlike {}, the best play keeps the stack on the 6 point low.",
    PlaySlip.MISSED_CROSSOVER: "The best play makes more crossovers than {}.",
    PlaySlip.LEFT_GAP: "The best play leaves fewer gaps than {}.",
    PlaySlip.LEFT_CHECKER_ON: "The best play takes more checkers off than {}.",
    PlaySlip.TOOK_OFF_TOO_SOON: "Unlike {}, the best play leaves a checker on, for a better shape.",
    PlaySlip.KEPT_TOGETHER: "The best play leaves the last checkers further apart than {}.",
    PlaySlip.WASTED_PIPS: "The best play wastes fewer pips in the home board than {}.",
    PlaySlip.STAYED_BACK: "The best play does more to leave the other home board than {}.",
    PlaySlip.FEW_GOOD_THROWS: "The best play leaves more good throws next turn than {}.",
    PlaySlip.WORSE_SHAPE: "The best play leaves a shape that wastes fewer pips than {}.",
}

# Each habit with what it leaves more of than the best play does. The first that fits is named.
_Faults = dict[PlaySlip, Callable[[Side], float]]
_IN_A_BACKGAMMON: _Faults = {PlaySlip.STAYED_BACK: shapes.pips_to_escape}
_IN_A_GAMMON: _Faults = {
    PlaySlip.LEFT_CHECKER_ON: lambda side: not shapes.has_saved(side),
    PlaySlip.WASTED_PIPS: shapes.pips_to_home,
    PlaySlip.MISSED_CROSSOVER: crossovers,
}
_IN_A_BEAR_OFF: _Faults = {
    PlaySlip.LEFT_CHECKER_ON: sum,
    PlaySlip.TOOK_OFF_TOO_SOON: lambda side: -sum(side),
    PlaySlip.KEPT_TOGETHER: lambda side: sum(side) <= _LAST_FEW and -shapes.spread(side),
    PlaySlip.LEFT_GAP: lambda side: -shapes.points_held(side),
}
_IN_A_BEAR_IN: _Faults = {
    PlaySlip.LEFT_CHECKER_ON: sum,
    PlaySlip.BURIED: shapes.buried,
    PlaySlip.LEFT_GAP: shapes.high_gaps,
    PlaySlip.MISSED_CROSSOVER: crossovers,
    PlaySlip.STACKED_SIX: lambda side: max(side[HOME - 1], _TALL_STACK - 1),
}


def habit(before: Side, play: PricedPlay, ranked: Sequence[PricedPlay]) -> PlaySlip:
    best = ranked[0]
    if risks_backgammon(ranked) and play.lose_backgammon > best.lose_backgammon:
        faults, otherwise = _IN_A_BACKGAMMON, PlaySlip.FEW_GOOD_THROWS
    elif risks_gammon(ranked) and play.lose_gammon > best.lose_gammon:
        faults, otherwise = _IN_A_GAMMON, PlaySlip.FEW_GOOD_THROWS
    else:
        faults = _IN_A_BEAR_OFF if shapes.is_home(before) else _IN_A_BEAR_IN
        otherwise = PlaySlip.WORSE_SHAPE
    worse = (
        slip for slip, fault in faults.items() if fault(play.play.mover) > fault(best.play.mover)
    )
    return next(worse, otherwise)
