"""`self-test` and `export anki`, which need Qt."""

import tempfile
from argparse import Namespace
from pathlib import Path

from lasttake_core.folder import DataFolder
from lasttake_core.text.wording import counted
from lasttake_desktop.cli.opening import collection_in
from lasttake_desktop.cli.output import done, print_json
from lasttake_desktop.export.anki import export_anki, from_deck
from lasttake_desktop.startup import app
from lasttake_desktop.startup.self_test import self_test


def print_self_test(arguments: Namespace, folder: DataFolder) -> int:
    with tempfile.TemporaryDirectory(prefix="lasttake-") as scratch:
        for deck in self_test(folder if arguments.data_dir else DataFolder.at(Path(scratch))):
            if arguments.json:
                print_json({"deck": deck, "stored": True})
            else:
                print(f"{deck}: answered and stored")
    if not arguments.json:
        print("The self-test passed.")
    return 0


def write_anki(arguments: Namespace, folder: DataFolder, platform: str) -> int:
    with collection_in(folder) as collection:
        catalogue = collection.catalogue
        decks = [catalogue.deck(name) for name in dict.fromkeys(arguments.deck)]
        decks = decks or [deck for deck in catalogue.decks.values() if deck.skills]
        app.application(platform)
        count = export_anki(
            collection,
            [from_deck(deck, arguments.count, arguments.seed) for deck in decks],
            arguments.path,
        )
    message = f"Exported {counted(count, 'card')} to {arguments.path}."
    return done(arguments, message, path=str(arguments.path), cards=count)
