"""Starts a race against the solver, and lists those played."""

from lasttake_core.backgammon.match_equity import MAX_AWAY
from lasttake_core.collection import PastRace
from lasttake_core.play.review import outcome
from lasttake_core.wording import day_name, fixed
from lasttake_desktop.screens.race.ratings import rating_figures
from lasttake_desktop.screens.race.review import ReviewPage
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Picker, Stepper, Switch
from lasttake_desktop.widgets.layout import STRETCH, Scroller, column, framed, panel, row, shared
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import label, paragraph

_ABOUT = (
    "Contact has just broken. Play it out against the solver, with fair dice, a live cube and no "
    "pip counts. Nothing will tell you when it is time to double."
)


class RaceTab(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        settings, change = self.collection.settings, self.collection.change_settings
        self.stakes = Picker("Stakes", {False: "For money", True: "At a score"}, self._show_score)
        self.away = [
            Stepper(f"Points that {who}", (1, MAX_AWAY), lambda _: None)
            for who in ("you need", "your opponent needs")
        ]
        for stepper in self.away:
            stepper.pick(5)
        self._score = framed(
            row(label("You"), self.away[0], label("away, against"), self.away[1], STRETCH, gap=8)
        )
        self._score.hide()
        self.beavers = Switch(
            "Beavers are allowed",
            settings.beavers,
            lambda on: change(beavers=on),
        )
        self.cube_only = Switch(
            "Cube only: the checkers play themselves",
            settings.cube_only,
            lambda on: change(cube_only=on),
        )
        self.tutor = Switch(
            "The tutor stops me at an error", settings.tutor, lambda on: change(tutor=on)
        )
        self.start = Button("New race", self._start, "primary")
        self.resume = Button(
            "Go on with your race", lambda: context.start_race.emit(None), "primary"
        )
        self._ratings = column()
        self.played = Listing("Races played", ("Day", "Result", "Equity lost"), widest=1)
        self.played.opened.connect(self._review)

        terms = column(
            paragraph(_ABOUT),
            row(self.stakes, STRETCH),
            self._score,
            self.beavers,
            self.cube_only,
            self.tutor,
            STRETCH,
            gap=14,
        )
        form = panel(
            Scroller(terms, "Terms of the race"), row(self.resume, self.start, STRETCH), margin=22
        )
        self.setLayout(shared((form, 46), (column(panel(self._ratings), self.played), 54)))

    def enter(self) -> None:
        races = self.collection.races
        is_in_play = races.in_play() is not None
        self.resume.setVisible(is_in_play)
        self._ratings.refill(rating_figures(races.totals()))
        self.played.refill(((each, _cells(each)) for each in races.latest()), keep_place=False)
        (self.resume if is_in_play else self.start).setFocus()

    def _show_score(self, at_a_score: bool) -> None:
        self._score.setVisible(at_a_score)
        self.beavers.setVisible(not at_a_score)

    def _start(self) -> None:
        away = (self.away[0].value(), self.away[1].value()) if self.stakes.value else None
        self.context.start_race.emit(self.collection.races.opening(away))

    def _review(self, race: PastRace) -> None:
        self.context.open_page.emit(ReviewPage(self.context, race.read()))


def _cells(race: PastRace) -> tuple[str, ...]:
    return (
        f"{day_name(race.at)}, {race.at:%H:%M}",
        outcome(race.read()),
        fixed(race.cube_lost + race.play_lost),
    )
