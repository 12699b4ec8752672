"""Reads match files in the background, asks who the player is, and lists their errors."""

from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtWidgets import QPlainTextEdit

from lasttake_core import wording
from lasttake_core.backgammon.cube import priced
from lasttake_core.backgammon.setup import Setup
from lasttake_core.decks.my_positions import title
from lasttake_core.engine import ESTIMATE
from lasttake_core.matches import judging, players
from lasttake_core.matches.finding import Found, files_in
from lasttake_core.matches.judging import Decision, FileReport
from lasttake_core.matches.players import report_on
from lasttake_core.notation.fields import Posed
from lasttake_core.notation.set_file import Problem
from lasttake_core.wording import dated
from lasttake_core.worker import WorkerError
from lasttake_desktop.drawing.board.scene import setup_scene
from lasttake_desktop.drawing.board.widget import Board
from lasttake_desktop.screens.analyse.screen import AnalyseScreen
from lasttake_desktop.shell.background import Latest
from lasttake_desktop.shell.context import Context
from lasttake_desktop.shell.page import Page
from lasttake_desktop.widgets import dialogs, theme
from lasttake_desktop.widgets.button import Button
from lasttake_desktop.widgets.controls import Meter, Switch
from lasttake_desktop.widgets.layout import STRETCH, Box, Item, centred, column, row, shared
from lasttake_desktop.widgets.listing import Listing, Ticks
from lasttake_desktop.widgets.text import breakable, paragraph

_LONGEST_DRILL = 40
_MOST_NAMED = 3
# Three names and part of a fourth, which shows that the list scrolls.
_WHO_HEIGHT = 150
_NONE_KEPT = "You made no error in these races, and had no close cube decision."


