"""The review of a race: luck apart from skill, the chance turn by turn, and each error."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from lasttake_core.backgammon.cube import CubeAction
from lasttake_core.backgammon.setup import BOTTOM
from lasttake_core.play import review
from lasttake_core.play.referee import RaceDecision, RaceRecord
from lasttake_core.wording import counted, fixed, signed
from lasttake_desktop.drawing.board.scene import entry_scene, game_scene
from lasttake_desktop.drawing.charts.series import RaceChart
from lasttake_desktop.screens.analyse.screen import AnalyseScreen
from lasttake_desktop.screens.card_frame import CardFrame
from lasttake_desktop.screens.race.errors import ErrorsPage
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets import theme
from lasttake_desktop.widgets.button import Button, keyed
from lasttake_desktop.widgets.layout import STRETCH, Item, column, framed, row
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import figure, paragraph

EXPLAIN_KEY = "E"


class ReviewPage(Page):
    def __init__(self, context: Context, record: RaceRecord) -> None:
        super().__init__(context)
        self.record, self.review = record, review.review(record)
        self.shown: RaceDecision | None = None
        # A hold that was right says nothing, and would only flatten the line.
        told = [
            e for e in record.entries if e.is_error or e.marked.action is not CubeAction.NO_DOUBLE
        ]
        errors = self._errors = [each for each in told if each.is_error]
        self.chart = RaceChart(record.first_chance, told)
        self.chart.picked.connect(lambda place: self._show(told[place]))
        self.errors = Listing("Your errors", ("Race", "You chose", "Best", "Cost"))
        self.errors.refill(
            (each, (review.where(each), *each.labels, fixed(each.marked.loss))) for each in errors
        )
        self.errors.currentItemChanged.connect(lambda: self._show(self.errors.value))
        self.errors.itemClicked.connect(lambda: self._show(self.errors.value))
        self.errors.opened.connect(self._explain)

        self._caption = paragraph()
        self._to_analyser = Button("Analyse", self._analyse, "quiet")
        keys = row(gap=4).add(self._caption, stretch=1).add(self._to_analyser)
        self._keep = Button(f"Make {counted(len(errors), 'card')}", self._make_cards)
        self._keep.setToolTip("Your errors go to My positions.")
        footer = row(Button("Done", self.back, "" if errors else "primary", "Esc"), STRETCH)
        if errors:
            explain = keyed("Explain", self._explain, EXPLAIN_KEY, "primary")
            footer.add(self._keep, explain)
        self.frame = CardFrame(keys, row(paragraph(self.review.outcome, "heading")), footer)
        findings: Item = self.errors if errors else paragraph(self._no_errors(), "strong")
        figures, *sentences = self._figures()
        body = column(figures, gap=10).add(findings, stretch=int(bool(errors)))
        body.add(*sentences, self.chart)
        self.errors.setMinimumHeight(theme.px(110))
        self.frame.show_content(framed(body if errors else body.add(STRETCH)))
        self.setLayout(column(self.frame))
        # The race may end under a finger that is still pressing Enter.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._show(errors[0] if errors else None)

    def enter(self) -> None:
        self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._errors and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.errors.setFocus()
            self.errors.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def restyle(self) -> None:
        self._show(self.shown)

    def _no_errors(self) -> str:
        return "✓  No errors." if self.review.decisions else "You had no real decision to make."

    def _figures(self) -> list[Item]:
        found = self.review
        # Rounded first, so that the three figures add up.
        yours, theirs = map(round, found.luck)
        luck = (
            f"In percentage points, luck moved your chance by {signed(yours + theirs, 0)}. "
            f"Your dice moved it by {signed(yours, 0)}, and your opponent's by {signed(theirs, 0)}."
        )
        errors = len(self._errors)
        figures = (
            figure(fixed(found.lost), "equity lost by your decisions"),
            figure(
                str(errors),
                f"{'error' if errors == 1 else 'errors'} in {counted(found.decisions, 'decision')}",
            ),
        )
        sentences = filter(None, (review.handing_over(self.record), luck))
        return [row(*figures, STRETCH, gap=36), *map(paragraph, sentences)]

    def _show(self, entry: RaceDecision | None) -> None:
        self.shown, settings = entry, self.collection.settings
        scene = (
            entry_scene(entry, settings)
            if entry
            else game_scene(self.record.game, settings, show_pips=True)
        )
        self.frame.display.board.show_scene(scene)
        self._to_analyser.setEnabled(entry is not None)
        if entry is None:
            self._caption.setText("The last position.")
        else:
            self._caption.setText(review.fault(entry) if entry.is_error else review.told(entry))

    def _explain(self) -> None:
        place = self._errors.index(self.errors.value)
        self.context.open_page.emit(ErrorsPage(self.context, self._errors, place))

    def _analyse(self) -> None:
        if self.shown:
            setup = self.shown.faced if self.shown.seat == BOTTOM else self.shown.setup
            self.context.open_page.emit(AnalyseScreen(self.context, setup))

    def _make_cards(self) -> None:
        added = self.collection.positions.add_errors(self.record)
        self._keep.setEnabled(False)
        said = f"Added {counted(added, 'position')} to My positions."
        self.context.notify.emit(said if added else "You have made these cards before.")
