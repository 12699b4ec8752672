"""An error in a race, explained as a card is: at the tutor's stop, and in the review."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut

from lasttake_core.feedback.details import as_answered
from lasttake_core.feedback.tutor import Explained
from lasttake_core.play.referee import RaceDecision
from lasttake_desktop.screens.card_frame import CardFrame
from lasttake_desktop.screens.study.feedback import Feedback
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button

AGAIN_KEY, REPLAY_KEY = "T", "R"


def keyed(text: str, action: Callable[[], object], key: str, role: str = "") -> Button:
    button = Button(text, action, role, key)
    QShortcut(QKeySequence(key), button, button.click).setAutoRepeat(False)
    return button


def explain(context: Context, frame: CardFrame, error: Explained) -> Feedback:
    collection = context.collection
    drawn = as_answered(error.card, error.verdict, collection.skills_in_use)
    frame.display.show_card(drawn, collection.settings, revealed=True)
    is_open = collection.settings.full_feedback
    feedback = Feedback(collection, error.card, error.verdict, None, is_open=is_open)
    frame.show_content(feedback)
    return feedback


def again_button(action: Callable[[], object]) -> Button:
    button = keyed("Try again", action, AGAIN_KEY)
    button.setToolTip("Your first decision still counts.")
    return button


def ways_on(context: Context, error: RaceDecision) -> list[Button]:
    """The page's `card` is what Analyse opens."""
    start = partial(context.replay_race.emit, error.faced)
    replay = keyed("Replay from here", start, REPLAY_KEY, "quiet")
    replay.setToolTip(
        "A new race starts here, with other dice. Any race in play ends as it stands."
    )
    return [context.key_button(commands.ANALYSE_CARD, "Analyse"), replay]
