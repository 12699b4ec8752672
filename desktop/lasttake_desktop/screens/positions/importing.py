"""Reads match files in the background, asks who the player is, and lists their errors."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtWidgets import QPlainTextEdit

from lasttake_core.board_setup import Setup
from lasttake_core.cube import grade
from lasttake_core.matches import judging, players
from lasttake_core.matches.finding import Found, files_in
from lasttake_core.matches.judging import Decision, FileReport
from lasttake_core.text import wording
from lasttake_core.text.wording import counted
from lasttake_desktop.look import theme
from lasttake_desktop.screens.analyse.screen import AnalyseScreen
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Meter, Picker
from lasttake_desktop.widgets.layout import STRETCH, Item, centred, column, row
from lasttake_desktop.widgets.listing import Listing
from lasttake_desktop.widgets.text import label, paragraph


class ImportPage(Page):
    """Nothing is stored until the player says so, so leaving at any point cancels cleanly."""

    def __init__(self, context: Context, paths: list[Path]) -> None:
        super().__init__(context)
        self.reports: list[FileReport] = []
        self.kept: list[Decision] = []
        self.finished = False
        self._files: list[Found] = []
        self._cancelled = Event()
        self._job = Latest(context.files)
        self._status = paragraph("Looking for files…", "muted")
        self._bar = Meter("Files read")
        self._focus: Button | Picker | Listing = Button("Cancel", self.back)
        self._body = column(self._status, self._bar, row(self._focus, STRETCH), STRETCH)
        self.setLayout(centred(column(self.title_bar("Import matches"), self._body, gap=16), 1100))
        self._job.run(lambda: [found for path in paths for found in files_in(path)], self._found)

    @property
    def is_busy(self) -> bool:
        return not self.finished or bool(self.kept)

    def enter(self) -> None:
        self._focus.setFocus()

    def dispose(self) -> None:
        self._cancelled.set()
        self._job.drop()

    def _found(self, done: Future[list[Found]]) -> None:
        self._files = done.result()
        self._read_next()

    def _read_next(self) -> None:
        place = len(self.reports)
        if place == len(self._files):
            self._show_results()
            return
        found = self._files[place]
        self._bar.show_share(place, len(self._files))
        self._status.setText(f"Judging {found.path.name} ({place + 1} of {len(self._files)})…")
        self._job.run(partial(judging.examine, found, cancelled=self._cancelled.is_set), self._read)

    def _read(self, done: Future[FileReport]) -> None:
        self.reports.append(done.result())
        self._read_next()

    def _show_results(self) -> None:
        self.finished = True
        names = players.players_in(self.reports)
        known = players.own_among(names, self.collection.settings.player_names)
        options = {known: ", ".join(known) or "Choose your name…"}
        options.update(((name,), name) for name in names)
        self.player = Picker("Which player are you?", options, lambda _: self._list())
        self.listing = Listing(
            "Decisions", ("Match", "Race", "You played", "Best", "Cost", "Verdict")
        )
        self.listing.opened.connect(self._analyse)
        self.add = Button("", self._save, "primary")
        self._tally = label(role="muted")
        items: list[Item] = [paragraph(judging.overview(self.reports), "heading")]
        if names:
            items += [row(label("You are"), self.player, self._tally, STRETCH), self.listing]
        if problems := [line for report in self.reports for line in report.problems]:
            self.problems = QPlainTextEdit(readOnly=True)
            self.problems.setAccessibleName("Files with problems")
            self.problems.setPlainText("\n".join(problems))
            self.problems.setTabChangesFocus(True)
            self.problems.setMaximumHeight(theme.px(110) if names else theme.px(400))
            items.append(self.problems)
        hint = label("Double-click or Enter opens a decision in the analyser.", "small")
        items.append(row(self.add, STRETCH, hint) if names else STRETCH)
        self._body.refill(*items)
        self._list()
        self._focus = self.add if self.kept else self.player
        self.enter()
        self.order_tabs()

    def _list(self) -> None:
        self.kept = players.worth_keeping(self.reports, self.player.value)
        self.listing.refill(
            (
                each,
                (
                    each.source,
                    each.title,
                    each.played,
                    each.best,
                    wording.equity(each.cost),
                    grade(each.cost).label if each.is_error else "Close",
                ),
            )
            for each in self.kept
        )
        errors = sum(each.is_error for each in self.kept)
        close = counted(len(self.kept) - errors, "close decision")
        judged = counted(len(players.decisions_of(self.reports, self.player.value)), "decision")
        found = f"{counted(errors, 'error')} and {close}, in {judged}"
        self._tally.setText(found if self.player.value else "")
        self.add.setText(f"Add {len(self.kept)} to My positions" if self.kept else "Done")
        self.add.setEnabled(bool(self.player.value))

    def _analyse(self, decision: Decision) -> None:
        setup = Setup.for_deciding(decision.situation, decision.action, decision.roll)
        self.context.open_page.emit(AnalyseScreen(self.context, setup))

    def _save(self) -> None:
        added = self.collection.positions.add_import(self.reports, self.kept, self.player.value)
        self.back()
        self.context.notify.emit(players.outcome(added, len(self.kept)))
