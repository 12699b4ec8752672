"""Takes a race forward a step at a time: it plays the solver's side, and marks the player's."""

from msgspec.structs import replace

from lasttake_core import solver
from lasttake_core.backgammon.cube import AS_DOUBLER, REPLIES, CubeAction, best_of, replies
from lasttake_core.backgammon.setup import BOTTOM, Setup
from lasttake_core.play.rules import Game, RulesError, TurnPhase
from lasttake_core.position import Side, Value
from lasttake_core.solver import price_plays
from lasttake_core.solver.decisions import Marked, find_play, mark_cube, mark_play

# A cube action, or the mover's checkers after a play.
Choice = CubeAction | Side


class RaceDecision(Value, frozen=True):
    """One decision. Chances are the player's, who sits at the bottom, from 0 to 1."""

    seat: int
    # As it stood, with the dice of a play.
    setup: Setup
    marked: Marked
    # The player made it, and not the solver.
    by_hand: bool
    # After it.
    chance: float
    # What the dice did to that chance, with the best play.
    luck: float = 0.0
    # It was made again. It still counts, but the race went on from the next one.
    is_taken_back: bool = False
    # The player had been shown the answer, so it does not count.
    is_second_try: bool = False

    @property
    def counts(self) -> bool:
        return self.by_hand and not self.is_second_try

    @property
    def is_error(self) -> bool:
        return self.counts and self.marked.is_error

    @property
    def faced(self) -> Setup:
        return replace(self.setup, doubled=self.marked.action in REPLIES)

    @property
    def labels(self) -> tuple[str, str]:
        return self.marked.labels(redouble=self.setup.cube_seat is not None)


class RaceRecord(Value, frozen=True):
    """All of a race so far. It is stored as JSON."""

    game: Game
    first_chance: float
    # The solver plays the player's checkers too.
    cube_only: bool
    entries: tuple[RaceDecision, ...] = ()
    # It begins at an error of an earlier race.
    is_replay: bool = False
    # While the tutor is explaining the last decision: the game as it stood before that.
    before_error: Game | None = None
    # The number of entries that there were when the player left the rest to the solver.
    handed_over: int | None = None

    @property
    def standing(self) -> list[RaceDecision]:
        """The decisions that the race went by."""
        return [entry for entry in self.entries if not entry.is_taken_back]

    @property
    def chance(self) -> float:
        return next((entry.chance for entry in reversed(self.standing)), self.first_chance)

    @property
    def is_over(self) -> bool:
        """A last decision that can still be taken back has not ended it."""
        return self.game.phase is TurnPhase.OVER and self.before_error is None

    @property
    def is_answer_known(self) -> bool:
        """To the decision that comes next."""
        return self.entries[-1].is_taken_back if self.entries else self.is_replay

    def gone_on(self) -> "RaceRecord":
        return replace(self, before_error=None)

    def taken_back(self) -> "RaceRecord":
        """The dice to come stay what they were."""
        assert self.before_error
        entries = (*self.entries[:-1], replace(self.entries[-1], is_taken_back=True))
        return replace(self, game=self.before_error, entries=entries, before_error=None)

    @property
    def awaits_player(self) -> bool:
        game = self.game
        if game.phase is TurnPhase.OVER or game.decider != BOTTOM:
            return False
        return game.phase is not TurnPhase.PLAY or not (self.cube_only or len(game.plays) == 1)


def begin(setup: Setup, seed: int, *, cube_only: bool, is_replay: bool = False) -> RaceRecord:
    game = Game.begun(setup, seed)
    situation = game.situation
    win = price_plays(situation, setup.roll)[0].win if setup.roll else solver.solve(situation).win
    return RaceRecord(game, _yours(setup, win), cube_only, is_replay=is_replay)


def advance(record: RaceRecord, choice: Choice | None = None, *, tutor: bool = False) -> RaceRecord:
    """By one decision: the one given, or else the solver's own. The `tutor` stops at an error."""
    if record.game.phase is TurnPhase.PLAY and not isinstance(choice, CubeAction):
        game, entry = _play(record, choice)
    elif record.game.phase in (TurnPhase.CUBE, TurnPhase.REPLY) and not isinstance(choice, tuple):
        game, entry = _cube(record.game, choice)
    else:
        raise RulesError("That cannot be done at this point of the turn.")
    entries = (
        *record.entries,
        replace(entry, is_second_try=record.is_answer_known and entry.by_hand),
    )
    stops = tutor and entry.by_hand and entry.marked.is_error
    return replace(record, game=game, entries=entries, before_error=record.game if stops else None)


def play_out(record: RaceRecord) -> RaceRecord:
    record = record.gone_on()
    if not record.is_over:
        record = replace(record, handed_over=len(record.entries))
    while not record.is_over:
        record = advance(record)
    return record


def _cube(game: Game, choice: CubeAction | None) -> tuple[Game, RaceDecision]:
    truth = solver.solve(game.situation)
    action = choice or best_of(
        AS_DOUBLER if game.phase is TurnPhase.CUBE else replies(truth), truth
    )
    after = {
        CubeAction.NO_DOUBLE: game.rolled,
        CubeAction.DOUBLE: game.doubled,
        CubeAction.TAKE: game.taken,
        CubeAction.PASS: game.passed,
        CubeAction.BEAVER: game.beavered,
    }[action]()
    chance = _yours(game.setup, truth.win)
    return after, RaceDecision(
        game.decider, game.setup, mark_cube(action, truth), bool(choice), chance
    )


def _play(record: RaceRecord, choice: Side | None) -> tuple[Game, RaceDecision]:
    game, setup = record.game, record.game.setup
    assert setup.roll
    ranked = price_plays(game.situation, setup.roll)
    side = choice or ranked[0].play.mover
    after, chosen = game.played(side), find_play(side, ranked)
    assert chosen
    luck = _yours(setup, ranked[0].win) - record.chance
    marked, chance = mark_play(chosen, ranked), _yours(setup, chosen.win)
    return after, RaceDecision(game.decider, setup, marked, bool(choice), chance, luck)


def _yours(setup: Setup, roller_wins: float) -> float:
    return roller_wins if setup.on_roll == BOTTOM else 1 - roller_wins
