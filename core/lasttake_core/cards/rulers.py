"""Race rulers: what the cube does, pip by pip, in the words of whoever is looking."""

from collections.abc import Callable, Iterable, Mapping
from statistics import NormalDist

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.backgammon.cube import CubeAction, best_action, best_of, replies
from lasttake_core.backgammon.truth import Truth
from lasttake_core.cards.pictures import Ruler, RulerTick
from lasttake_core.cards.reasons import chance_needed
from lasttake_core.cards.soundness import true_chance
from lasttake_core.formulas import ross_benjamin, trice
from lasttake_core.formulas.method import SHORTEST_PIP_RACE
from lasttake_core.formulas.verdict import Doubling
from lasttake_core.position import Player, Situation

REACH = 4
_NORMAL = NormalDist()
# A scale of pips says nothing of gammons, nor of a race that is all but over.
_FEW_GAMMONS = 0.01
_OPEN_RACE = (0.02, 0.98)


class _Labels(Struct, frozen=True):
    title: str
    pips: str
    mark: str
    # The roller's, and the opponent's.
    chances: tuple[str, str]


# By the side of whoever is looking. In the analyser that is neither.
_LABELS = {
    Player.ROLLER: _Labels(
        "With you on roll at {}",
        "Opponent's pips",
        "Opponent: {}",
        ("Your chance", "Opponent's chance"),
    ),
    Player.OPPONENT: _Labels(
        "With your opponent on roll at {}",
        "Your pips",
        "You: {}",
        ("Opponent's chance", "Your chance"),
    ),
    None: _Labels(
        "With the roller at {}",
        "Opponent's pips",
        "Opponent: {}",
        ("Roller's chance", "Opponent's chance"),
    ),
}


def take_ruler(roller: int, opponent: int, you: Player | None) -> Ruler:
    """Take or pass, by the Trice rule."""
    limit = trice.last_take(roller)
    counts = {*range(limit - REACH, limit + REACH + 1), opponent}
    ticks = (
        RulerTick(pips, CubeAction.TAKE if pips <= limit else CubeAction.PASS)
        for pips in sorted(counts)
    )
    return _ruler(trice.METHOD.title, roller, opponent, you, ticks)


def doubling_ruler(
    roller: int, opponent: int, you: Player | None, *, redouble: bool, optional: bool = True
) -> Ruler:
    """The whole action, by the Trice rule. Without `optional`, that pip is drawn as a hold."""
    actions = {
        Doubling.NO: CubeAction.NO_DOUBLE_TAKE,
        Doubling.OPTIONAL: None if optional else CubeAction.NO_DOUBLE_TAKE,
        Doubling.YES: CubeAction.DOUBLE_TAKE,
    }

    def tick(pips: int) -> RulerTick:
        verdict = trice.verdict(roller, pips, redouble=redouble)
        return RulerTick(pips, actions[verdict.doubling] if verdict.take else CubeAction.PASS)

    limit = trice.last_take(roller)
    counts = {*range(limit - 6, limit + 3), opponent}
    ruler = _ruler(trice.METHOD.title, roller, opponent, you, map(tick, sorted(counts)))
    return replace(ruler, redouble=redouble)


class Chances(Struct, frozen=True):
    """A method's chance for the opponent at each count, and the chance that a take needs."""

    method: str
    at: Callable[[int], float]
    take_point: float


def chance_ruler(
    roller: int, opponent: int, you: Player | None, chances: Chances, whose: Player
) -> Ruler:
    """One player's chance at the counts around this one."""

    def tick(pips: int) -> RulerTick:
        chance = chances.at(pips)
        takes = chance >= chances.take_point
        shown = chance if whose is Player.OPPONENT else 100 - chance
        return RulerTick(pips, CubeAction.TAKE if takes else CubeAction.PASS, round(shown, 1))

    ticks = map(tick, range(opponent - REACH + 1, opponent + REACH))
    label = _LABELS[you].chances[whose is Player.OPPONENT]
    return _ruler(chances.method, roller, opponent, you, ticks, label)


def _ruler(
    method: str,
    roller: int,
    opponent: int,
    you: Player | None,
    ticks: Iterable[RulerTick],
    chance_label: str = "",
) -> Ruler:
    labels = _LABELS[you]
    title = f"{labels.title.format(roller)}  ·  {method}"
    return Ruler(
        title, tuple(ticks), opponent, labels.mark.format(opponent), labels.pips, chance_label
    )


def true_ruler(situation: Situation, truth: Truth, you: Player | None) -> Ruler | None:
    """Take or pass at this cube and score, with the RB table's step from each pip to the next."""
    roller, opponent = situation.position.pips
    is_open = (
        _OPEN_RACE[0] < truth.win < _OPEN_RACE[1] and min(roller, opponent) >= SHORTEST_PIP_RACE
    )
    if truth.double_take is None or truth.gammon > _FEW_GAMMONS or not is_open:
        return None

    def deviations(pips: int) -> float:
        return _NORMAL.inv_cdf(ross_benjamin.roller_chance(roller, pips) / 100)

    def chance_at(pips: int) -> float:
        shifted = _NORMAL.inv_cdf(truth.win) + deviations(pips) - deviations(opponent)
        return 100 * (1 - _NORMAL.cdf(shifted))

    method = "estimated for this board and score" if situation.score else "estimated for this board"
    chances = Chances(method, chance_at, chance_needed(situation, truth))
    return chance_ruler(roller, opponent, you, chances, you or Player.OPPONENT)


def solved_ruler(
    situation: Situation, truths: Mapping[int, Truth], you: Player, *, chosen: Iterable[int]
) -> Ruler:
    """From the truth at each of the opponent's counts, of which the `chosen` are drawn."""

    def tick(pips: int) -> RulerTick:
        truth = truths[pips]
        action = best_of(replies(truth), truth) if you is Player.OPPONENT else best_action(truth)
        shown = CubeAction.PASS if action is CubeAction.DOUBLE_PASS else action
        return RulerTick(pips, shown, round(true_chance(truth, you), 1))

    roller, opponent = situation.position.pips
    ticks = map(tick, sorted(truths.keys() & {*chosen, opponent}))
    method = "solved for this board and score" if situation.score else "solved for this board"
    ruler = _ruler(
        method, roller, opponent, you, ticks, _LABELS[you].chances[you is Player.OPPONENT]
    )
    return replace(ruler, redouble=situation.is_redouble)
