"""`plays`."""

from argparse import Namespace
from time import perf_counter

from lasttake_core.cards.play_figures import measure_of
from lasttake_core.folder import DataFolder
from lasttake_core.notation import NotationError
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.xgid import xgid_of
from lasttake_core.solver.pricing import ranked_plays
from lasttake_core.solver.truth import PricedPlay
from lasttake_core.wording import fixed
from lasttake_desktop.cli.output import print_json, print_table
from lasttake_desktop.cli.positions import for_each


def plays(arguments: Namespace, _folder: DataFolder) -> int:
    def show(posed: Posed) -> None:
        situation, roll, _ = posed
        if roll is None:
            raise NotationError("This ID has no dice, so there is no roll to play.")
        started = perf_counter()
        ranked = ranked_plays(situation, roll)
        ms, xgid = round(1000 * (perf_counter() - started), 2), xgid_of(situation, roll)
        if arguments.json:
            listed = list(map(_as_json, ranked))
            print_json({"xgid": xgid, "dice": (roll.high, roll.low), "ms": ms, "plays": listed})
            return
        measure = measure_of(ranked)
        rows = (
            (str(each), fixed(each.equity), fixed(each.loss), f"{each.win:.2%}", figure)
            for each, figure in zip(ranked, measure.figures, strict=True)
        )
        print(f"{xgid}\n{roll} to play")
        print_table((("Play", "Equity", "Loses", "Wins", measure.name), *rows))
        print()

    return for_each(arguments, show)


def _as_json(priced: PricedPlay) -> dict[str, object]:
    return {
        "play": str(priced),
        "roller": priced.play.mover,
        "win": priced.win,
        "gammon": priced.gammon,
        "lose_gammon": priced.lose_gammon,
        "equity": priced.equity,
        "loss": priced.loss,
    }
