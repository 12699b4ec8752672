"""Progress, filtered by deck, skill and period."""

from concurrent.futures import Future

from PySide6.QtWidgets import QStackedWidget

from lasttake_core.progress.figures import Progress
from lasttake_desktop.screens.progress.history import History
from lasttake_desktop.screens.progress.overview import overview
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.controls import Picker
from lasttake_desktop.widgets.layout import STRETCH, Scroller, column, row
from lasttake_desktop.widgets.switchers import Tabs
from lasttake_desktop.widgets.text import label

_PERIODS = {0: "All time", 7: "Last week", 30: "Last month", 90: "Last 3 months", 365: "Last year"}
_ALL_SKILLS = {"": "All skills"}


class ProgressScreen(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.figures: Progress | None = None
        self._query = Latest(context.queries)
        decks = {deck.id: deck.title for deck in self.collection.catalogue.decks.values()}
        self.deck = Picker("Deck", {"": "All decks", **decks}, self._deck_picked)
        self.skill = Picker("Skill", _ALL_SKILLS, lambda _: self._load())
        self.skill.setEnabled(False)
        self.period = Picker("Period", _PERIODS, lambda _: self._load())
        self._overview = column(gap=14)
        self.history = History(context)
        self._views = QStackedWidget()
        self._views.addWidget(Scroller(self._overview, "Statistics"))
        self._views.addWidget(self.history)
        self.tabs = Tabs(("Statistics", "Past answers"), self._show_tab)
        filters = (self.deck, self.skill, self.period)
        header = row(label("Progress", "title"), self.tabs, STRETCH, *filters, gap=14)
        self.setLayout(column(header, self._views, gap=14, margin=22))

    def enter(self) -> None:
        # Back from a past answer, the list stays where it was.
        if self.focusWidget() is self.history.listing and self.history.is_current:
            self.history.listing.setFocus()
            return
        self.deck.setFocus()
        self._load()

    def _show_tab(self, shown: int) -> None:
        self._views.setCurrentIndex(shown)
        self._load()

    def _deck_picked(self, deck_id: str) -> None:
        skills = self.collection.catalogue.decks[deck_id].skills if deck_id else ()
        self.skill.offer({**_ALL_SKILLS, **{skill.id: skill.title for skill in skills}})
        self.skill.setEnabled(bool(skills))
        self._load()

    def _load(self) -> None:
        deck, skill, days = self.deck.value, self.skill.value, self.period.value
        if self._views.currentWidget() is self.history:
            self.history.show_only(deck, skill, days)
        else:
            job = self.collection.job(lambda own: own.progress(deck=deck, skill=skill, days=days))
            self._query.run(job, self._show_figures)

    def _show_figures(self, loaded: Future[Progress]) -> None:
        self.figures = loaded.result()
        shown = overview(self.context, self.figures, is_filtered=bool(self.deck.value))
        self._overview.refill(*shown, STRETCH)
        self.order_tabs()
