"""A position's contact wastage, as tables and pictures."""

from msgspec.structs import astuple

from lasttake_core.cards.pictures import Picture, Table, dice_grid, split_bar
from lasttake_core.wastage import Wastage
from lasttake_core.wording import number


def wastage_table(figures: Wastage) -> Table:
    hit = figures.immediate_hit
    immediate = "—" if hit is None else number(hit, 2 if figures.by_engine else 5)
    rows = [("Immediate", "—", number(figures.immediate_block, 5), immediate)]
    if figures.total and figures.margin:
        pairs = zip(astuple(figures.total), astuple(figures.margin), strict=True)
        bearoff, block, hits = (f"{pips:.2f} ± {margin:.2f}" for pips, margin in pairs)
        rows.append(("Total", bearoff, block, hits))
    elif figures.total:
        bearoff, block, hits = (number(pips, 5) for pips in astuple(figures.total))
        rows.append(("Total", bearoff, block, hits))
    return Table(("Roller's wastage", "Bear-off", "Block", "Hit"), tuple(rows)).telling()


def wastage_note(figures: Wastage) -> str:
    """Where the figures that are not exact come from."""
    sentences = (
        "The immediate hit wastage comes from the engine's plays." * figures.by_engine,
        f"The totals are the average of {figures.games:,} games played out. Each margin covers the "
        "luck of the dice, but not the engine's own mistakes." * bool(figures.games),
    )
    return " ".join(filter(None, sentences))


def wastage_pictures(figures: Wastage) -> tuple[Picture, ...]:
    grid = dice_grid(dict(figures.blocked), "Pips blocked on each of the roller's throws")
    bar = (
        (split_bar(figures.total, "The roller's total wastage, in pips"),) if figures.total else ()
    )
    return wastage_table(figures), *[grid] * (figures.blocked_in_36 > 0), *bar
