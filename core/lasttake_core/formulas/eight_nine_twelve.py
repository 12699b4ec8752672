"""The traditional 8-9-12 rule: the lead as a percentage of the roller's count."""

from lasttake_core.formulas import trice
from lasttake_core.formulas.method import Method, MethodResult, figures_of
from lasttake_core.formulas.rules_20_10 import lead_step
from lasttake_core.formulas.verdict import CubeVerdict, Window
from lasttake_core.formulas.working import Step, Steps, worded
from lasttake_core.position import Player
from lasttake_core.wording import number

WINDOW = Window(double=8, redouble=9, take=12, unit="%")
TOLERANCE = 0.5


def percentage_steps(roller: int, opponent: int, you: Player | None = Player.ROLLER) -> Steps:
    lead = opponent - roller
    working = f"100 × {number(lead)} ÷ {roller}"
    label = worded(
        you,
        "Lead, as a % of your count",
        "Lead, as a % of their count",
        "Lead, as a % of the roller's count",
    )
    # Two places, or 7.95 would read as the 8 that it has not reached.
    percent = Step(label, 100 * lead / roller, working, "", TOLERANCE, 2, id="8-9-12.percent")
    return lead_step(roller, opponent, you), percent


def verdict(
    roller: int, opponent: int, *, redouble: bool = False, you: Player | None = Player.ROLLER
) -> CubeVerdict:
    return WINDOW.verdict(percentage_steps(roller, opponent, you), redouble=redouble)


def _on_counts(roller: int, opponent: int, redouble: bool, you: Player | None) -> MethodResult:
    action = verdict(roller, opponent, redouble=redouble, you=you)
    figures = figures_of(action.steps[1:], "lead_percent")
    caveats = trice.long_only(roller, opponent)
    return MethodResult(METHOD, action.steps, figures, cube=action, caveats=caveats)


METHOD = Method("eight_nine_twelve", "8-9-12", "the 8-9-12 rule", _on_counts)
