"""Builds race rulers: what the cube does, pip by pip, in the words of whoever is looking."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from lasttake_core.cards.pictures import Ruler, RulerTick, Zone
from lasttake_core.cards.value import Player
from lasttake_core.cube import Doubling
from lasttake_core.formulas import trice

# Below this the race is a matter of rolls, and no scale of pips is honest.
SHORTEST_RACE = 20
_REACH = 4


class _Voice(Struct, frozen=True):
    title: str
    pips: str
    mark: str
    # The roller's, and the opponent's.
    chances: tuple[str, str]


# By the side of whoever is looking. In the analyser that is neither.
_VOICES = {
    Player.ROLLER: _Voice(
        "With you on roll at {}",
        "Opponent's pips",
        "Opponent: {}",
        ("Your chance", "Opponent's chance"),
    ),
    Player.OPPONENT: _Voice(
        "With your opponent on roll at {}",
        "Your pips",
        "You: {}",
        ("Opponent's chance", "Your chance"),
    ),
    None: _Voice(
        "With the roller at {}",
        "Opponent's pips",
        "Opponent: {}",
        ("Roller's chance", "Opponent's chance"),
    ),
}


def take_ruler(roller: int, opponent: int, you: Player | None) -> Ruler:
    """Take or pass, by the Trice rule."""
    limit = trice.last_take(roller)
    counts = {*range(limit - _REACH, limit + _REACH + 1), opponent}
    ticks = (RulerTick(pips, Zone.TAKE if pips <= limit else Zone.PASS) for pips in sorted(counts))
    return _ruler("Trice rule", roller, opponent, you, ticks)


def doubling_ruler(
    roller: int, opponent: int, you: Player | None, *, redouble: bool, optional: bool = True
) -> Ruler:
    """The whole action, by the Trice rule. Without `optional`, that pip is drawn as a hold."""
    hold, turn = (Zone.NO_REDOUBLE, Zone.REDOUBLE) if redouble else (Zone.NO_DOUBLE, Zone.DOUBLE)
    zones = {
        Doubling.NO: hold,
        Doubling.OPTIONAL: Zone.OPTIONAL if optional else hold,
        Doubling.YES: turn,
    }

    def tick(pips: int) -> RulerTick:
        verdict = trice.verdict(roller, pips, redouble=redouble)
        return RulerTick(pips, zones[verdict.doubling] if verdict.take else Zone.PASS)

    limit = trice.last_take(roller)
    counts = {*range(limit - 6, limit + 3), opponent}
    return _ruler("Trice rule", roller, opponent, you, map(tick, sorted(counts)))


class Chances(Struct, frozen=True):
    """A method's chance for the opponent at each count, and the chance that a take needs."""

    method: str
    at: Callable[[int], float]
    # Without it, the take is the Trice rule's.
    take_point: float | None = None


def chance_ruler(
    roller: int, opponent: int, you: Player | None, chances: Chances, whose: Player
) -> Ruler:
    """One player's chance at the counts around this one."""

    def tick(pips: int) -> RulerTick:
        chance, needed = chances.at(pips), chances.take_point
        takes = pips <= trice.last_take(roller) if needed is None else chance >= needed
        shown = chance if whose is Player.OPPONENT else 100 - chance
        return RulerTick(pips, Zone.TAKE if takes else Zone.PASS, round(shown, 1))

    ticks = map(tick, range(opponent - _REACH + 1, opponent + _REACH))
    label = _VOICES[you].chances[whose is Player.OPPONENT]
    return _ruler(chances.method, roller, opponent, you, ticks, label)


def _ruler(
    method: str,
    roller: int,
    opponent: int,
    you: Player | None,
    ticks: Iterable[RulerTick],
    chance_label: str = "",
) -> Ruler:
    voice = _VOICES[you]
    title = f"{voice.title.format(roller)}  ·  {method}"
    return Ruler(
        title, tuple(ticks), opponent, voice.mark.format(opponent), voice.pips, chance_label
    )
