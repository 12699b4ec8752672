"""An error in a race, explained as a card is: at the tutor's stop, and in the review."""

from collections.abc import Callable

from lasttake_core.feedback.details import as_answered
from lasttake_core.feedback.tutor import Explained
from lasttake_core.play import review
from lasttake_core.play.referee import RaceDecision
from lasttake_core.play.rules import TurnPhase
from lasttake_desktop.drawing.board.scene import entry_scene
from lasttake_desktop.screens.card_frame import CardFrame
from lasttake_desktop.screens.study.feedback import Feedback
from lasttake_desktop.shell import commands
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets import dialogs
from lasttake_desktop.widgets.button import Button, keyed
from lasttake_desktop.widgets.layout import STRETCH, column, framed
from lasttake_desktop.widgets.text import paragraph

AGAIN_KEY, REPLAY_KEY = "T", "R"
_ENDS_THE_RACE = (
    "Start a new race from this position?\n\nThe race that you have in play ends as it stands, and "
    "you can still review it."
)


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

    def start() -> None:
        in_play = context.collection.races.in_play()
        is_live = in_play and in_play.game.phase is not TurnPhase.OVER
        if not is_live or dialogs.confirm(replay.window(), _ENDS_THE_RACE, "Replay from here"):
            context.replay_race.emit(error.faced)

    replay = keyed("Replay from here", start, REPLAY_KEY, "quiet")
    replay.setToolTip("A new race starts here, with other dice.")
    return [context.key_button(commands.ANALYSE_CARD, "Analyse"), replay]


def announce_error(context: Context, frame: CardFrame, error: RaceDecision) -> None:
    """While the rest is being solved."""
    frame.display.board.show_scene(entry_scene(error, context.collection.settings))
    verdict = framed(column(paragraph(review.fault(error), "prose"), margin=11), "wrong")
    frame.show_content(framed(column(verdict, paragraph("Working it out…", "muted"), STRETCH)))
