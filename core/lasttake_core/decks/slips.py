"""Every known mistake, and its title."""

from lasttake_core.decks.adjusted_counts.slips import AdjustedSlip
from lasttake_core.decks.checker_play.slips import PlaySlip
from lasttake_core.decks.contact_wastage.slips import WastageSlip
from lasttake_core.decks.endings.slips import EndingSlip
from lasttake_core.decks.epc.slips import EpcSlip
from lasttake_core.decks.high_fives.slips import HighFivesSlip
from lasttake_core.decks.match_score.slips import ScoreSlip
from lasttake_core.decks.pips_and_rolls.slips import CountSlip
from lasttake_core.decks.rb_table.slips import RbSlip
from lasttake_core.decks.rules_20_10.slips import RulesSlip
from lasttake_core.decks.shared.cube_cards import CubeSlip
from lasttake_core.decks.shared.slips import CommonSlip, SlipId
from lasttake_core.decks.trice.slips import TriceSlip

SLIP_IDS: tuple[SlipId, ...] = (
    *CommonSlip,
    *CubeSlip,
    *TriceSlip,
    *RulesSlip,
    *HighFivesSlip,
    *RbSlip,
    *EndingSlip,
    *CountSlip,
    *AdjustedSlip,
    *ScoreSlip,
    *PlaySlip,
    *EpcSlip,
    *WastageSlip,
)
_TITLES = {slip.value: slip.words for slip in SLIP_IDS}


def slip_title(slip_id: str) -> str:
    """An id that this version does not know stands for itself."""
    return _TITLES.get(slip_id, slip_id)