class ImportPage(Page):
    """No position is stored until the player says so, so leaving at any point cancels cleanly."""

    def __init__(self, context: Context, paths: list[Path]) -> None:
        super().__init__(context)
        self.reports: list[FileReport] = []
        self.kept: list[Decision] = []
        self.finished = False
        self._singles = 0
        self._to_drill: list[Decision] = []
        self._paths = paths
        self._files: list[Found] = []
        self._cancelled = Event()
        self._job = Latest(context.files)
        self._status = paragraph("Looking for files…", "muted")
        self._bar = Meter("Files read")
        self._focus: Button | Ticks = Button("Cancel", self.back)
        self._body = column(self._status, self._bar, row(self._focus, STRETCH), STRETCH)
        self.setLayout(centred(column(self.title_bar("Import"), self._body, gap=16), 1320))
        data = self.collection.folder
        self._job.run(lambda: [f for path in paths for f in files_in(path, data)], self._found)

    @property
    def is_busy(self) -> bool:
        return not self.finished or bool(self._to_add)

    @property
    def _to_add(self) -> int:
        return len(self.kept) + self._singles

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
        self._status.setText(f"Judging {found.name} ({place + 1} of {len(self._files)})…")
        examine = partial(judging.examine, found)
        self._job.run(
            partial(self.context.worker.call, examine, self._cancelled.is_set), self._read
        )

    def _read(self, done: Future[FileReport]) -> None:
        try:
            self.reports.append(done.result())
        except WorkerError as error:
            self.reports.append(FileReport(self._files[len(self.reports)].name, error=str(error)))
        self._read_next()

    def _ask_about_the_cube(self) -> None:
        with_cube = False
        if doubted := players.in_doubt(self.reports):
            names = [report.name for report in doubted]
            if names[_MOST_NAMED:]:
                names[_MOST_NAMED:] = [wording.counted(len(names) - _MOST_NAMED, "more match")]
            question = (
                f"Was the cube in use?\n\nIn {wording.listed(names)} nobody ever doubles, though a "
                "double was clearly due. A text file cannot say that a match was played without "
                "the cube."
            )
            yes, no = "Yes, judge the cube", "No, it was cubeless"
            with_cube = dialogs.choose(self, question, (yes,), cancel=no) == yes
        self.reports = [report.settled(with_cube=with_cube) for report in self.reports]

    def _show_results(self) -> None:
        self._ask_about_the_cube()
        self.finished = True
        names = players.players_in(self.reports)
        known = players.own_among(names, self.collection.settings.player_names)
        self._singles = len(players.single_positions(self.reports))
        self.player = Ticks("Tick each name of yours", names, known, self._list)
        self.matches = Listing("Matches", ("Date", "Match"), widest=1)
        self.matches.refill(
            (None, (dated(each.date), " v ".join(each.players)))
            for each in players.matches_in(self.reports)
        )
        self.listing = Listing("Decisions", ("Position", "You played", "Best", "Cost"))
        self.board, self._source = Board(), paragraph(role="muted")
        self.listing.currentItemChanged.connect(self._show_decision)
        self.listing.opened.connect(self._analyse)
        self.add = Button("", self._save, "primary")
        self.drill = Button("", self._save_and_drill)
        self._ratings, self._errors = paragraph(role="strong"), paragraph(role="muted")
        in_sets = [each for r in self.reports if r.problem_set for each in r.problem_set.problems]
        items: list[Item] = [paragraph(judging.overview(self.reports), "heading")]
        if names:
            for short in (self.player, self.matches):
                short.setMaximumHeight(theme.px(_WHO_HEIGHT))
            who = shared((self.player, 2), (self.matches, 3), gap=8)
            found = column(who, self._ratings, self._errors, gap=8).add(self.listing, stretch=1)
            beside = column(gap=6).add(self.board, stretch=1).add(self._source)
            items.append(shared((found, 54), (beside, 46), gap=20))
        elif in_sets:
            items.append(self._preview(in_sets))
        if problems := [line for report in self.reports for line in report.problems]:
            self.problems = QPlainTextEdit(readOnly=True)
            self.problems.setAccessibleName("Files with problems")
            self.problems.setPlainText("\n".join(problems))
            self.problems.setTabChangesFocus(True)
            lines = min(len(problems) + 1, 3) if names or in_sets else 20
            self.problems.setMaximumHeight(theme.px(26 + 20 * lines))
            if names:
                # Under the board, it takes no rows from the list in a small window.
                beside.add(self.problems)
            else:
                items.append(self.problems)
        buttons = row(self.add, self.drill, STRETCH, *self._folder_switch())
        items += [buttons] if names or in_sets else [STRETCH, buttons]
        self._body.refill(*items)
        self._list()
        self._focus = self.player if names and not known else self.add
        self.enter()
        self.order_tabs()

    def _preview(self, problems: list[Problem]) -> Box:
        """Without the notes, which may give the answers away."""
        listing = Listing("Problems", ("No.", "Position"), widest=1)
        listing.currentItemChanged.connect(lambda: self._show_board(listing.value))
        listing.refill(
            (each.posed, (str(n), title(*each.posed))) for n, each in enumerate(problems, 1)
        )
        return shared((listing, 50), (self.board, 50))

    def _show_board(self, posed: Posed | None) -> None:
        setup = posed and Setup.for_deciding(*posed)
        self.board.show_scene(setup_scene(setup, self.collection.settings) if setup else None)

    def _show_decision(self) -> None:
        decision: Decision | None = self.listing.value
        self._show_board(decision.posed if decision else None)
        self._source.setText(
            _caption(decision) if decision else _NONE_KEPT * bool(self.player.value)
        )

    def _folder_switch(self) -> list[Item]:
        folder, positions = self._paths[0], self.collection.positions
        if len(self._paths) > 1 or not any(folder in each.path.parents for each in self._files):
            return []
        is_on = self.collection.settings.match_folder == str(folder.absolute())
        self.remember = Switch(
            "Offer this folder's new matches when I open the app",
            is_on,
            lambda on: positions.remember_folder(folder if on else None),
        )
        return [self.remember]

    def _list(self) -> None:
        self.kept = players.worth_keeping(self.reports, self.player.value)
        self.listing.refill((each, _cells(each)) for each in self.kept)
        if self.player.topLevelItemCount():
            self._show_decision()
        report = report_on(players.race_decisions_of(self.reports, self.player.value))
        is_known = bool(self.player.value)
        self._ratings.setText(report.ratings_in_words if is_known else "Who are you?")
        contact = players.contact_decisions_of(self.reports, self.player.value)
        errors = f"{report.errors_in_words}\n{players.contact_in_words(contact)}".strip()
        self._errors.setText(errors if is_known else "Your report will show here.")
        self.add.setText(f"Add {self._to_add} to My positions" if self._to_add else "Done")
        self.add.setEnabled(is_known or bool(self._singles) or not self.player.topLevelItemCount())
        self._to_drill = players.worth_drilling(self.reports, self.player.value)[:_LONGEST_DRILL]
        verb = "Add, then drill" if self._to_add else "Drill"
        self.drill.setText(f"{verb} close calls and opponents' errors ({len(self._to_drill)})")
        self.drill.setVisible(is_known and bool(self._to_drill))

    def _save_and_drill(self) -> None:
        context, decisions = self.context, self._to_drill
        self._save()
        context.start_sitting.emit(context.collection.positions.drill_of(decisions))

    def _analyse(self, decision: Decision) -> None:
        setup = Setup.for_deciding(*decision.posed)
        self.context.open_page.emit(AnalyseScreen(self.context, setup))

    def _is_replacing(self) -> bool:
        if not (earlier := self.collection.positions.earlier_versions(self.reports)):
            return False
        question = (
            f"You have imported {wording.listed([f'“{name}”' for name in earlier])} before, and "
            "this file differs. Is it a corrected version?\n\nReplacing takes away the earlier set "
            "and the notes that came with it. Its positions, and your own notes, stay."
        )
        return bool(dialogs.choose(self, question, ("Replace it",), cancel="Keep both"))

    def _save(self) -> None:
        if not (self._to_add or self.player.value):
            self.back()
            return
        positions = self.collection.positions
        imported = positions.add_import(
            self.reports, self.kept, self.player.value, replacing=self._is_replacing()
        )
        self.back()
        for each in imported.sets[:1]:
            self.context.show_set.emit(each.id)
        self.context.notify.emit(imported.outcome(self._to_add))


def _cells(decision: Decision) -> tuple[str, ...]:
    cost = wording.equity(decision.cost)
    return decision.title, decision.played, decision.best, cost


def _caption(decision: Decision) -> str:
    when = f", {dated(decision.day)}" if decision.day else ""
    verdict = priced(decision.cost) if decision.is_error else "That was a close decision."
    verdict += f" {ESTIMATE}" * decision.has_contact
    return (
        f"{breakable(decision.source)}{when}\nYou chose “{decision.played}”. {verdict}\n"
        "Double-click a decision, or press Enter, to analyse it."
    )
