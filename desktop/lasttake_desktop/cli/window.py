"""The commands that draw. Qt is imported only once it is known to be able to start."""

import sys
from argparse import Namespace
from pathlib import Path

from lasttake_core.store.folder import DataFolder
from lasttake_desktop.cli.output import print_json
from lasttake_desktop.startup.launch import launch
from lasttake_desktop.startup.preflight import ensure_qt_can_start


def open_window(_arguments: Namespace, folder: DataFolder) -> int:
    return launch(folder)


def self_test(arguments: Namespace, folder: DataFolder) -> int:
    ensure_qt_can_start()
    import tempfile

    from lasttake_desktop.startup.self_test import self_test

    with tempfile.TemporaryDirectory(prefix="lasttake-") as scratch:
        for deck in self_test(folder if arguments.data_dir else DataFolder.at(Path(scratch))):
            if arguments.json:
                print_json({"deck": deck, "stored": True})
            else:
                print(f"{deck}: answered and stored")
    if not arguments.json:
        print("The self-test passed.")
    return 0


def export_anki(arguments: Namespace, folder: DataFolder) -> int:
    # Linux may have no display. Elsewhere the usual platform always starts.
    platform = "offscreen" if sys.platform == "linux" else ""
    ensure_qt_can_start(platform)
    from lasttake_desktop.cli.data import done
    from lasttake_desktop.cli.opening import learner_in, seed_or_fresh
    from lasttake_desktop.export import anki as anki_export
    from lasttake_desktop.startup import app

    folder.refuse_own_file(arguments.path)
    with learner_in(folder) as learner:
        catalogue, settings = learner.catalogue, learner.settings
    decks = [catalogue.deck(name) for name in dict.fromkeys(arguments.deck)]
    decks = decks or [deck for deck in catalogue.decks.values() if deck.skills]
    app.application(platform)
    seed = seed_or_fresh(arguments.seed)
    count = anki_export.export_anki(decks, arguments.path, arguments.count, seed, settings)
    message = f"Exported {count} cards to {arguments.path}."
    return done(arguments, message, path=str(arguments.path), cards=count)
