"""Reads what format 1 stored in English: cards, the names of slips, and cube actions.

The tables hold the words of release 1.0.0, and never change.
"""

import json
from collections.abc import Sequence
from typing import Any

import msgspec

from lasttake_core.cards.answers import Response
from lasttake_core.cards.card import Card


def read_card(card_json: bytes, typed: Sequence[str]) -> tuple[Card, tuple[Response, ...]]:
    """The card as it was shown, and a response for each text typed. Its steps have no ids.

    Raises ValueError if either is damaged.
    """
    try:
        card = msgspec.json.decode(json.dumps(_with_ids(json.loads(card_json))), type=Card)
        parts = zip(card.parts, typed, strict=True)
        return card, tuple(answer.read(text) for (_, answer), text in parts)
    except (ValueError, LookupError, TypeError, AttributeError, msgspec.DecodeError) as error:
        raise ValueError("This is not a card of format 1.") from error


def slip_id(name: str) -> str:
    """A name meant the same mistake in every skill. An unknown one comes back unchanged."""
    return _SLIP_IDS.get(name, name)


def played_action(label: str) -> str:
    """The value of the CubeAction with this label, or "" where there is none."""
    return _CUBE_ACTIONS.get(label, "")


def is_redouble(label: str) -> bool:
    return label in ("Redouble", "No redouble")


def _with_ids(card: dict[str, Any]) -> dict[str, Any]:
    answer, option_ids = card["answer"], {}
    if answer["type"] == "ChoiceAnswer":
        option_ids = {label: _option_id(card["quantity"], label) for label in answer["options"]}
        answer["options"] = [(option, label) for label, option in option_ids.items()]
        answer["right"] = [option_ids[label] for label in answer["right"]]
        answer["is_cube_decision"] = bool(answer.pop("plays", None))
    for slip in card.get("slips", ()):
        slip["id"] = slip_id(slip.pop("name"))
        slip["answer"] = option_ids.get(slip["answer"], slip["answer"])
    # A ruler is drawn afresh from its card.
    card["pictures"] = [each for each in card.get("pictures", ()) if each["type"] != "Ruler"]
    return card


def _option_id(quantity: str, label: str) -> str:
    if quantity == "tie_break":
        return label.replace("bar", "25").replace("off", "0").replace("*", "")
    return _OPTION_IDS.get(quantity, _CUBE_ACTIONS).get(label, label)


