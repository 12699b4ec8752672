"""`plays`."""

from argparse import Namespace
from time import perf_counter

import lasttake_core.solver.pricing  # noqa: F401 (so that `ms` leaves out the loading of numpy)
from lasttake_core.analyser.report import plays_figures
from lasttake_core.backgammon.truth import PricedPlay
from lasttake_core.cards.play_figures import measure_of
from lasttake_core.engine import ESTIMATE
from lasttake_core.folder import DataFolder
from lasttake_core.judge import plays_of
from lasttake_core.notation import NotationError
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.xgid import xgid_of
from lasttake_desktop.cli.output import print_json, print_table
from lasttake_desktop.cli.positions import for_each


def plays(arguments: Namespace, _folder: DataFolder) -> int:
    def show(posed: Posed) -> None:
        situation, roll, _ = posed
        if roll is None:
            raise NotationError("This ID has no dice, so there is no roll to play.")
        started = perf_counter()
        ranked = plays_of(situation, roll)
        ms, xgid = round(1000 * (perf_counter() - started), 2), xgid_of(situation, roll)
        note = ESTIMATE if ranked[0].by_engine else None
        if arguments.json:
            listed = list(map(_as_json, ranked))
            print_json(
                {
                    "xgid": xgid,
                    "dice": (roll.high, roll.low),
                    "ms": ms,
                    "plays": listed,
                    "note": note,
                }
            )
            return
        table = plays_figures(ranked, measure_of(ranked))
        print(f"{xgid}\n{roll} to play")
        print_table((table.header, *table.rows))
        print(f"{note}\n" if note else "")

    return for_each(arguments, show)


def _as_json(priced: PricedPlay) -> dict[str, object]:
    return {
        "play": str(priced),
        "roller": priced.play.mover,
        "opponent": priced.play.opponent,
        "win": priced.win,
        "gammon": priced.gammon,
        "lose_gammon": priced.lose_gammon,
        "equity": priced.equity,
        "loss": priced.loss,
    }
