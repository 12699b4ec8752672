"""Scales of chances: the one that joins the Rules of 20 and 10, and the RB table's ladder."""

from lasttake_core.cards.pictures import Scale, Stop
from lasttake_core.formulas import ross_benjamin as rb
from lasttake_core.formulas import rules_20_10 as rules
from lasttake_core.formulas import trice
from lasttake_core.formulas.rules_20_10 import Rule
from lasttake_core.wording import number, signed, with_bound

# Pips past the last take, where one rule hands over to the next.
_JOINS = (-5, 0, 5, 10, 20)
_RULES = ("Close race", "1.5 a pip", "1.5 a pip", Rule.TWENTY.label, Rule.TEN.label)


def close_scale(roller: int, opponent: int) -> Scale:
    """Your chance in a close race, which is learnt before the rest of the scale."""
    leads = (rules.EVEN_LEAD, 0, rules.CLOSE_LEAD)
    chance = rules.estimate(roller, opponent).roller_chance
    stops = (
        Stop(rules.close_race_chance(lead) if lead >= 0 else 50, (signed(lead), str(roller + lead)))
        for lead in leads
    )
    return Scale(
        f"With you on roll at {roller}",
        ("Your chance", "Your lead", "Opponent's pips"),
        tuple(stops),
        ("About 2% a pip",) * 2,
        chance,
        f"Against {opponent} you have {number(chance, 1)}%",
    )


def joined_scale(roller: int, opponent: int) -> Scale:
    """The trailer's chance by every rule, for a learner who is on roll."""
    title = f"With you on roll at {roller}"
    rows, mark = ("Opponent's chance", "Opponent's pips"), "At {} your opponent has {}"
    if rules.estimate(roller, opponent).rule is Rule.SWAP:
        roller, opponent = opponent, roller - rules.ROUNDED_AVERAGE_ROLL
        title = f"After your average roll, with your opponent on roll at {roller}"
        rows, mark = ("Your chance", "Your pips"), "At {} you have {}"
    limit, found = trice.last_take(roller), rules.estimate(roller, opponent)
    stops = (Stop(rules.TABLE[past], (signed(past), str(limit + past))) for past in _JOINS)
    return Scale(
        title,
        (rows[0], "Past the last take", rows[1]),
        (Stop(50, ("", str(roller + rules.EVEN_LEAD))), *stops),
        _RULES,
        found.opponent_chance,
        mark.format(opponent, with_bound(f"{number(found.opponent_chance, 1)}%", found.bound)),
    )


def ladder_scale(value: float, chance: float) -> Scale:
    """With this R marked, at the chance that it gives."""
    return Scale(
        "The ladder of landmarks",
        ("Favourite's chance", "R"),
        tuple(Stop(percent, (rb.two_digits(rung),)) for percent, rung in rb.LADDER.items()),
        ("",) * (len(rb.LADDER) - 1),
        chance,
        f"An R of {rb.two_digits(value)} gives about {number(chance)}%",
    )
