"""A position's contact wastage, folded away until it is asked for."""

from concurrent.futures import Future

from lasttake_core.analyser.wastage_report import wastage_note, wastage_pictures
from lasttake_core.errors import LastTakeError
from lasttake_core.position import Position
from lasttake_core.wastage import Wastage
from lasttake_core.wastage.estimates import PlayOut, estimated
from lasttake_desktop.drawing.pictures import view_of
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Meter
from lasttake_desktop.widgets.layout import STRETCH, Item, row
from lasttake_desktop.widgets.switchers import Fold
from lasttake_desktop.widgets.text import paragraph

_WHAT_IT_IS = (
    "These are the pips that the player on roll can expect to lose. “Immediate” covers the next "
    "roll and the reply, and “Total” the rest of the game."
)


class WastageFold(Fold):
    def __init__(self, context: Context) -> None:
        self._context, self._query = context, Latest(context.queries)
        self._position: Position | None = None
        self.figures: Wastage | None = None
        self._problem = ""
        self._play_out: PlayOut | None = None
        super().__init__("Contact wastage", self._items)

    def show_for(self, position: Position | None) -> None:
        """Takes None where there is no contact."""
        self.setVisible(position is not None)
        if position != self._position:
            self.drop()
            self._position, self.figures, self._problem = position, None, ""
        self.refresh()

    def drop(self) -> None:
        self._query.drop()
        self._play_out = None

    def _items(self) -> list[Item]:
        if self._position is None:
            return []
        if self.figures is None:
            self._query.run(self._context.in_worker(estimated, self._position), self._show)
            return [paragraph("Working it out…", "muted")]
        notes = " ".join((_WHAT_IT_IS, wastage_note(self.figures))).strip()
        table, *pictures = map(view_of, wastage_pictures(self.figures))
        return [table, *self._controls(), paragraph(notes, "small"), *pictures]

    def _controls(self) -> list[Item]:
        if self._problem:
            return [paragraph(self._problem, "problem")]
        if self.figures and self.figures.total:
            return []
        if self._play_out is None:
            self.play_out = Button("Play it out for the totals", self._begin)
            return [row(self.play_out, STRETCH)]
        self.meter, self.play_out = Meter("Games played out"), Button("Stop", self._stop)
        self.meter.show_share(len(self._play_out.games), self._play_out.wanted)
        return [row().add(self.meter, stretch=1).add(self.play_out)]

    def _show(self, done: Future[Wastage]) -> None:
        self.figures = done.result()
        self._problem = self.figures.why_unknown
        self.refresh()

    def _begin(self) -> None:
        assert self._position
        self._go_on(PlayOut(self._position))
        self.refresh()
        self.play_out.setFocus()

    def _stop(self) -> None:
        self.drop()
        self.refresh()
        self.play_out.setFocus()

    def _go_on(self, play_out: PlayOut) -> None:
        self._play_out = play_out
        self._query.run(self._context.in_worker(play_out.with_more), self._played)

    def _played(self, done: Future[PlayOut]) -> None:
        assert self.figures
        try:
            play_out = done.result()
        except LastTakeError as error:
            self._problem = str(error)
        else:
            if not play_out.is_complete:
                self._go_on(play_out)
                if self.button.isChecked():
                    self.meter.show_share(len(play_out.games), play_out.wanted)
                return
            self.figures = play_out.added_to(self.figures)
        self._play_out = None
        if self.isAncestorOf(self.window().focusWidget() or self):
            self.button.setFocus()
        self.refresh()
