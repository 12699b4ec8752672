"""When to beaver in a race for money."""

import dataclasses
from random import Random

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.cards.board_view import DOUBLED
from lasttake_core.cards.card import Card, Claim, Slip
from lasttake_core.cards.request import TAKER, Reach, Request
from lasttake_core.cards.skill import Kind, skill
from lasttake_core.decks.rules_20_10.cards import close_race
from lasttake_core.decks.shared.cases import by_option, lead_of
from lasttake_core.decks.shared.cube_cards import cube_choice
from lasttake_core.decks.shared.examples import card_where
from lasttake_core.decks.shared.races import count_among, counts_given, cube_for, money_race
from lasttake_core.decks.shared.slips import CubeSlip
from lasttake_core.decks.trice.rule import as_taker
from lasttake_core.formulas import rules_20_10
from lasttake_core.formulas.working import Step
from lasttake_core.position import Player

# The least chance with which the cube's owner expects to come out ahead, by our solver.
NEEDED = 43
_ANSWERS = (CubeAction.BEAVER, CubeAction.TAKE)
# Your lead in pips, by the answer. The first of each is at the boundary.
_LEADS = {CubeAction.BEAVER: (2, 2, 3, 3, 4, 5), CubeAction.TAKE: (1, 1, 0, 0, -1, -2)}
_LENGTHS = (66, 99)
_CUBE_COUNTS = "You need not be the favourite, because you keep the cube."
_ROLL_COUNTS = "Your opponent is on roll, so even level counts leave you only 40%."


@skill(
    "match-score.beaver",
    seconds=8,
    kind=Kind.CHOICE,
    requires=[as_taker, close_race],
    reach=Reach(_LENGTHS, TAKER, owned=True),
    cases=by_option(*_ANSWERS),
    example=card_where(lambda card: lead_of(card) == -2),
)
def beaver(rng: Random, request: Request) -> Card:
    right = CubeAction(request.case) if request.case in _ANSWERS else rng.choice(_ANSWERS)
    lead = _LEADS[right][0] if request.boundary else rng.choice(_LEADS[right])
    roller = count_among(rng, request, range(_LENGTHS[0], _LENGTHS[1] + 1))
    yours, cube = roller - lead, cube_for(rng, request, 0.3)
    chance = 100 - rules_20_10.close_race_chance(-lead)
    answer = cube_choice(_ANSWERS, (right,), redouble=False)
    reason = f"You have about {chance}%, and a beaver needs {NEEDED}%."
    working = f"40 {'−' if lead < 0 else '+'} 2 × {abs(lead)}"
    return Card(
        question=f"You are doubled to {2 * cube} for money, with beavers allowed. Do you beaver?",
        quantity="cube_action",
        answer=answer,
        steps=(
            Step("Your lead", lead, f"{roller} − {yours}", id="race.lead"),
            Step("Your chance", chance, working, "%", id="match-score.beaver-chance"),
            Step("Cube action", str(answer), f"{chance}% against {NEEDED}%", id="cube.action"),
        ),
        reason=reason,
        slips=(
            Slip(CubeSlip.MISSED_BEAVER, CubeAction.TAKE, _CUBE_COUNTS),
            Slip(CubeSlip.WRONG_BEAVER, CubeAction.BEAVER, _ROLL_COUNTS),
        ),
        situation=dataclasses.replace(money_race(rng, roller, yours, cube), beavers=True),
        view=DOUBLED,
        givens=counts_given(roller, yours, Player.OPPONENT),
        claim=Claim(100 - chance, rules_20_10.METHOD.id),
    )
