"""`decks` and `cards`."""

from argparse import Namespace

from lasttake_core.cards.answers import Answer, ChoiceAnswer
from lasttake_core.cards.card import Card, Slip
from lasttake_core.cards.request import Request
from lasttake_core.decks.catalogue import sample_cards, slip_title
from lasttake_core.decks.courses import course_of
from lasttake_core.feedback.details import in_full
from lasttake_core.folder import DataFolder
from lasttake_core.notation.xgid import xgid_of
from lasttake_core.position import Score
from lasttake_desktop.cli.opening import catalogue_in
from lasttake_desktop.cli.output import print_json, print_table, whole
from lasttake_desktop.cli.positions import truth_json


def list_decks(arguments: Namespace, folder: DataFolder) -> int:
    for deck in catalogue_in(folder).decks.values():
        course = course_of(deck.id)
        if arguments.json:
            print_json(
                {
                    "deck": deck.id,
                    "title": deck.title,
                    "course": course and course.id,
                    "skills": [skill.id for skill in deck.skills],
                }
            )
        else:
            print(f"{deck.id}: {deck.title}. {deck.summary}")
            if course:
                print(f"  It is in the course “{course.title}” ({course.id}).")
            print_table((skill.id, skill.title) for skill in deck.skills)
            print()
    return 0


def print_cards(arguments: Namespace, folder: DataFolder) -> int:
    deck = catalogue_in(folder).deck(arguments.deck)
    request = Request(
        scores=(Score(tuple(arguments.away)),) if arguments.away else (),
        cube=arguments.cube,
        pips=arguments.pips and tuple(arguments.pips),
    )
    for card in sample_cards(deck, arguments.count, arguments.seed, request, arguments.skill):
        if arguments.json:
            print_json({"deck": deck.id, **_as_json(card)})
        else:
            _print_card(card)
    return 0


def _as_json(card: Card) -> dict[str, object]:
    answer = card.answer
    marking: dict[str, object]
    if isinstance(answer, ChoiceAnswer):
        marking = {
            "answer": str(answer),
            "options": answer.labels,
            "option_ids": answer.ids,
            "accepted": [answer.label(option) for option in answer.right],
        }
    else:
        marking = {
            "answer": str(answer) if answer.bound else whole(answer.value),
            "tolerance": whole(answer.tolerance),
            "accepted": [whole(value) for value in (answer.value, *answer.also)],
        }
    return {
        "skill": card.skill,
        "xgid": xgid_of(card.situation, card.dice) if card.situation else None,
        "pips": card.pips,
        "quantity": card.quantity,
        "case": card.case,
        "question": card.statement,
        **marking,
        "steps": [str(step) for step in card.steps],
        "slips": [_slip_json(slip, answer) for slip in card.slips],
        **truth_json(card.truth),
    }


def _slip_json(slip: Slip, answer: Answer) -> dict[str, object]:
    return {
        "id": slip.id,
        "answer": answer.label(str(slip.answer))
        if isinstance(answer, ChoiceAnswer)
        else whole(slip.answer),
        "explanation": f"{slip_title(slip.id)}. {slip.explanation}",
    }


def _print_card(card: Card) -> None:
    print(f"[{card.skill}]", xgid_of(card.situation, card.dice) if card.situation else "")
    print(card.statement)
    if isinstance(card.answer, ChoiceAnswer) and not card.roll:
        print("  " + " / ".join(card.answer.labels))
    print(f"Answer: {card.answer}")
    lines = (card.reason, *map(str, card.steps), in_full(card).truth, *card.remarks)
    for line in filter(None, lines):
        print(f"  {line}")
    print()
