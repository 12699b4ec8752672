"""Which skills can meet a request, and why none can."""

from collections.abc import Callable, Sequence
from itertools import product, starmap

from msgspec import Struct
from msgspec.structs import replace

from lasttake_core.cards.request import Request
from lasttake_core.cards.skill import NoCardError, Skill
from lasttake_core.position import Player, Score

_CUBES = (1, 2, 4)
_LARGEST_CUBE = 64
_SOME_STAKES = (None, *map(Score, product(range(1, 16), range(1, 16))))


class Fit(Struct, frozen=True):
    """A skill, and the part of a request that it can meet."""

    skill: Skill
    request: Request


def fits(skills: Sequence[Skill], requests: Sequence[Request]) -> list[Fit]:
    """Raises NoCardError, naming the first term of the request that no skill can meet."""
    for request in requests:
        _check(request)
    found = [Fit(skill, request) for skill in skills for request in requests]
    for narrow, why_none in _FILTERS:
        narrowed = [Fit(each.skill, met) for each in found if (met := narrow(each))]
        if not narrowed:
            raise NoCardError(why_none(found))
        found = narrowed
    return found


def _check(request: Request) -> None:
    cube, scores = request.cube or 1, request.scores
    if cube & (cube - 1) or cube > _LARGEST_CUBE:
        raise NoCardError(f"A cube shows 1, 2, 4 and so on up to {_LARGEST_CUBE}, not {cube}.")
    if request.pips and request.pips[0] > request.pips[1]:
        raise NoCardError(
            "The race cannot be both at least {} and at most {}.".format(*request.pips)
        )
    if scores and all(score and cube >= max(score.away) and cube > 1 for score in scores):
        raise NoCardError(f"At that score the cube would never reach {cube}.")


def _with_board(fit: Fit) -> Request | None:
    return fit.request if fit.skill.reach.pips or fit.request.is_open else None


def _from_side(fit: Fit) -> Request | None:
    return fit.request if fit.request.side in (None, *fit.skill.reach.sides) else None


def _with_cube(fit: Fit) -> Request | None:
    cube = fit.request.cube
    return fit.request if cube is None or fit.skill.reach.has_cube(cube) else None


def _at_stakes(fit: Fit) -> Request | None:
    reach, request = fit.skill.reach, fit.request
    cubes = (request.cube,) if request.cube else _CUBES
    if not request.scores:
        stakes = product(_SOME_STAKES, cubes)
        return request if request.is_open or any(starmap(reach.has_stakes, stakes)) else None
    scores = tuple(s for s in request.scores if any(reach.has_stakes(s, cube) for cube in cubes))
    return replace(request, scores=scores) if scores else None


def _of_length(fit: Fit) -> Request | None:
    wanted, reached = fit.request.pips, fit.skill.reach.pips
    if wanted is None or reached is None:
        return fit.request
    low, high = max(wanted[0], reached[0]), min(wanted[1], reached[1])
    return replace(fit.request, pips=(low, high)) if low <= high else None


def _on_its_board(fit: Fit) -> Request | None:
    can_meet = fit.skill.reach.can_meet
    return fit.request if fit.request.is_open or not can_meet or can_meet(fit.request) else None


def _sentence(found: Sequence[Fit], of_one: str, of_several: str) -> str:
    titles = {each.skill.id: each.skill.title for each in found}
    return of_one.format(*titles.values()) if len(titles) == 1 else of_several


def _no_board(found: Sequence[Fit]) -> str:
    return _sentence(
        found,
        "“{}” has no board, and so no score, cube, side or length.",
        "These skills have no board, and so no score, cube, side or length.",
    )


def _wrong_side(found: Sequence[Fit]) -> str:
    side = "doubler" if found[0].request.side is Player.ROLLER else "taker"
    return _sentence(
        found,
        f"“{{}}” is not asked of the {side}.",
        f"None of these skills is asked of the {side}.",
    )


def _wrong_cube(found: Sequence[Fit]) -> str:
    cube = "a centred cube" if found[0].request.cube == 1 else "a cube that has been turned"
    return _sentence(
        found, f"“{{}}” is not set with {cube}.", f"None of these skills is set with {cube}."
    )


def _wrong_stakes(found: Sequence[Fit]) -> str:
    if not (request := found[0].request).scores:
        double = f"a double to {2 * (request.cube or 1)}"
        refusal = _sentence(
            found,
            f"“{{}}” is not set with {double}.",
            f"None of these skills is set with {double}.",
        )
        return f"{refusal} The cube decisions of “Over the board” are set with any cube."
    if all(score is None for each in found for score in each.request.scores):
        return _sentence(found, "“{}” is for matches only.", "These skills are for matches only.")
    if all(_is_dead(s, each.request.cube or 1) for each in found for s in each.request.scores):
        return "At that score the cube is dead for the doubler, so there is no double to judge."
    refusal = _sentence(
        found, "“{}” is not set at that score.", "None of these skills is set at that score."
    )
    return f"{refusal} The cube decisions of “Over the board” are set at any score."


def _is_dead(score: Score | None, cube: int) -> bool:
    return score is not None and score.away[0] <= cube


def _wrong_length(found: Sequence[Fit]) -> str:
    lows, highs = zip(*filter(None, (each.skill.reach.pips for each in found)), strict=True)
    span = f"{min(lows)} to {max(highs)} pips"
    return _sentence(
        found,
        f"“{{}}” is set in races of {span}.",
        f"None of these skills is set at that length. Between them they have races of {span}.",
    )


def _wrong_board(found: Sequence[Fit]) -> str:
    return _sentence(
        found,
        "“{}” has another score, cube, side or length.",
        "None of these positions has that score, cube, side and length.",
    )


# For each term of a request: what a skill can meet of it, and why no skill can.
_FILTERS: tuple[tuple[Callable[[Fit], Request | None], Callable[[Sequence[Fit]], str]], ...] = (
    (_with_board, _no_board),
    (_from_side, _wrong_side),
    (_with_cube, _wrong_cube),
    (_at_stakes, _wrong_stakes),
    (_of_length, _wrong_length),
    (_on_its_board, _wrong_board),
)
