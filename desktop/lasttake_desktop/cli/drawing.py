"""`self-test` and `export anki`, which need Qt."""

import sys
import tempfile
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from lasttake_core import engine
from lasttake_core.cards.skill import Deck
from lasttake_core.collection import Collection
from lasttake_core.decks.catalogue import Catalogue
from lasttake_core.errors import LastTakeError
from lasttake_core.folder import DataFolder
from lasttake_core.study.drill_order import DrillOrder
from lasttake_core.wording import counted
from lasttake_desktop.app.application import application
from lasttake_desktop.app.self_test import play_a_race, self_test
from lasttake_desktop.cli.opening import collection_in
from lasttake_desktop.cli.output import done, print_json, printable
from lasttake_desktop.export.anki import export_anki, from_deck, from_drill, from_set


def print_self_test(arguments: Namespace, folder: DataFolder) -> int:
    verdict = "The self-test passed."
    with tempfile.TemporaryDirectory(prefix="lasttake-") as scratch:
        throw_away = DataFolder.at(Path(scratch))
        for deck, why_not in self_test(folder if arguments.data_dir else throw_away):
            if why_not:
                verdict = "The self-test passed, but without the engine."
            if arguments.json:
                print_json({"deck": deck, "stored": not why_not, "note": why_not or None})
            else:
                print(f"{deck}: left out. {why_not}" if why_not else f"{deck}: answered and stored")
        # Never in the player's folder, where it would end a race in play and spoil their PR.
        play_a_race(throw_away)
    if not arguments.json:
        print("A race: played and stored")
        print(verdict)
    return 0


def write_anki(arguments: Namespace, folder: DataFolder, platform: str) -> int:
    with collection_in(folder, arguments.seed) as collection:
        catalogue = collection.catalogue
        decks = [catalogue.deck(name) for name in dict.fromkeys(arguments.deck)]
        if not (decks or arguments.drill or arguments.set):
            decks = _all_that_can_be_dealt(catalogue)
        batches = [from_deck(deck, arguments.count, arguments.seed) for deck in decks]
        for name, order in _kept_drills(collection, arguments.drill).items():
            batches.append(from_drill(collection, name, order, arguments.count))
        for chosen in dict.fromkeys(map(collection.sets.named, arguments.set)):
            batches.append(from_set(collection, chosen.noted(not arguments.no_notes)))
            if left_out := chosen.left_out(batches[-1].size):
                print(printable(left_out), file=sys.stderr)
        application(platform)
        count = export_anki(collection, batches, arguments.path)
    message = f"Exported {counted(count, 'card')} to {arguments.path}."
    return done(arguments, message, path=str(arguments.path), cards=count)


def _all_that_can_be_dealt(catalogue: Catalogue) -> list[Deck]:
    decks = list(catalogue.decks.values())
    if why := engine.why_not_running():
        print(f"{why} Those cards are left out.", file=sys.stderr)
        decks = [deck.without_engine() for deck in decks]
    return [deck for deck in decks if deck.skills]


def _kept_drills(collection: Collection, typed: Sequence[str]) -> dict[str, DrillOrder]:
    kept, names = collection.practice.kept(), list(map(collection.practice.tidy_name, typed))
    for name in names:
        if name not in kept:
            known = f"Yours are: {', '.join(kept)}." if kept else "Keep one under Practise first."
            raise LastTakeError(f"No drill is kept as “{name}”. {known}")
    return {name: kept[name] for name in names}
