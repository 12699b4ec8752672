"""The last few rolls, where throws are counted and not pips."""

from lasttake_core.cards.pictures import Table
from lasttake_core.cards.reach import Reach
from lasttake_core.cards.skill import Deck, Kind, Skill
from lasttake_core.cards.value import Player
from lasttake_core.cube import CubeAction
from lasttake_core.decks.endings import at_a_score, last_roll, n_rolls, two_rolls
from lasttake_core.decks.endings.slips import EndingSlip
from lasttake_core.decks.match_score.slips import ScoreSlip
from lasttake_core.decks.shared.examples import card_answered, card_choosing, card_with
from lasttake_core.formulas import endings
from lasttake_core.position import side_on

_POINTS = range(1, 7)


def _throws_table() -> Table:
    def cell(high: int, low: int) -> str:
        return str(endings.throws(side_on(high, low))) if low <= high else ""

    rows = tuple((str(high), *(cell(high, low) for low in _POINTS)) for high in _POINTS)
    return Table(("Points", *map(str, _POINTS)), rows, "Throws that take two checkers off")


def _deciding(you: Player, pips: tuple[int, int]) -> Reach:
    return Reach(pips, (you,), owned=True)


DECK = Deck(
    id="endings",
    title="Endings",
    summary="The last few rolls, where no count of pips is any use and the throws can be counted.",
    skills=(
        Skill(
            "endings.two-checkers",
            "Throws that take two checkers off",
            last_roll.two_checkers,
            8,
            requires=("trice.take",),
            reach=Reach((4, 12)),
        ),
        Skill(
            "endings.last-roll",
            "The last roll",
            last_roll.cube_action,
            10,
            Kind.CHOICE,
            ("endings.two-checkers",),
            reach=_deciding(Player.ROLLER, (4, 12)),
        ),
        Skill(
            "endings.two-rolls",
            "Two rolls: multiplying misses",
            two_rolls.chance,
            20,
            requires=("endings.last-roll",),
            reach=Reach((3, 7)),
        ),
        Skill(
            "endings.recube",
            "What the recube is worth",
            two_rolls.take,
            22,
            Kind.CHOICE,
            ("endings.two-rolls",),
            reach=_deciding(Player.OPPONENT, (3, 7)),
        ),
        Skill(
            "endings.two-roll-action",
            "Two rolls: the cube action",
            two_rolls.cube_action,
            26,
            Kind.CHOICE,
            ("endings.recube",),
            whole_task=True,
            reach=_deciding(Player.ROLLER, (3, 7)),
        ),
        Skill(
            "endings.n-rolls",
            "n rolls against n",
            n_rolls.level,
            8,
            Kind.CHOICE,
            ("endings.last-roll",),
            reach=_deciding(Player.ROLLER, (3, 16)),
        ),
        Skill(
            "endings.misses",
            "Throws that cost a roll",
            n_rolls.misses,
            15,
            requires=("endings.n-rolls",),
            reach=Reach((6, 20)),
        ),
        Skill(
            "endings.three-rolls",
            "What a miss changes",
            n_rolls.three_rolls,
            18,
            Kind.CHOICE,
            ("endings.misses",),
            reach=_deciding(Player.ROLLER, (5, 15)),
        ),
        Skill(
            "endings.take-at-a-score",
            "Taking an ending at a score",
            at_a_score.take,
            40,
            Kind.CHOICE,
            ("endings.two-rolls", "match-score.take-point"),
            reach=at_a_score.SCORES.reach(Player.OPPONENT, (3, 7)),
        ),
        Skill(
            "endings.double-at-a-score",
            "Doubling the last roll at a score",
            at_a_score.double,
            40,
            Kind.CHOICE,
            ("endings.take-at-a-score",),
            reach=at_a_score.SCORES.reach(Player.ROLLER, (4, 12)),
        ),
    ),
    figures={"throws": _throws_table, "level rolls": n_rolls.level_table},
    examples={
        "two-checkers": card_answered(17),
        "last-roll": card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
        "recube": card_with(EndingSlip.FORGOT_RECUBE),
        "two-roll-action": card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
        "n-rolls": card_choosing(CubeAction.DOUBLE_TAKE),
        "misses": card_answered(4),
        "three-rolls": card_choosing(CubeAction.DOUBLE_TAKE, cube=1),
        "take-at-a-score": card_with(ScoreSlip.IGNORED_SCORE),
        "double-at-a-score": card_with(ScoreSlip.IGNORED_SCORE),
    },
)