_CUBE_ACTIONS = {
    "No double": "no-double",
    "No redouble": "no-double",
    "Double": "double",
    "Redouble": "double",
    "Take": "take",
    "Pass": "pass",
    "Double, take": "double-take",
    "Redouble, take": "double-take",
    "Double, pass": "double-pass",
    "Redouble, pass": "double-pass",
    "Too good": "too-good",
}
# By the card's quantity. The options of any other choice are cube actions.
_OPTION_IDS = {
    "doubling_zone": {
        "No double": "no",
        "No redouble": "no",
        "Optional": "optional",
        "Double": "yes",
        "Redouble": "yes",
    },
    "rule": {
        "Swap sides": "swap",
        "60 + 2 × lead": "close",
        "Table around the last take": "around",
        "Rule of 20": "twenty",
        "Rule of 10": "ten",
    },
    "wastage_level": {
        "Trice rule as it stands": "low",
        "Trice rule with low points": "mild",
        "An adjusted count": "heavy",
    },
    "wastage_kind": {
        "Bear-off wastage for you": "bear-off",
        "Block wastage for you": "block",
        "Hit wastage for your opponent": "hit",
        "No wastage": "none",
    },
    "immediate_share": {
        "Under a tenth": "small",
        "A tenth to a half": "middling",
        "Over half": "large",
    },
}
_SLIP_IDS = {
    "Rounded up": "common.rounded-up",
    "Charged every checker": "common.charged-every-checker",
    "Charged one pip each": "common.charged-one-pip-each",
    "Gave the penalty alone": "common.gave-penalty-alone",
    "Counted checkers borne off": "common.counted-checkers-borne-off",
    "Gave the other player's chance": "common.other-players-chance",
    "Counted one point a pip": "common.counted-one-point-pip",
    "Subtracted the wrong way": "common.subtracted-wrong-way",
    "Forgot the 4 for the roll": "common.forgot-four-for-roll",
    "Forgot the value of the roll": "common.forgot-value-of-roll",
    "Gave the 4 to the wrong side": "common.four-to-wrong-side",
    "Overlooked wastage": "common.overlooked-wastage",
    "Gave the wastage alone": "common.gave-wastage-alone",
    "Missed a double": "cube.missed-double",
    "Doubled too early": "cube.doubled-too-early",
    "Took a pass": "cube.took-pass",
    "Passed a take": "cube.passed-take",
    "Overrated the gammon": "cube.overrated-gammon",
    "Doubled when too good": "cube.doubled-when-too-good",
    "Mixed up double and redouble": "cube.mixed-up-double-and-redouble",
    "Forgot the 9 Rule": "trice.forgot-nine-rule",
    "Took the 9 Rule past 99": "trice.nine-rule-past-99",
    "Used Rule 62": "trice.used-rule-62",
    "Forgot to add 2": "trice.forgot-to-add-two",
    "Used the short-race formula": "trice.used-short-race-formula",
    "Used the long-race formula": "trice.used-long-race-formula",
    "Forgot to take off 5": "trice.forgot-to-take-off-five",
    "Gave the lead, not the count": "trice.gave-lead",
    "Gave the last take": "trice.gave-last-take",
    "Gave the optional pip": "trice.gave-optional-pip",
    "Misplaced the optional pip": "trice.misplaced-optional-pip",
    "Passed on the last take": "trice.passed-on-last-take",
    "Ignored the low points": "trice.ignored-low-points",
    "Subtracted the penalty": "trice.subtracted-penalty",
    "Counted a whole roll": "rules-20-10.counted-whole-roll",
    "Used a rule outside its range": "rules-20-10.rule-outside-range",
    "Swapped without rolling": "rules-20-10.swapped-without-rolling",
    "Stepped the wrong way": "rules-20-10.stepped-wrong-way",
    "Counted the first ten pips again": "rules-20-10.first-ten-again",
    "Forgot to take off 25": "rb-table.forgot-to-take-off-25",
    "Forgot to square D": "rb-table.forgot-to-square-d",
    "Read the wrong line": "rb-table.read-wrong-line",
    "Left out the column": "rb-table.left-out-column",
    "Recalled another row": "rb-table.recalled-another-row",
    "Counted the wrong side": "high-fives.wrong-side",
    "Used a wrong sign": "high-fives.wrong-sign",
    "Used a wrong weight": "high-fives.wrong-weight",
    "Forgot the bar": "high-fives.forgot-bar",
    "Counted a stack once": "high-fives.counted-stack-once",
    "Measured from the wrong point": "high-fives.measured-from-wrong-point",
    "Gave the rough count": "high-fives.gave-rough-count",
    "Stopped at the weighted sum": "high-fives.stopped-at-weighted-sum",
    "Forgot to halve": "high-fives.forgot-to-halve",
    "Stopped at the rough count": "high-fives.stopped-at-rough-count",
    "Gave the lead to the wrong side": "high-fives.lead-to-wrong-side",
    "Ignored the penalties": "adjusted-counts.ignored-penalties",
    "Raised the count too soon": "adjusted-counts.raised-too-soon",
    "Did not raise the roller's count": "adjusted-counts.did-not-raise",
    "Added a tenth": "adjusted-counts.added-tenth",
    "Rounded the tenth": "adjusted-counts.rounded-tenth",
    "Added a tenth in a short race": "adjusted-counts.tenth-in-short-race",
    "Counted only made points": "adjusted-counts.only-made-points",
    "Counted the empty points": "adjusted-counts.counted-empty-points",
    "Left the wrong number free": "adjusted-counts.wrong-number-free",
    "Charged two pips each": "adjusted-counts.charged-two-pips-each",
    "Charged a gap that both sides have": "adjusted-counts.charged-shared-gap",
    "Excused a gap that both sides have": "adjusted-counts.excused-shared-gap",
    "Charged a gap on a low point": "adjusted-counts.charged-low-gap",
    "Charged the wrong side": "adjusted-counts.charged-wrong-side",
    "Charged the whole, not the difference": "adjusted-counts.charged-whole",
    "Forgot the third": "adjusted-counts.forgot-third",
    "Took a third of the wrong count": "adjusted-counts.third-of-wrong-count",
    "Divided by the opponent's count": "adjusted-counts.divided-by-opponent",
    "Gave the lead in pips": "adjusted-counts.gave-lead-in-pips",
    "Saw too much wastage": "adjusted-counts.saw-too-much-wastage",
    "Missed a penalty: ace point": "adjusted-counts.missed-ace-point",
    "Missed a penalty: 2 point": "adjusted-counts.missed-two-point",
    "Missed a penalty: 3 point": "adjusted-counts.missed-three-point",
    "Missed a penalty: gaps": "adjusted-counts.missed-gaps",
    "Missed a penalty: extra checkers": "adjusted-counts.missed-extra-checkers",
    "Missed a penalty: extra crossovers": "adjusted-counts.missed-extra-crossovers",
    "Missed a penalty: checkers": "adjusted-counts.missed-checkers",
    "Missed a penalty: home points": "adjusted-counts.missed-home-points",
    "Gave the plain pip count": "epc.gave-plain-count",
    "Rounded the rolls down": "epc.rounded-rolls-down",
    "Counted checkers, not rolls": "epc.checkers-not-rolls",
    "Forgot that doubles save rolls": "epc.forgot-doubles",
    "Left the straggler out of the checkers": "epc.left-out-straggler",
    "Forgot the straggler's point": "epc.forgot-stragglers-point",
    "Mistook the shape": "epc.mistook-shape",
    "Compared plain pip counts": "epc.compared-plain-counts",
    "Ignored the score": "match-score.ignored-score",
    "Read the score the wrong way round": "match-score.reversed-score",
    "Ignored the recube": "match-score.ignored-recube",
    "Added the recube value": "match-score.added-recube-value",
    "Took off points, not a share": "match-score.points-not-share",
    "Took off the whole share": "match-score.took-off-whole-share",
    "Forgot the automatic recube": "match-score.forgot-automatic-recube",
    "Put the gain on top": "match-score.put-gain-on-top",
    "Divided by the gain alone": "match-score.divided-by-gain-alone",
    "Stopped at the chance after a pass": "match-score.stopped-at-pass",
    "Missed the wastage": "contact-wastage.missed-wastage",
    "Mixed up the kinds": "contact-wastage.mixed-up-kinds",
    "Counted bear-off wastage": "contact-wastage.counted-bear-off-wastage",
    "Lost the whole roll": "contact-wastage.lost-whole-roll",
    "Took a double as two dice": "contact-wastage.double-as-two-dice",
    "Gave the pips played": "contact-wastage.gave-pips-played",
    "Missed the partly blocked rolls": "contact-wastage.missed-partly-blocked",
    "Counted each roll once": "contact-wastage.counted-each-roll-once",
    "Counted doubles twice": "contact-wastage.counted-doubles-twice",
    "Forgot the doubles": "contact-wastage.forgot-doubles",
    "Forgot to divide by 36": "contact-wastage.forgot-to-divide",
    "Counted throws, not pips": "contact-wastage.throws-not-pips",
    "Counted the safe throws": "contact-wastage.counted-safe-throws",
    "Forgot the combinations": "contact-wastage.forgot-combinations",
    "Ignored the blocks": "contact-wastage.ignored-blocks",
    "Took the point for the loss": "contact-wastage.point-for-loss",
    "Forgot the chance of a hit": "contact-wastage.forgot-chance-of-hit",
    "Forgot the chance of a blot": "contact-wastage.forgot-chance-of-blot",
    "Sent it back to the 24 point": "contact-wastage.back-to-24-point",
    "Overrated the next shot": "contact-wastage.overrated-next-shot",
    "Underrated the next shot": "contact-wastage.underrated-next-shot",
    "Left out the hits": "contact-wastage.left-out-hits",
    "Left out the bear-off": "contact-wastage.left-out-bear-off",
    "Subtracted the wastage": "contact-wastage.subtracted-wastage",
    "Left out the wastage": "contact-wastage.left-out-wastage",
    "Took a roll as 7 pips": "contact-wastage.roll-as-seven",
    "Took a roll as 8 pips": "contact-wastage.roll-as-eight",
    "Gave the EPC": "contact-wastage.gave-epc",
    "Broke a tie that was none": "contact-wastage.broke-no-tie",
    "Chose the longer game": "contact-wastage.chose-longer-game",
    "Chose the higher EPC": "contact-wastage.chose-higher-epc",
    "Gave the hits alone": "contact-wastage.gave-hits-alone",
    "Gave the other kinds": "contact-wastage.gave-other-kinds",
    "Gave the pips, not the share": "contact-wastage.pips-not-share",
    "Gave the roll itself": "contact-wastage.gave-roll-itself",
}
